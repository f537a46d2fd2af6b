//! Holding a program to the catalogue of mistakes.
//!
//! Each round takes the candidates that fit every answer so far, and asks the cases that could still
//! prove the first of them wrong: those on which it differs from another, those on which it is
//! wrong, and those like them on which it is right. When none is left to ask, it is named.

use ladderpipe_core::{Answer, Kind, Mistake, Solver, WrongSolver};
use ladderpipe_io::{Message, Verdict};
use rayon::prelude::*;

use super::trials::{Probes, Trial, Trials, is_wrong, simulated_answer};
use super::{Diagnosis, NamedMistake};
use crate::error::Error;
use crate::problem::{Puzzle, Test};

const MOST_ROUNDS: usize = 6;
/// The program is tried on this many cases that the candidate gets wrong.
const WRONG_CASES: usize = 12;
/// No mistake is named unless the program has given this many wrong answers.
const LEAST_WRONG_CASES: usize = 5;
/// Each of two mistakes must change the answer on this many cases.
const CASES_FOR_A_PART: usize = 4;
/// The program is tried on this many cases that the candidate gets right, from the families in which
/// the program has failed.
const NEAR_MISSES: usize = 8;

/// Some pairs of mistakes leave no route at all, and would fit any program that prints only 0.
const LEAST_DIFFERENT_OUTPUTS: usize = 3;

const NO_MINUS_ONE: NamedMistake = NamedMistake { name: "no-minus-one", variant: "other" };

/// A diagnosis, and the run that shows it best.
pub(super) struct Simulated {
    pub(super) diagnosis: Diagnosis,
    pub(super) shown: Trial,
}

/// With `shrinks` the run that is shown is the smallest that the simulation finds.
pub(super) fn simulated_mistake(
    trials: &mut Trials<'_>,
    probes: &Probes,
    shrinks: bool,
) -> Result<Option<Simulated>, Error> {
    if trials.first_failure().result.verdict != Verdict::WrongAnswer {
        return Ok(None);
    }
    let Some(candidate) = only_candidate(trials, probes)? else { return Ok(None) };
    let ordered = in_order(trials, &candidate);
    let mut shown = trials.first_failure().clone();
    if shrinks {
        shown = smallest_failure(trials, probes, &ordered.solver)?;
    }
    let answers = SeenAnswers::in_trials(trials);
    let wrong = answers.trials.iter().filter(|trial| !trial.has_passed()).count();
    let fits = answers.are_all_predicted_by(&candidate) && answers.is_predicted(&shown, &candidate);
    if !fits || wrong < LEAST_WRONG_CASES || trials.different_outputs() < LEAST_DIFFERENT_OUTPUTS {
        return Ok(None);
    }
    let has_answered_all = answers.trials.len() == trials.all().len();
    let id = if has_answered_all { "evidence-simulation" } else { "evidence-simulation-answered" };
    let evidence =
        Message::new(id).counting("tried", answers.trials.len()).counting("wrong", wrong);
    let misstep = shown.test.case().and_then(|case| candidate.misstep(case));
    let diagnosis = Diagnosis { mistakes: ordered.names, misstep, ..Diagnosis::default() };
    Ok(Some(Simulated { diagnosis: diagnosis.because(evidence), shown }))
}

/// `None` if no candidate fits, or if several do that would be given different names.
fn only_candidate(trials: &mut Trials<'_>, probes: &Probes) -> Result<Option<WrongSolver>, Error> {
    for _ in 0..MOST_ROUNDS {
        let candidates = SeenAnswers::in_trials(trials).candidates(probes.kind());
        let Some((first, others)) = candidates.split_first() else { return Ok(None) };
        let mut plan = RoundPlan { trials, probes, candidate: first, cases: Vec::new() };
        plan.tell_from(others);
        plan.confirm();
        let cases = plan.cases;
        if cases.is_empty() {
            let name = |candidate| in_order(trials, candidate).names.first().map(|it| it.name);
            let is_clear = others.iter().all(|other| name(other) == name(first));
            return Ok(is_clear.then(|| first.clone()));
        }
        trials.ask(cases)?;
    }
    Ok(None)
}

/// The cases to ask in one round.
struct RoundPlan<'a, 'b> {
    trials: &'a Trials<'a>,
    probes: &'b Probes,
    candidate: &'a WrongSolver,
    cases: Vec<&'b Test>,
}

impl RoundPlan<'_, '_> {
    fn tell_from(&mut self, others: &[WrongSolver]) {
        for other in others {
            self.fill_up_to(1, |candidate, case| differ(candidate, other, case));
        }
    }

    fn confirm(&mut self) {
        self.fill_up_to(WRONG_CASES, is_wrong);
        if let &[first, second] = self.candidate.mistakes() {
            for part in [first, second].map(|only| WrongSolver::new(&[only])) {
                self.fill_up_to(CASES_FOR_A_PART, |candidate, case| differ(candidate, &part, case));
            }
        }
        let family_of = |test: &Test| Some(test.puzzle.as_ref()?.family?.name());
        let families: Vec<_> = self.trials.failed_alike().map(|it| family_of(&it.test)).collect();
        self.fill_up_to(NEAR_MISSES, |candidate, case| {
            families.contains(&family_of(case)) && !is_wrong(candidate, case)
        });
    }

    /// Adds cases until `count` of those answered or planned are wanted, or no more are to be had.
    fn fill_up_to(&mut self, count: usize, is_wanted: impl Fn(&WrongSolver, &Test) -> bool) {
        let answered = self.trials.all().iter().filter(|trial| trial.output().is_some());
        let known = answered.map(|trial| &trial.test).chain(self.cases.iter().copied());
        let at_hand = known.filter(|case| is_wanted(self.candidate, case)).take(count).count();
        let more = self.probes.choose(count - at_hand, |case| {
            !self.trials.has_tried(case) && is_wanted(self.candidate, case)
        });
        self.cases.extend(more);
    }
}

fn differ(one: &WrongSolver, other: &WrongSolver, test: &Test) -> bool {
    simulated_answer(one, test) != simulated_answer(other, test)
}

/// A candidate's mistakes, led by the one that accounts for the first failure.
struct OrderedMistakes {
    names: Vec<NamedMistake>,
    /// A solver that makes only that leading mistake.
    solver: WrongSolver,
}

fn in_order(trials: &Trials<'_>, candidate: &WrongSolver) -> OrderedMistakes {
    let first = &trials.first_failure().test;
    let mut mistakes = candidate.mistakes().to_vec();
    mistakes.sort_by_key(|&alone| differ(&WrongSolver::new(&[alone]), candidate, first));
    let mut names: Vec<NamedMistake> = mistakes.iter().copied().map(NamedMistake::from).collect();
    names.dedup();
    mistakes.truncate(1);
    if SeenAnswers::in_trials(trials).for_minus_one.is_some() {
        if is_wrong(candidate, first) {
            names.push(NO_MINUS_ONE);
        } else {
            names.insert(0, NO_MINUS_ONE);
            mistakes.clear();
        }
    }
    OrderedMistakes { names, solver: WrongSolver::new(&mistakes) }
}

/// Shrinking runs the simulation, which costs next to nothing, and the program only on the result.
fn smallest_failure(
    trials: &mut Trials<'_>,
    probes: &Probes,
    solver: &WrongSolver,
) -> Result<Trial, Error> {
    let first = trials.first_failure().clone();
    let failed = || trials.failed_alike().map(|trial| &trial.test);
    let starts = failed().chain(probes.all()).filter_map(Test::case);
    let shortest = || failed().min_by_key(|it| it.input.len())?.case().cloned();
    let Some(case) = solver.smallest_failure(starts, probes.problem).or_else(shortest) else {
        return Ok(first);
    };
    let Ok(solution) = Solver::new().solve(&case) else { return Ok(first) };
    let puzzle = Puzzle {
        problem: probes.problem,
        family: None,
        input: case.to_string().into(),
        case,
        answer: solution.answer().clone(),
    };
    let trial = trials.run(puzzle.into())?;
    Ok(if trial.result.verdict == Verdict::WrongAnswer { trial } else { first })
}

/// The runs in which a program gave some answer. A crash or a time-out fits any simulation.
struct SeenAnswers<'a> {
    /// The wrong ones come first, since they rule most candidates out.
    pub(super) trials: Vec<&'a Trial>,
    /// What it prints for -1, if it never prints that.
    for_minus_one: Option<&'a str>,
}

impl<'a> SeenAnswers<'a> {
    fn in_trials(trials: &'a Trials<'_>) -> Self {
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

    fn are_all_predicted_by(&self, solver: &WrongSolver) -> bool {
        self.trials.iter().all(|trial| self.is_predicted(trial, solver))
    }

    fn is_predicted(&self, trial: &Trial, solver: &WrongSolver) -> bool {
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
