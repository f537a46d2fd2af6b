//! Going on with fresh cases, once a solution has passed the given ones.

use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use ladderpipe_core::{Family, Problem};
use ladderpipe_judge::Program;

use super::cases::TestCase;
use super::decide_verdict::RunResult;
use super::in_order::{Patience, run_until_failures};
use super::judged::{JudgedCase, Stress};
use super::runners::Runners;
use crate::control::{Control, Stage};
use crate::error::Error;

#[derive(Clone, Copy, Default)]
pub(super) struct StressSettings {
    /// `None` for no stress at all.
    pub(super) time: Option<Duration>,
    /// `None` for a new one.
    pub(super) seed: Option<u64>,
}

/// Runs fresh cases until one fails or the time is up.
pub(super) fn stress(
    runners: &Runners,
    program: &Program,
    problem: Problem,
    settings: StressSettings,
    control: &Control,
) -> Result<Option<Stress>, Error> {
    let Some(time) = settings.time else { return Ok(None) };
    let seed = settings.seed.unwrap_or_else(new_seed);
    let stage = control.begin(Stage::Stress, None);
    let start = Instant::now();
    let run = |index| {
        if start.elapsed() >= time {
            return Ok(None);
        }
        let Ok(case) = fresh_case(problem, seed, index).runnable else { return Ok(None) };
        stage.advance(1, 1);
        runners.run(program, &case).map(Some)
    };
    let run_on = |index, result: &mut RunResult| match fresh_case(problem, seed, index).runnable {
        Ok(case) => runners.run_on(program, &case, result),
        Err(_) => Ok(()),
    };
    let mut results = run_until_failures(Patience::for_failures(1), run, run_on)?;
    let failed = results.pop_if(|result| result.is_failure());
    let passed = results.len();
    let failure = failed.map(|result| {
        let case = Arc::new(fresh_case(problem, seed, passed));
        JudgedCase { case, result }
    });
    Ok(Some(Stress { seed, passed, failure }))
}

/// A number of up to six digits, which is easy to type again.
fn new_seed() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |now| now.subsec_micros().into())
}

fn fresh_case(problem: Problem, seed: u64, index: usize) -> TestCase {
    let sample = Family::mixed_sample(problem, seed, index as u64);
    TestCase::of_sample(format!("stress-{seed}/{}", sample.id(index as u64)), sample)
}
