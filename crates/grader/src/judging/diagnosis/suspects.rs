//! The simulated solvers that answer as a program has.

use ladderpipe_core::{Answer, Kind, Mistake, WrongSolver};
use rayon::prelude::*;

use super::probes::simulated_answer;
use crate::judging::trials::{Trial, Trials};

/// The runs in which a program gave some answer. A crash or a time-out fits any simulation.
pub(super) struct SeenAnswers<'a> {
    /// The wrong ones come first, since they rule most candidates out.
    pub(super) trials: Vec<&'a Trial>,
    /// What it prints for -1, if it never prints that.
    pub(super) for_minus_one: Option<&'a str>,
}

impl<'a> SeenAnswers<'a> {
    pub(super) fn in_trials(trials: &'a Trials<'_>) -> Self {
        let mut answered: Vec<&Trial> =
            trials.all().iter().filter(|trial| trial.output().is_some()).collect();
        answered.sort_by_key(|trial| (trial.has_passed(), trial.test.input.len()));
        let for_minus_one = stand_in_for_minus_one(&answered);
        Self { trials: answered, for_minus_one }
    }

    /// All that fit every answer with the fewest mistakes, and at most two.
    pub(super) fn candidates(&self, kind: Kind) -> Vec<WrongSolver> {
        let known: Vec<Mistake> = Mistake::all(kind).collect();
        let singles = known.iter().map(|&only| vec![only]).collect();
        let pairs_from = |at: usize| {
            let first = known[at];
            known[at + 1..].iter().map(move |&second| vec![first, second])
        };
        let pairs = (0..known.len()).flat_map(pairs_from).collect();
        for combinations in [vec![Vec::new()], singles, pairs] {
            let solvers = combinations.par_iter().map(|mistakes| WrongSolver::new(mistakes));
            let candidates: Vec<_> =
                solvers.filter(|solver| self.are_all_predicted_by(solver)).collect();
            if !candidates.is_empty() {
                return candidates;
            }
        }
        Vec::new()
    }

    pub(super) fn are_all_predicted_by(&self, solver: &WrongSolver) -> bool {
        self.trials.iter().all(|trial| self.is_predicted(trial, solver))
    }

    pub(super) fn is_predicted(&self, trial: &Trial, solver: &WrongSolver) -> bool {
        let Some(answer) = simulated_answer(solver, &trial.test) else { return false };
        match self.for_minus_one {
            Some(stand_in) if answer == Answer::IMPOSSIBLE => trial.output() == Some(stand_in),
            _ => trial.output() == Some(&answer.to_string()),
        }
    }
}

/// What the program prints most often where the answer is -1.
fn stand_in_for_minus_one<'a>(answered: &[&'a Trial]) -> Option<&'a str> {
    if answered.iter().any(|trial| trial.output() == Some("-1")) {
        return None;
    }
    let unfixable = answered.iter().filter(|it| it.test.answer() == Some(&Answer::IMPOSSIBLE));
    let outputs: Vec<&str> = unfixable.filter_map(|trial| trial.output()).collect();
    outputs.iter().copied().max_by_key(|output| outputs.iter().filter(|it| *it == output).count())
}
