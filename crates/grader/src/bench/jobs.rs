//! The jobs of a bench: making them from cases, their work, and timing it.

use std::hint::black_box;
use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use ladderpipe_core::{Answer, Cap, Case, Engine, Kind, Solver};
use ladderpipe_io::report::Format;
use ladderpipe_io::{Answers, Batch, Chunk, Message, ReadOptions, Reader};
use rayon::ThreadPool;
use rayon::prelude::*;

use super::baseline::Baseline;
use super::measurements::{Measurement, Measurements, Step};
use super::workload::Workload;
use crate::control::{Control, Stage};
use crate::error::Error;
use crate::grade::{Grader, Task};
use crate::pipeline;

pub(super) struct Job {
    pub(super) problem: Kind,
    pub(super) step: Step,
    /// `None` for parsing.
    pub(super) engine: Option<Engine>,
    pub(super) cases: usize,
    /// The size of the cases as a CSV.
    pub(super) bytes: usize,
    /// Does the step once, on the current pool.
    work: Box<dyn Fn() -> Result<(), Error> + Send + Sync>,
}

/// How the cases are solved.
#[derive(Clone)]
pub(super) struct SolverSettings {
    pub(super) engines: Vec<Engine>,
    pub(super) cap: Cap,
    pub(super) timeout: Duration,
}

impl SolverSettings {
    /// The jobs of one problem, in the order of the table. What the samples show goes into `found`.
    pub(super) fn jobs(
        &self,
        workload: &Workload,
        baseline: Option<&Baseline>,
        found: &mut Measurements,
    ) -> Vec<Job> {
        let mut jobs = vec![parsing(workload)];
        for &engine in &self.engines {
            // Cases differ so much in cost that only figures from the same sample can be compared.
            let size = baseline.and_then(|baseline| baseline.sample_size(&jobs[0], engine));
            let (sample, answers) = workload.sample(self.solver(engine), self.timeout, size);
            if answers.is_empty() {
                let warning = Message::new("bench-engine-too-slow").with("engine", engine);
                found.warnings.push(warning.with("kind", workload.kind));
                continue;
            }
            if engine != Engine::Fast {
                self.compare_with_fast_engine(&sample, &answers, found);
            }
            jobs.extend(self.jobs_of_engine(sample, engine));
        }
        jobs
    }

    fn jobs_of_engine(&self, sample: Workload, engine: Engine) -> [Job; 2] {
        let csv = sample.to_csv();
        let bytes = csv.len();
        let problem = sample.kind;
        let cases = sample.cases.len();
        let job = |step, work| Job { problem, step, engine: Some(engine), cases, bytes, work };
        let solver = self.solver(engine);
        let grader = Grader::new(Task::Solve).engine(engine).cap(self.cap).timeout(self.timeout);
        [
            job(Step::Solve, Box::new(move || solve(&sample.cases, solver))),
            job(Step::EndToEnd, Box::new(move || end_to_end(&csv, &grader))),
        ]
    }

    fn compare_with_fast_engine(
        &self,
        sample: &Workload,
        answers: &[Answer],
        found: &mut Measurements,
    ) {
        let fast = self.solver(Engine::Fast);
        for (case, answer) in sample.cases.iter().zip(answers) {
            found.compared_cases += 1;
            if fast.solve(case).is_ok_and(|solution| solution.answer() != answer) {
                found.differing_cases += 1;
            }
        }
    }

    fn solver(&self, engine: Engine) -> Solver {
        Solver::new().engine(engine).cap(self.cap).timeout(self.timeout)
    }
}

fn parsing(workload: &Workload) -> Job {
    let csv = workload.to_csv();
    Job {
        problem: workload.kind,
        step: Step::Parse,
        engine: None,
        cases: workload.cases.len(),
        bytes: csv.len(),
        work: Box::new(move || parse(&csv)),
    }
}

/// About the number of full-size cases in a chunk.
const CASES_AT_A_TIME: usize = 1024;

fn reader(csv: &Arc<[u8]>) -> Reader {
    let mut options = ReadOptions::default();
    options.answers = Answers::Ignored;
    Reader::from_bytes("bench.csv", Arc::clone(csv), options)
}

fn parse(csv: &Arc<[u8]>) -> Result<(), Error> {
    let parse_all = |chunk: &mut Chunk, batch: &mut Batch, (): &mut ()| {
        while chunk.parse(black_box(batch)) {}
    };
    pipeline::run(&mut reader(csv), &Control::new(), parse_all, |()| Ok(()))
}

fn solve(cases: &[Case], solver: Solver) -> Result<(), Error> {
    cases.par_chunks(CASES_AT_A_TIME).for_each_init(Vec::new, |results, cases| {
        solver.solve_all(cases, black_box(results), |_| ());
    });
    Ok(())
}

fn end_to_end(csv: &Arc<[u8]>, grader: &Grader) -> Result<(), Error> {
    let table = Format::Csv.writer(grader.setup(), io::sink());
    grader.write(&mut reader(csv), &mut [table])?;
    Ok(())
}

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
///
/// A machine's speed drifts over seconds, so runs that follow one another agree better than they
/// should. The jobs therefore take turns: each has one run in every round, and its spread covers
/// the whole time of the bench.
pub(super) fn time_in_turns(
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
