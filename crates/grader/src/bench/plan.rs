//! What is measured, and in which order.

use std::time::Duration;

use ladderpipe_core::{Answer, Cap, Engine, Problem, Solver};
use ladderpipe_io::Reader;
use rayon::ThreadPool;

use super::measurement::{Measurement, Measurements, Step};
use super::workload::{Workload, Workloads};
use super::{steps, timing};
use crate::control::{Control, RunningStage, Stage};
use crate::error::Error;
use crate::grade::{Grader, Task};
use crate::threads::new_pool;

/// Measures parsing, solving and both with formatting, on one thread and on all.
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
    engines: Vec<Engine>,
    runs: u16,
    cap: Cap,
    timeout: Duration,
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
            engines: Engine::ALL.into(),
            runs: 5,
            cap: Cap::STATEMENT,
            timeout: Duration::from_secs(60),
            control: Control::new(),
        }
    }

    /// Measures only this engine.
    pub fn engine(self, engine: Engine) -> Self {
        Self { engines: vec![engine], ..self }
    }

    /// Sets the timed runs of each measurement. There is always one.
    pub fn runs(self, runs: u16) -> Self {
        Self { runs: runs.max(1), ..self }
    }

    /// Sets the most rungs that may be added.
    pub fn cap(self, cap: Cap) -> Self {
        Self { cap, ..self }
    }

    /// Sets the wall time that each case may take.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    /// Sets who hears of its progress, and what stops it.
    pub fn control(self, control: Control) -> Self {
        Self { control, ..self }
    }

    /// Measures on the first 64 MB of cases. The rungs keep their order if the reader
    /// [keeps inputs](ladderpipe_io::ReadOptions::keep_inputs). It fails if there is no sound case.
    pub fn run(&self, reader: &mut Reader) -> Result<Measurements, Error> {
        self.measure_all(&Workloads::read(reader))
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
        let mut pools = vec![new_pool(1)?];
        if rayon::current_num_threads() > 1 {
            pools.push(new_pool(rayon::current_num_threads())?);
        }
        let steps = 1 + 2 * self.engines.len();
        let total = workloads.by_kind.len() * steps * pools.len();
        let stage = self.control.begin(Stage::Measuring, Some(total as u64));
        let found = Measurements { invalid_cases: workloads.invalid_cases, ..Default::default() };
        let mut meter = Meter { bench: self, pools, stage, found };
        for workload in &workloads.by_kind {
            meter.measure_parsing(workload)?;
            for &engine in &self.engines {
                meter.measure_engine(workload, engine)?;
            }
        }
        Ok(meter.found)
    }

    fn solver(&self, engine: Engine) -> Solver {
        Solver::new().engine(engine).cap(self.cap).timeout(self.timeout)
    }
}

/// A run of a bench.
struct Meter<'a> {
    bench: &'a Bench,
    /// The first has one thread.
    pools: Vec<ThreadPool>,
    stage: RunningStage<'a>,
    found: Measurements,
}

/// What a step is measured on.
#[derive(Clone, Copy)]
struct Subject<'a> {
    workload: &'a Workload,
    bytes: usize,
    engine: Option<Engine>,
}

impl Meter<'_> {
    fn measure_parsing(&mut self, workload: &Workload) -> Result<(), Error> {
        let csv = workload.to_csv();
        let subject = Subject { workload, bytes: csv.len(), engine: None };
        self.measure(Step::Parse, subject, || steps::parse(&csv))
    }

    fn measure_engine(&mut self, workload: &Workload, engine: Engine) -> Result<(), Error> {
        let &Bench { cap, timeout, .. } = self.bench;
        let solver = self.bench.solver(engine);
        let (sample, answers) = self.pools[0].install(|| workload.sample(solver, timeout));
        if answers.is_empty() {
            let kind = workload.kind;
            self.found.warnings.push(format!(
                "`{engine}` solved none of the first {kind} cases within a second, so it is not \
                 measured on them"
            ));
            return Ok(());
        }
        let csv = sample.to_csv();
        let subject = Subject { workload: &sample, bytes: csv.len(), engine: Some(engine) };
        let grader = Grader::new(Task::Solve).engine(engine).cap(cap).timeout(timeout);
        self.measure(Step::Solve, subject, || steps::solve(&sample.cases, solver))?;
        self.measure(Step::EndToEnd, subject, || steps::end_to_end(&csv, &grader))?;
        if engine != Engine::Fast {
            self.compare_with_fast_engine(&sample, &answers);
        }
        Ok(())
    }

    fn measure(
        &mut self,
        step: Step,
        subject: Subject<'_>,
        work: impl Fn() -> Result<(), Error> + Sync,
    ) -> Result<(), Error> {
        let cases = subject.workload.cases.len();
        for pool in &self.pools {
            self.bench.control.check()?;
            let timing = timing::time(pool, self.bench.runs, &work)?;
            self.found.figures.push(Measurement {
                problem: subject.workload.kind,
                step,
                engine: subject.engine,
                threads: pool.current_num_threads(),
                cases,
                bytes: subject.bytes,
                median: timing.median,
                spread: timing.spread,
            });
            self.stage.advance(cases as u64 * timing.repeats, 1);
        }
        Ok(())
    }

    fn compare_with_fast_engine(&mut self, sample: &Workload, answers: &[Answer]) {
        let fast = self.bench.solver(Engine::Fast);
        for (case, answer) in sample.cases.iter().zip(answers) {
            self.found.compared_cases += 1;
            if fast.solve(case).is_ok_and(|found| found.answer() != answer) {
                self.found.differing_cases += 1;
            }
        }
    }
}
