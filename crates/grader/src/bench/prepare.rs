//! From cases to the jobs that are timed.

use std::time::Duration;

use ladderpipe_core::{Answer, Cap, Engine, Solver};

use super::baseline::Baseline;
use super::job::Job;
use super::measurement::Step;
use super::measurements::Measurements;
use super::steps;
use super::workload::Workload;
use crate::grade::{Grader, Task};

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
                let kind = workload.kind;
                found.warnings.push(format!(
                    "`{engine}` solved none of the first {kind} cases within a second, so it is \
                     not measured on them"
                ));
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
            job(Step::Solve, Box::new(move || steps::solve(&sample.cases, solver))),
            job(Step::EndToEnd, Box::new(move || steps::end_to_end(&csv, &grader))),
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
        work: Box::new(move || steps::parse(&csv)),
    }
}
