//! The cases to run, each with its clean input and its true answer.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use ladderpipe_core::{Answer, Case, Family, Kind, Problem, Sample, Solver, suite};
use ladderpipe_io::{Entry, Fault, Reader, Verdict};
use serde::Serialize;

use crate::grade::TIMED_OUT;
use crate::tally::FAULTS_KEPT;

/// A case that a program can be run on.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Runnable {
    /// The statement whose limits hold.
    pub problem: Problem,
    /// Where it comes from, if it is of our making.
    pub family: Option<Family>,
    /// The ladder or the grid.
    #[serde(skip)]
    pub case: Case,
    /// What the program is given.
    pub input: String,
    /// The true answer.
    pub expected: Answer,
}

impl Runnable {
    pub(crate) fn of_sample(sample: Sample) -> Self {
        let Sample { family, case, answer, .. } = sample;
        let input = case.to_scrambled_string();
        Self { problem: family.problem(), family: Some(family), case, input, expected: answer }
    }
}

/// A case that has a row for each solution.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TestCase {
    /// Its name.
    pub id: String,
    /// What it is, or what a faulty one was taken to be.
    pub kind: Option<Kind>,
    /// What to run, or why the case is `INVALID`.
    pub runnable: Result<Runnable, String>,
}

impl TestCase {
    pub(super) fn of_sample(id: String, sample: Sample) -> Self {
        Self { id, kind: Some(sample.case.kind()), runnable: Ok(Runnable::of_sample(sample)) }
    }
}

/// The cases that solutions are judged on.
#[derive(Clone, Debug, Default)]
pub struct Cases {
    pub(super) list: Vec<Arc<TestCase>>,
    first_faults: Vec<Fault>,
}

impl Cases {
    /// The built-in suite.
    pub fn suite(problem: Problem) -> Self {
        let test_case =
            |(index, sample): (u64, Sample)| TestCase::of_sample(sample.id(index), sample);
        Self::of((0..).zip(suite(problem)).map(test_case))
    }

    pub(crate) fn of(cases: impl Iterator<Item = TestCase>) -> Self {
        Self { list: cases.map(Arc::new).collect(), first_faults: Vec::new() }
    }

    /// The cases of a reader, each solved within `timeout`. One whose stored answer is wrong is
    /// `INVALID`. The rungs keep their order if the reader
    /// [keeps inputs](ladderpipe_io::ReadOptions::keep_inputs).
    ///
    /// `hints` are the problems that the solutions are thought to be for. They settle the limits of
    /// a case that names no problem, and a lone hint makes cases of the other kind `INVALID`.
    pub fn read(reader: &mut Reader, hints: &[Problem], timeout: Duration) -> Self {
        let solver = Solver::new().timeout(timeout);
        let mut cases = Self::default();
        let mut list = Vec::new();
        reader.for_each(|entry| {
            let runnable = cases.runnable(&entry, solver, hints);
            list.push(TestCase { id: entry.id.to_owned(), kind: entry.kind(), runnable });
            ControlFlow::Continue(())
        });
        if let &[problem] = hints {
            refuse_other_kinds(&mut list, problem);
        }
        cases.list = list.into_iter().map(Arc::new).collect();
        cases
    }

    /// The cases, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &TestCase> {
        self.list.iter().map(|case| &**case)
    }

    /// The first ten faults that reading has found.
    pub fn first_faults(&self) -> &[Fault] {
        &self.first_faults
    }

    /// The problem of the first case that can be run.
    pub(super) fn problem(&self) -> Option<Problem> {
        self.iter().find_map(|case| case.runnable.as_ref().ok()).map(|runnable| runnable.problem)
    }

    fn runnable(
        &mut self,
        entry: &Entry<'_>,
        solver: Solver,
        hints: &[Problem],
    ) -> Result<Runnable, String> {
        let case = entry.case.map_err(|fault| self.note(fault))?;
        let solution = solver.solve(case).map_err(|_| TIMED_OUT)?;
        let expected = solution.answer().clone();
        let (verdict, fault) = entry.stored.grade(&expected);
        if let Some(fault) = fault {
            return Err(self.note(fault));
        }
        if verdict == Verdict::WrongAnswer
            && let Some(stored) = entry.stored.answer()
        {
            return Err(format!("the stored answer is {stored}, but the true one is {expected}"));
        }
        Ok(Runnable {
            problem: entry.problem.unwrap_or_else(|| likely_problem(case, hints)),
            family: None,
            case: case.clone(),
            input: entry.input.map_or_else(|| case.to_string(), str::to_owned),
            expected,
        })
    }

    /// Keeps the fault if it is among the first, and gives its text for the case's row.
    fn note(&mut self, fault: &Fault) -> String {
        if self.first_faults.len() < FAULTS_KEPT {
            self.first_faults.push(fault.clone());
        }
        fault.to_string()
    }
}

/// A hint of the case's kind, or else the tightest statement that allows it.
fn likely_problem(case: &Case, hints: &[Problem]) -> Problem {
    let hinted = hints.iter().find(|problem| problem.kind() == case.kind());
    let by_size = || Problem::ALL.iter().find(|problem| problem.check(case).is_ok());
    hinted.or_else(by_size).copied().unwrap_or(Problem::usual_for(case.kind()))
}

/// Mixed cases do not say which problem it is, so the solutions' names do.
fn refuse_other_kinds(cases: &mut [TestCase], problem: Problem) {
    if !cases.iter().any(|case| case.kind == Some(problem.kind())) {
        return;
    }
    for case in cases {
        if let Ok(runnable) = &case.runnable
            && let Err(error) = problem.check_kind(&runnable.case)
        {
            case.runnable = Err(error.to_string());
        }
    }
}
