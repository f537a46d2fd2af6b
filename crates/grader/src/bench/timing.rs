//! Timing jobs.
//!
//! A machine's speed drifts over seconds, so runs that follow one another agree better than they
//! should. The jobs therefore take turns: each has one run in every round, and its spread covers
//! the whole time of the bench.

use std::time::{Duration, Instant};

use rayon::ThreadPool;

use super::job::Job;
use super::measurement::Measurement;
use crate::control::{Control, Stage};
use crate::error::Error;

/// A quick job is repeated until a run takes about this long.
const LEAST_RUN: Duration = Duration::from_millis(20);
const MOST_REPEATS: f64 = 10_000.0;
/// A job that is quicker than this would notice that others have used the caches.
const CACHES_MATTER_BELOW: Duration = Duration::from_millis(50);

/// A job on some number of threads.
#[derive(Clone, Copy)]
pub(super) struct JobOnPool<'a> {
    pub(super) job: &'a Job,
    pub(super) pool: &'a ThreadPool,
}

/// Times `runs` runs of each job, which must be at least one, after one to warm up.
pub(super) fn measure(
    jobs: &[JobOnPool<'_>],
    runs: u16,
    control: &Control,
) -> Result<Vec<Measurement>, Error> {
    let stage = control.begin(Stage::Measuring, Some(jobs.len() as u64 * (1 + u64::from(runs))));
    let mut timers = Vec::new();
    for &on_pool in jobs {
        control.check()?;
        timers.push(Timer { on_pool, warm_up: on_pool.time(1)?, times: Vec::new() });
        stage.advance(on_pool.job.cases as u64, 1);
    }
    for _ in 0..runs {
        for timer in &mut timers {
            control.check()?;
            let repeats = timer.run()?;
            stage.advance(timer.on_pool.job.cases as u64 * u64::from(repeats), 1);
        }
    }
    Ok(timers.into_iter().map(Timer::into_measurement).collect())
}

impl JobOnPool<'_> {
    /// The mean time of so many repeats.
    fn time(self, repeats: u32) -> Result<Duration, Error> {
        let start = Instant::now();
        self.pool.install(|| (0..repeats).try_for_each(|_| (self.job.work)()))?;
        // Throughputs are divided by this.
        Ok((start.elapsed() / repeats).max(Duration::from_nanos(1)))
    }
}

struct Timer<'a> {
    on_pool: JobOnPool<'a>,
    warm_up: Duration,
    times: Vec<Duration>,
}

impl Timer<'_> {
    /// Times one run, and returns how often that did the job.
    fn run(&mut self) -> Result<u32, Error> {
        if self.warm_up < CACHES_MATTER_BELOW {
            self.on_pool.time(1)?;
        }
        let expected = *self.times.last().unwrap_or(&self.warm_up);
        let repeats = LEAST_RUN.div_duration_f64(expected).clamp(1.0, MOST_REPEATS) as u32;
        self.times.push(self.on_pool.time(repeats)?);
        Ok(repeats)
    }

    fn into_measurement(self) -> Measurement {
        let Self { on_pool: JobOnPool { job, pool }, mut times, .. } = self;
        times.sort();
        let last = times.len() - 1;
        Measurement {
            problem: job.problem,
            step: job.step,
            engine: job.engine,
            threads: pool.current_num_threads(),
            cases: job.cases,
            bytes: job.bytes,
            median: (times[last / 2] + times[times.len() / 2]) / 2,
            spread: times[last] - times[0],
            speedup: 1.0,
            efficiency: 1.0,
            against_baseline: None,
        }
    }
}
