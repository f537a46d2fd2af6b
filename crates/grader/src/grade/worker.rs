//! What each thread does with a chunk: parse it, solve it, and give each case its row.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use ladderpipe_core::{Solution, Solver, TimedOut};
use ladderpipe_io::{Batch, Chunk};

use super::answer_writer::{SolvedPart, answers_in, write_answers};
use super::decide_verdict::decide_verdict;
use super::row::CaseRow;
use super::task::Task;
use super::totals::Totals;
use crate::control::RunningStage;

pub(super) struct Worker<'a> {
    pub(super) task: Task,
    pub(super) solver: Solver,
    pub(super) stage: RunningStage<'a>,
}

/// The buffers that a thread uses again for each chunk.
#[derive(Default)]
pub(super) struct Scratch {
    batch: Batch,
    /// One for each case of the batch.
    results: Vec<Result<Solution, TimedOut>>,
}

impl Worker<'_> {
    /// Gives `record` the row of each entry, in order, and counts it in `totals`. Answers that
    /// are only a part of their file go to `unwritten`.
    pub(super) fn work(
        &self,
        chunk: &mut Chunk,
        scratch: &mut Scratch,
        totals: &mut Totals,
        unwritten: &mut Vec<SolvedPart>,
        mut record: impl FnMut(&CaseRow<'_>),
    ) {
        // Progress counts bytes, since only their total is known, and each case has an equal share.
        let bytes_left = AtomicU64::new(chunk.bytes());
        while chunk.parse(&mut scratch.batch) {
            let cases = scratch.batch.cases();
            let share = bytes_left.load(Relaxed) / cases.len().max(1) as u64;
            self.solver.solve_all(cases, &mut scratch.results, |solved| {
                let bytes = solved as u64 * share;
                bytes_left.fetch_sub(bytes, Relaxed);
                self.stage.advance(solved as u64, bytes);
            });
            let mut results = scratch.results.iter();
            for entry in scratch.batch.entries() {
                let result = if entry.case.is_ok() { results.next() } else { None };
                let solution = result.and_then(|result| result.as_ref().ok());
                let (verdict, fault) = decide_verdict(self.task, &entry, solution);
                let row = CaseRow { entry: &entry, solution, verdict, fault };
                record(&row);
                totals.count(&row);
            }
            if let Task::WriteAnswers { force } = self.task {
                let Scratch { batch, results } = scratch;
                for (cases, file) in batch.answer_files() {
                    if let Some(answers) = answers_in(&results[cases.clone()]) {
                        write_answers(file, &answers, force, totals);
                    }
                }
                let parts = batch.answer_parts().iter();
                unwritten.extend(parts.map(|part| SolvedPart::new(part, results)));
            }
        }
        self.stage.advance(0, bytes_left.into_inner());
    }
}
