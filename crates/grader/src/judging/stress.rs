//! Going on with fresh cases, once a solution has passed the given ones.

use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use ladderpipe_judge::Program;

use super::decide_verdict::RunResult;
use super::in_order::{FailureLimit, run_until_failures};
use super::judged::{JudgedCase, Stress};
use super::runners::Runners;
use crate::control::{Control, Stage};
use crate::error::Error;
use crate::problem::{AnyProblem, ListedCase};

#[derive(Clone, Copy, Default)]
pub(super) struct StressSettings {
    /// `None` for no stress at all.
    pub(super) time: Option<Duration>,
    /// `None` for a new one.
    pub(super) seed: Option<u64>,
}

/// Runs fresh cases until one fails, the time is up, or the problem makes no more.
pub(super) fn stress(
    runners: &Runners,
    program: &Program,
    problem: &Arc<dyn AnyProblem>,
    settings: StressSettings,
    control: &Control,
) -> Result<Option<Stress>, Error> {
    let Some(time) = settings.time else { return Ok(None) };
    let seed = settings.seed.unwrap_or_else(new_seed);
    let stage = control.begin(Stage::Stress, None);
    let start = Instant::now();
    let fresh_case = |index: usize| Arc::clone(problem).fresh_case(seed, index as u64);
    let fresh_test = |index| fresh_case(index).map(|case| case?.test.ok());
    let run = |index| {
        if start.elapsed() >= time {
            return Ok(None);
        }
        let Some(test) = fresh_test(index)? else { return Ok(None) };
        stage.advance(1, 1);
        runners.run(program, &test).map(Some)
    };
    let run_on = |index, result: &mut RunResult| match fresh_test(index)? {
        Some(test) => runners.run_on(program, &test, result),
        None => Ok(()),
    };
    let mut results = run_until_failures(FailureLimit::of(1), run, run_on)?;
    let failed = results.pop_if(|result| result.is_failure());
    let passed = results.len();
    let mut failure = None;
    if let Some(result) = failed
        && let Some(case) = fresh_case(passed)?
    {
        let case = Arc::new(ListedCase { id: format!("stress-{seed}/{}", case.id), ..case });
        failure = Some(JudgedCase { case, result });
    }
    Ok(Some(Stress { seed, passed, failure }))
}

/// A number of up to six digits, which is easy to type again.
fn new_seed() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |now| now.subsec_micros().into())
}
