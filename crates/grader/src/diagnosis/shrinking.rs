//! From a failing case to a small one on which the program fails in the same way.

use std::time::{Duration, Instant};

use ladderpipe_core::{Answer, Case, Probe, shrink};
use ladderpipe_io::Verdict;
use rayon::prelude::*;
use serde::Serialize;

use super::trials::{Trial, Trials};
use crate::error::Error;
use crate::problem::{Puzzle, Test};
use crate::running::{RunResult, expected_words};

const USUAL_TIME: Duration = Duration::from_secs(5);
/// A program that is slow to start gets time for this many runs, up to the most.
const RUNS: u32 = 150;
const MOST_TIME: Duration = Duration::from_secs(20);

/// A case on which a program fails as it did on its first failure, and as small as was found.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Counterexample {
    /// The test, whose input is the very bytes that the program was given.
    #[serde(skip)]
    pub test: Test,
    /// That input as text.
    pub input: String,
    /// The start of the right output's words.
    pub expected: String,
    /// What the program did.
    pub result: RunResult,
    /// Whether the program was seen to pass the same rungs listed from the top down.
    pub passes_in_order: bool,
}

impl Counterexample {
    pub(crate) fn of(trial: Trial) -> Self {
        let Trial { test, result } = trial;
        let input = String::from_utf8_lossy(&test.input).into_owned();
        Self { input, expected: expected_words(&test), test, result, passes_in_order: false }
    }

    /// The first failure, made smaller by running the program on one case after another.
    pub(super) fn shrunk(trials: &mut Trials<'_>) -> Result<Self, Error> {
        let first = trials.first_failure().clone();
        let time_allowed = trials.start_up().saturating_mul(RUNS).clamp(USUAL_TIME, MOST_TIME);
        let Some(puzzle) = first.test.puzzle.clone() else {
            return smallest_failure(trials, Instant::now() + time_allowed).map(Self::of);
        };
        // A smaller case would only show that a slow program is quick on small cases.
        if first.result.verdict == Verdict::TimeLimit {
            return Ok(Self::of(first));
        }
        let mut search = Shrinking { trials, first: &puzzle, best: Self::of(first) };
        match search.run(Instant::now() + time_allowed) {
            Err(error) if !error.is_about_one_solution() => Err(error),
            // The verdict stands even if the search breaks down, and so does the best case so far.
            _ => Ok(search.best),
        }
    }
}

/// An input that is only bytes cannot be cut down, so the smallest test that fails alike is sought.
fn smallest_failure(trials: &Trials<'_>, deadline: Instant) -> Result<Trial, Error> {
    let first = trials.first_failure();
    let known = trials.failed_alike().min_by_key(|trial| trial.test.input.len()).unwrap_or(first);
    let smaller = trials.untried().iter().take_while(|it| it.input.len() < known.test.input.len());
    let smaller: Vec<&Test> = smaller.collect();
    for some in smaller.chunks(rayon::current_num_threads()) {
        if Instant::now() > deadline {
            break;
        }
        let run = |test: &&Test| trials.runners.run(trials.program, test);
        let results: Vec<RunResult> = match some.par_iter().map(run).collect() {
            Err(error) if error.is_about_one_solution() => break,
            results => results?,
        };
        let mut tried = some.iter().zip(results);
        if let Some((&test, result)) = tried.find(|(_, it)| it.verdict == first.result.verdict) {
            return Ok(Trial { test: test.clone(), result });
        }
    }
    Ok(known.clone())
}

struct Shrinking<'a, 'b> {
    trials: &'a mut Trials<'b>,
    first: &'a Puzzle,
    best: Counterexample,
}

impl Shrinking<'_, '_> {
    fn run(&mut self, deadline: Instant) -> Result<(), Error> {
        let first = self.first;
        let mut trouble = None;
        let smallest = shrink(&first.case, first.problem, first.family, |case, answer| {
            if Instant::now() > deadline {
                return Probe::Stop;
            }
            match self.try_case(case, case.to_scrambled_string(), answer) {
                Ok(verdict) if verdict == self.best.result.verdict => Probe::Fails,
                Ok(_) => Probe::Passes,
                Err(error) => {
                    trouble = Some(error);
                    Probe::Stop
                }
            }
        });
        if let Some(error) = trouble {
            return Err(error);
        }
        // Rungs from the top down are easier to read, unless their order is what trips the program.
        let in_order = smallest.to_string();
        if in_order != self.best.input
            && let Some(answer) = self.best.test.answer().cloned()
        {
            let verdict = self.try_case(&smallest, in_order, &answer)?;
            self.best.passes_in_order = verdict == Verdict::Accepted;
        }
        Ok(())
    }

    /// Runs the program on the case, which becomes the best if it fails in the same way.
    fn try_case(&mut self, case: &Case, input: String, answer: &Answer) -> Result<Verdict, Error> {
        let puzzle = Puzzle {
            case: case.clone(),
            input: input.into(),
            answer: answer.clone(),
            ..*self.first
        };
        let trial = self.trials.run(puzzle.into())?;
        let verdict = trial.result.verdict;
        if verdict == self.best.result.verdict {
            self.best = Counterexample::of(trial);
        }
        Ok(verdict)
    }
}
