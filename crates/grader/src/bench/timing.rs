//! Timing one step.

use std::time::{Duration, Instant};

use rayon::ThreadPool;

use crate::error::Error;

/// A quick step is repeated until a run takes about this long.
const LEAST_RUN_SECONDS: f64 = 0.02;
const MOST_REPEATS: f64 = 10_000.0;

pub(super) struct Timing {
    pub(super) median: Duration,
    pub(super) spread: Duration,
    /// The times that the step was done, the warm-up aside.
    pub(super) repeats: u64,
}

/// Times `runs` runs of the step, which must be at least one, after one to warm up.
pub(super) fn time(
    pool: &ThreadPool,
    runs: u16,
    step: &(impl Fn() -> Result<(), Error> + Sync),
) -> Result<Timing, Error> {
    let run = |repeats: u32| {
        let start = Instant::now();
        pool.install(|| (0..repeats).try_for_each(|_| step()))?;
        Ok::<_, Error>(start.elapsed() / repeats)
    };
    let warm_up = run(1)?;
    let repeats = (LEAST_RUN_SECONDS / warm_up.as_secs_f64()).clamp(1.0, MOST_REPEATS) as u32;
    let mut times = Vec::new();
    for _ in 0..runs {
        times.push(run(repeats)?);
    }
    times.sort();
    let last = times.len() - 1;
    Ok(Timing {
        median: (times[last / 2] + times[times.len() / 2]) / 2,
        spread: times[last] - times[0],
        repeats: u64::from(repeats) * u64::from(runs),
    })
}
