//! Holding a program to the catalogue of mistakes.
//!
//! Each round takes the suspects that fit every answer so far, and asks the cases that could still
//! prove the first of them wrong: those on which it differs from another, those on which it is
//! wrong, and those like them on which it is right. When none is left to ask, it is named.

use ladderpipe_core::{Solver, WrongSolver};
use ladderpipe_io::{Message, Verdict};

use super::conclusion::{Diagnosis, NamedMistake};
use super::probes::{Probes, is_wrong, simulated_answer};
use super::suspects::SeenAnswers;
use crate::error::Error;
use crate::judging::trials::{Trial, Trials};
use crate::problem::{Puzzle, Test};

const MOST_ROUNDS: usize = 6;
/// The program is tried on this many cases that the suspect gets wrong.
const WRONG_CASES: usize = 12;
/// No mistake is named unless the program has given this many wrong answers.
const LEAST_WRONG_CASES: usize = 5;
/// Each of two mistakes must change the answer on this many cases.
const CASES_FOR_A_PART: usize = 4;
/// The program is tried on this many cases that the suspect gets right, from the families in which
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
pub(super) fn diagnose(
    trials: &mut Trials<'_>,
    probes: &Probes,
    shrinks: bool,
) -> Result<Option<Simulated>, Error> {
    if trials.first_failure().result.verdict != Verdict::WrongAnswer {
        return Ok(None);
    }
    let Some(suspect) = only_suspect(trials, probes)? else { return Ok(None) };
    let blamed = blame(trials, &suspect);
    let mut shown = trials.first_failure().clone();
    if shrinks {
        shown = smallest_failure(trials, probes, &blamed.solver)?;
    }
    let answers = SeenAnswers::in_trials(trials);
    let wrong = answers.trials.iter().filter(|trial| !trial.has_passed()).count();
    let fits = answers.are_all_predicted_by(&suspect) && answers.is_predicted(&shown, &suspect);
    if !fits || wrong < LEAST_WRONG_CASES || trials.different_outputs() < LEAST_DIFFERENT_OUTPUTS {
        return Ok(None);
    }
    let has_answered_all = answers.trials.len() == trials.all().len();
    let id = if has_answered_all { "evidence-simulation" } else { "evidence-simulation-answered" };
    let evidence =
        Message::new(id).counting("tried", answers.trials.len()).counting("wrong", wrong);
    let misstep = shown.test.case().and_then(|case| suspect.misstep(case));
    let diagnosis = Diagnosis { mistakes: blamed.names, misstep, ..Diagnosis::default() };
    Ok(Some(Simulated { diagnosis: diagnosis.because(evidence), shown }))
}

/// `None` if no suspect fits, or if several do that would be given different names.
fn only_suspect(trials: &mut Trials<'_>, probes: &Probes) -> Result<Option<WrongSolver>, Error> {
    for _ in 0..MOST_ROUNDS {
        let suspects = SeenAnswers::in_trials(trials).suspects(probes.kind());
        let Some((first, rivals)) = suspects.split_first() else { return Ok(None) };
        let mut plan = Plan { trials, probes, suspect: first, cases: Vec::new() };
        plan.tell_from(rivals);
        plan.confirm();
        let cases = plan.cases;
        if cases.is_empty() {
            let name = |suspect| blame(trials, suspect).names.first().map(|it| it.name);
            let is_clear = rivals.iter().all(|rival| name(rival) == name(first));
            return Ok(is_clear.then(|| first.clone()));
        }
        trials.ask(cases)?;
    }
    Ok(None)
}

/// The cases to ask in one round.
struct Plan<'a, 'b> {
    trials: &'a Trials<'a>,
    probes: &'b Probes,
    suspect: &'a WrongSolver,
    cases: Vec<&'b Test>,
}

impl Plan<'_, '_> {
    fn tell_from(&mut self, rivals: &[WrongSolver]) {
        for rival in rivals {
            self.fill_up_to(1, |suspect, case| differ(suspect, rival, case));
        }
    }

    fn confirm(&mut self) {
        self.fill_up_to(WRONG_CASES, is_wrong);
        if let &[first, second] = self.suspect.mistakes() {
            for part in [first, second].map(|only| WrongSolver::new(&[only])) {
                self.fill_up_to(CASES_FOR_A_PART, |suspect, case| differ(suspect, &part, case));
            }
        }
        let family_of = |test: &Test| Some(test.puzzle.as_ref()?.family?.name());
        let families: Vec<_> = self.trials.failed_alike().map(|it| family_of(&it.test)).collect();
        self.fill_up_to(NEAR_MISSES, |suspect, case| {
            families.contains(&family_of(case)) && !is_wrong(suspect, case)
        });
    }

    /// Adds cases until `count` of those answered or planned are wanted, or no more are to be had.
    fn fill_up_to(&mut self, count: usize, is_wanted: impl Fn(&WrongSolver, &Test) -> bool) {
        let answered = self.trials.all().iter().filter(|trial| trial.output().is_some());
        let known = answered.map(|trial| &trial.test).chain(self.cases.iter().copied());
        let at_hand = known.filter(|case| is_wanted(self.suspect, case)).take(count).count();
        let more = self.probes.choose(count - at_hand, |case| {
            !self.trials.has_tried(case) && is_wanted(self.suspect, case)
        });
        self.cases.extend(more);
    }
}

fn differ(one: &WrongSolver, other: &WrongSolver, test: &Test) -> bool {
    simulated_answer(one, test) != simulated_answer(other, test)
}

/// A suspect's mistakes, led by the one that accounts for the first failure.
struct Blame {
    names: Vec<NamedMistake>,
    /// A solver that makes only that leading mistake.
    solver: WrongSolver,
}

fn blame(trials: &Trials<'_>, suspect: &WrongSolver) -> Blame {
    let first = &trials.first_failure().test;
    let mut mistakes = suspect.mistakes().to_vec();
    mistakes.sort_by_key(|&alone| differ(&WrongSolver::new(&[alone]), suspect, first));
    let mut names: Vec<NamedMistake> = mistakes.iter().copied().map(NamedMistake::from).collect();
    names.dedup();
    mistakes.truncate(1);
    if SeenAnswers::in_trials(trials).for_minus_one.is_some() {
        if is_wrong(suspect, first) {
            names.push(NO_MINUS_ONE);
        } else {
            names.insert(0, NO_MINUS_ONE);
            mistakes.clear();
        }
    }
    Blame { names, solver: WrongSolver::new(&mistakes) }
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
