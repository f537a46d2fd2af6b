//! From a failing case to a small one on which the program fails in the same way.

use std::time::{Duration, Instant};

use ladderpipe_core::{Answer, Case, Probe, shrink};
use ladderpipe_io::Verdict;
use ladderpipe_judge::Program;

use super::cases::Runnable;
use super::decide_verdict::RunResult;
use super::judged::{Counterexample, Judged};
use super::runners::Runners;
use crate::error::Error;

const USUAL_TIME: Duration = Duration::from_secs(5);
/// A program that is slow to start gets time for this many runs, up to the most.
const RUNS: u32 = 150;
const MOST_TIME: Duration = Duration::from_secs(20);

/// The solution's first failing case, made smaller if it is to `be_shrunk`.
pub(super) fn find(
    runners: &Runners,
    program: &Program,
    judged: &Judged,
    be_shrunk: bool,
) -> Result<Option<Counterexample>, Error> {
    let Some(failure) = judged.first_failure() else { return Ok(None) };
    let Ok(first) = &failure.case.runnable else { return Ok(None) };
    let best = Counterexample::new(first.clone(), failure.result.clone());
    // A smaller case would only show that a slow program is quick on small cases.
    if !be_shrunk || failure.result.verdict == Verdict::TimeLimit {
        return Ok(Some(best));
    }
    let mut search = Search { runners, program, first, best };
    match search.run(Instant::now() + time_allowed(judged)) {
        Err(error) if !error.is_about_one_solution() => Err(error),
        // The verdict stands even if the search breaks down, and so does the best case so far.
        _ => Ok(Some(search.best)),
    }
}

fn time_allowed(judged: &Judged) -> Duration {
    let start_up = judged.resources().map(|used| used.wall_time).min().unwrap_or_default();
    start_up.saturating_mul(RUNS).clamp(USUAL_TIME, MOST_TIME)
}

struct Search<'a> {
    runners: &'a Runners,
    program: &'a Program,
    first: &'a Runnable,
    best: Counterexample,
}

impl Search<'_> {
    fn run(&mut self, deadline: Instant) -> Result<(), Error> {
        let Runnable { case, problem, family, .. } = self.first;
        let mut trouble = None;
        let smallest = shrink(case, *problem, *family, |case, expected| {
            if Instant::now() > deadline {
                return Probe::Stop;
            }
            match self.try_case(case, case.to_scrambled_string(), expected) {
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
        let expected = self.best.expected.clone();
        let in_order = smallest.to_string();
        if in_order != self.best.input {
            let verdict = self.try_case(&smallest, in_order, &expected)?;
            self.best.passes_in_order = verdict == Verdict::Accepted;
        }
        Ok(())
    }

    /// Runs the program on the case, which becomes the best if it fails in the same way.
    fn try_case(
        &mut self,
        case: &Case,
        input: String,
        expected: &Answer,
    ) -> Result<Verdict, Error> {
        let runnable =
            Runnable { case: case.clone(), input, expected: expected.clone(), ..*self.first };
        let result = self.runners.run(self.program, &runnable)?;
        let verdict = result.verdict;
        if verdict == self.best.result.verdict {
            self.best = Counterexample::new(runnable, result);
        }
        Ok(verdict)
    }
}

impl Counterexample {
    fn new(runnable: Runnable, result: RunResult) -> Self {
        let Runnable { case, input, expected, .. } = runnable;
        Self { case, input, expected, result, passes_in_order: false }
    }
}
