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
    search.run(Instant::now() + time_allowed(judged))?;
    Ok(Some(search.best))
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
            self.probe(case, case.to_scrambled_string(), expected).unwrap_or_else(|error| {
                trouble = Some(error);
                Probe::Stop
            })
        });
        if let Some(error) = trouble {
            return Err(error);
        }
        // Rungs from the top down are easier to read, unless their order is what trips the program.
        let expected = self.best.expected.clone();
        self.probe(&smallest, smallest.to_string(), &expected)?;
        Ok(())
    }

    /// Runs the program on the case, which becomes the best if it fails in the same way.
    fn probe(&mut self, case: &Case, input: String, expected: &Answer) -> Result<Probe, Error> {
        let runnable =
            Runnable { case: case.clone(), input, expected: expected.clone(), ..*self.first };
        let result = self.runners.run(self.program, &runnable)?;
        if result.verdict != self.best.result.verdict {
            return Ok(Probe::Passes);
        }
        self.best = Counterexample::new(runnable, result);
        Ok(Probe::Fails)
    }
}

impl Counterexample {
    fn new(runnable: Runnable, result: RunResult) -> Self {
        let Runnable { case, input, expected, .. } = runnable;
        Self { case, input, expected, result }
    }
}
