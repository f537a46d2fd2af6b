//! The cases that are measured on.

use std::sync::Arc;
use std::time::{Duration, Instant};

use ladderpipe_core::{Answer, Case, Kind, Problem, Solver, workload_case};
use ladderpipe_io::Reader;
use rayon::prelude::*;

use crate::control::Control;
use crate::error::Error;
use crate::problem::read_cases;

const OWN_CASES: u64 = 100_000;
const MOST_BYTES: usize = 64_000_000;
/// An engine is measured on as many cases as it solves in about this time.
const SAMPLE_TIME: Duration = Duration::from_millis(100);
/// A sample of a given size ends early after this time.
const SIZED_SAMPLE_TIME: Duration = Duration::from_secs(4);
/// A case that takes longer than this is left out of a sample.
const SAMPLE_TIMEOUT: Duration = Duration::from_secs(1);
/// A sample ends once it has left out this many cases.
const MOST_TIMEOUTS: usize = 3;
/// A sample is given more time while it has fewer cases than this.
const FEW_CASES: usize = 50;

/// Cases of one kind, each with its text.
pub(super) struct Workload {
    pub(super) kind: Kind,
    pub(super) cases: Vec<Case>,
    texts: Vec<String>,
}

/// A workload for each kind of case that a source has.
#[derive(Default)]
pub(super) struct Workloads {
    pub(super) by_kind: Vec<Workload>,
    pub(super) invalid_cases: u64,
}

impl Workloads {
    /// Full-size cases of our own making.
    pub(super) fn own(problem: Option<Problem>) -> Self {
        let cases = (0..OWN_CASES).into_par_iter().map(|index| workload_case(1, index));
        let wanted = cases.filter(|case| problem.is_none_or(|only| only.kind() == case.kind()));
        let with_texts: Vec<_> = wanted.map(|case| (case.to_scrambled_string(), case)).collect();
        let mut workloads = Self::default();
        for (text, case) in with_texts {
            workloads.add(case, text);
        }
        workloads
    }

    /// The first cases of a source.
    pub(super) fn read(reader: &mut Reader, control: &Control) -> Result<Self, Error> {
        let mut workloads = Self::default();
        for read in read_cases(reader, MOST_BYTES, control)? {
            match read.case {
                Ok(case) => workloads.add(case, read.input),
                Err(_) => workloads.invalid_cases += 1,
            }
        }
        Ok(workloads)
    }

    fn add(&mut self, case: Case, text: String) {
        let kind = case.kind();
        match self.by_kind.iter_mut().find(|workload| workload.kind == kind) {
            Some(workload) => workload.add(case, text),
            None => self.by_kind.push(Workload { kind, cases: vec![case], texts: vec![text] }),
        }
    }
}

impl Workload {
    fn add(&mut self, case: Case, text: String) {
        self.cases.push(case);
        self.texts.push(text);
    }

    pub(super) fn to_csv(&self) -> Arc<[u8]> {
        let mut csv = "id,input\n".to_owned();
        for (index, text) in self.texts.iter().enumerate() {
            csv += &format!("c{index},\"{}\"\n", text.trim_end());
        }
        csv.into_bytes().into()
    }

    /// The first cases, as many as `solver` answers in the time for a sample, and its answers.
    /// Given a `size` it takes that many, unless they need far longer.
    pub(super) fn sample(
        &self,
        solver: Solver,
        timeout: Duration,
        size: Option<usize>,
    ) -> (Self, Vec<Answer>) {
        let solver = solver.timeout(timeout.min(SAMPLE_TIMEOUT));
        let mut sample = Self { kind: self.kind, cases: Vec::new(), texts: Vec::new() };
        let mut answers = Vec::new();
        let mut spent = Duration::ZERO;
        let mut timeouts = 0;
        for (case, text) in self.cases.iter().zip(&self.texts) {
            let start = Instant::now();
            if let Ok(solution) = solver.solve(case) {
                spent += start.elapsed();
                sample.add(case.clone(), text.clone());
                answers.push(solution.answer().clone());
            } else {
                timeouts += 1;
            }
            let allowed = match size {
                Some(_) => SIZED_SAMPLE_TIME,
                // A slow engine's times vary a thousandfold, so it gets longer if it has seen few cases.
                None if answers.len() < FEW_CASES => 4 * SAMPLE_TIME,
                None => SAMPLE_TIME,
            };
            if spent > allowed || timeouts == MOST_TIMEOUTS || size == Some(answers.len()) {
                break;
            }
        }
        (sample, answers)
    }
}
