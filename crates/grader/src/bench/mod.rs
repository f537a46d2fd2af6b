//! Measuring throughput.
//!
//! The cases are written out again as a CSV in memory, one for each problem, so that every step
//! of every source is measured alike and without the disk. Each step with its cases is a job, and
//! a [`Bench`] times every job on each number of threads.

mod baseline;
mod jobs;
mod measurements;
mod workload;

pub use self::baseline::{AgainstBaseline, Baseline, Pace};
pub use self::measurements::{Conditions, Measurement, Measurements, Step};
use std::collections::BTreeSet;
use std::time::Duration;

use ladderpipe_core::{Cap, Engine, Problem};
use ladderpipe_io::{Message, Reader};

use self::jobs::{JobOnPool, SolverSettings, time_in_turns};
use self::measurements::set_scaling;
use self::workload::Workloads;
use crate::control::Control;
use crate::error::Error;
use crate::threads::new_pool;

/// How often a figure that is slower than the baseline's, or unsure, is measured again.
const RETRIES: usize = 2;

/// Measures parsing, solving and both with formatting, on several numbers of threads.
///
/// ```
/// use ladderpipe_grader::{Bench, Engine, ReadOptions, Reader, Step};
///
/// let mut reader = Reader::from_bytes("a.in", "3 2 4 1 1 2 2".as_bytes(), ReadOptions::default());
/// let measured = Bench::new().engine(Engine::Fast).runs(1).run(&mut reader)?;
/// let solving = measured.figures.iter().find(|figure| figure.step == Step::Solve).unwrap();
/// assert!(solving.threads == 1 && solving.cases_per_second() > 0.0);
/// # Ok::<(), ladderpipe_grader::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Bench {
    solving: SolverSettings,
    runs: u16,
    /// In rising order. With none it is one thread and all.
    threads: Vec<usize>,
    baseline: Option<Baseline>,
    control: Control,
}

impl Default for Bench {
    fn default() -> Self {
        Self::new()
    }
}

impl Bench {
    /// It measures every engine five times, under the statement's cap, and compares their answers.
    pub fn new() -> Self {
        Self {
            solving: SolverSettings {
                engines: Engine::ALL.into(),
                cap: Cap::STATEMENT,
                timeout: Duration::from_secs(60),
            },
            runs: 5,
            threads: Vec::new(),
            baseline: None,
            control: Control::new(),
        }
    }

    /// Measures only this engine.
    pub fn engine(self, engine: Engine) -> Self {
        Self { solving: SolverSettings { engines: vec![engine], ..self.solving }, ..self }
    }

    /// Sets the timed runs of each measurement. There is always one.
    pub fn runs(self, runs: u16) -> Self {
        Self { runs: runs.max(1), ..self }
    }

    /// Measures on each of these numbers of threads but 0, in rising order. By default that is on
    /// one, and on as many as the current pool has.
    pub fn threads(self, counts: impl IntoIterator<Item = usize>) -> Self {
        let counts: BTreeSet<usize> = counts.into_iter().filter(|&count| count > 0).collect();
        Self { threads: counts.into_iter().collect(), ..self }
    }

    /// Holds each figure against the baseline's. One that is slower or unsure is measured again,
    /// and its best measurement counts. A run then fails, before any timing, if no figure is in common.
    pub fn baseline(self, baseline: Baseline) -> Self {
        Self { baseline: Some(baseline), ..self }
    }

    /// Sets the most rungs that may be added.
    pub fn cap(self, cap: Cap) -> Self {
        Self { solving: SolverSettings { cap, ..self.solving }, ..self }
    }

    /// Sets the wall time that each case may take.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { solving: SolverSettings { timeout, ..self.solving }, ..self }
    }

    /// Sets who hears of its progress, and what stops it.
    pub fn control(self, control: Control) -> Self {
        Self { control, ..self }
    }

    /// Measures on the first 64 MB of cases. The rungs keep their order if the reader
    /// [keeps inputs](ladderpipe_io::ReadOptions::keep_inputs). It fails if there is no sound case.
    pub fn run(&self, reader: &mut Reader) -> Result<Measurements, Error> {
        self.measure_all(&Workloads::read(reader, &self.control)?)
    }

    /// Measures on 100,000 full-size cases of our own, or on those of them that suit `problem`.
    /// It fails if it is cancelled, or its threads cannot be started.
    pub fn run_on_own_cases(&self, problem: Option<Problem>) -> Result<Measurements, Error> {
        self.measure_all(&Workloads::own(problem))
    }

    fn measure_all(&self, workloads: &Workloads) -> Result<Measurements, Error> {
        if workloads.by_kind.is_empty() {
            return Err(Error::NoCase);
        }
        let threads = self.thread_counts();
        let mut found = Measurements {
            conditions: Conditions::here(self.solving.cap),
            warnings: self.too_many_threads().into_iter().collect(),
            invalid_cases: workloads.invalid_cases,
            ..Measurements::default()
        };
        let mut jobs = Vec::new();
        let one_thread = new_pool(1)?;
        for workload in &workloads.by_kind {
            self.control.check()?;
            let baseline = self.baseline.as_ref();
            jobs.extend(one_thread.install(|| self.solving.jobs(workload, baseline, &mut found)));
        }
        if let Some(baseline) = &self.baseline {
            found.warnings.extend(baseline.check_overlap(&jobs, &threads)?);
            found.warnings.extend(baseline.warnings(&jobs, &found.conditions));
        }

        let pools = threads.iter().map(|&count| new_pool(count)).collect::<Result<Vec<_>, _>>()?;
        let on_pools =
            jobs.iter().flat_map(|job| pools.iter().map(move |pool| JobOnPool { job, pool }));
        found.figures = self.measure_with_retries(&on_pools.collect::<Vec<_>>())?;
        found.figures.chunks_mut(pools.len()).for_each(set_scaling);
        Ok(found)
    }

    fn thread_counts(&self) -> Vec<usize> {
        if !self.threads.is_empty() {
            return self.threads.clone();
        }
        match rayon::current_num_threads() {
            1 => vec![1],
            all => vec![1, all],
        }
    }

    fn too_many_threads(&self) -> Option<Message> {
        let cores = std::thread::available_parallelism().ok()?.get();
        let most = self.threads.last().filter(|&&most| most > cores)?;
        Some(Message::new("bench-too-many-threads").with("threads", most).counting("cores", cores))
    }

    /// Figures that do not pass are measured again, since the machine may only have been busy.
    fn measure_with_retries(&self, jobs: &[JobOnPool<'_>]) -> Result<Vec<Measurement>, Error> {
        let mut figures = self.measure(jobs)?;
        for _ in 0..RETRIES {
            let fails =
                |figure: &Measurement| matches!(figure.pace(), Some(Pace::Slower | Pace::Unsure));
            let pairs = jobs.iter().copied().zip(&mut figures);
            let (again, doubted): (Vec<_>, Vec<_>) =
                pairs.filter(|(_, figure)| fails(figure)).unzip();
            if again.is_empty() {
                break;
            }
            for (figure, retry) in doubted.into_iter().zip(self.measure(&again)?) {
                if !fails(&retry) || retry.median < figure.median {
                    *figure = retry;
                }
            }
        }
        Ok(figures)
    }

    fn measure(&self, jobs: &[JobOnPool<'_>]) -> Result<Vec<Measurement>, Error> {
        let mut figures = time_in_turns(jobs, self.runs, &self.control)?;
        if let Some(baseline) = &self.baseline {
            baseline.compare(&mut figures);
        }
        Ok(figures)
    }
}
