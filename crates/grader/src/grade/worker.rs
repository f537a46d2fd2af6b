//! What each thread does with a chunk: parse it, solve it, and give each case its row.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use ladderpipe_core::{Answer, Kind, Rung, Solution, Solver, TimedOut};
use ladderpipe_io::report::{Cell, Row, RowBuffer, Sentence};
use ladderpipe_io::{Batch, Chunk, Entry, Fault, Message, Verdict};
use serde::Serialize;

use super::answer_writer::{SolvedPart, answers_in, write_answers};
use super::{Task, Totals};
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

/// The verdict, and any fault behind it. A sound case has no `solution` if the search timed out.
#[inline]
fn decide_verdict<'a>(
    task: Task,
    entry: &Entry<'a>,
    solution: Option<&Solution>,
) -> (Verdict, Option<&'a Fault>) {
    if let Err(fault) = entry.case {
        return (Verdict::Invalid, Some(fault));
    }
    match solution {
        None => (Verdict::TimeLimit, None),
        Some(solution) if task == Task::Grade => entry.stored.grade(solution.answer()),
        Some(_) => (Verdict::Solved, None),
    }
}

/// The last is there only if witnesses are asked for.
pub(super) const COLUMNS: &[&str] =
    &["id", "problem", "answer", "expected", "verdict", "detail", "witness"];

/// One case, solved or graded.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct GradedCase {
    /// Its name.
    pub id: String,
    /// What it is, or what a faulty one was taken to be.
    pub problem: Option<Kind>,
    /// The true answer, unless the case is faulty or the search timed out.
    pub answer: Option<Answer>,
    /// The stored answer.
    pub expected: Option<Answer>,
    /// What became of it.
    pub verdict: Verdict,
    /// What is wrong with the case or with its stored answer.
    pub fault: Option<Fault>,
    /// The rungs to add, if they were asked for.
    pub witness: Vec<Rung>,
}

/// The same, borrowed from a batch, so that a row on its way to a table allocates nothing.
pub(super) struct CaseRow<'a> {
    entry: &'a Entry<'a>,
    solution: Option<&'a Solution>,
    pub(super) verdict: Verdict,
    pub(super) fault: Option<&'a Fault>,
}

impl CaseRow<'_> {
    pub(super) fn to_graded_case(&self) -> GradedCase {
        GradedCase {
            id: self.entry.id.to_owned(),
            problem: self.entry.kind(),
            answer: self.solution.map(Solution::answer).cloned(),
            expected: self.entry.stored.answer().cloned(),
            verdict: self.verdict,
            fault: self.fault.cloned(),
            witness: self.witness().to_vec(),
        }
    }

    /// Adds it to the buffer of each table. They have the first so many of the [`COLUMNS`].
    #[inline(always)]
    pub(super) fn add_to(&self, buffers: &mut [RowBuffer], columns: usize) {
        let detail = match self.fault {
            Some(fault) => Some(Sentence::from(fault.message())),
            None if self.verdict == Verdict::TimeLimit => {
                Some(Message::new("solved-too-late").into())
            }
            None => None,
        };
        let cells = [
            Cell::Text(self.entry.id),
            Cell::Word(self.entry.kind().map_or("", Kind::name)),
            Cell::answer(self.solution.map(Solution::answer)),
            Cell::answer(self.entry.stored.answer()),
            Cell::Word(self.verdict.word()),
            detail.as_ref().map_or(Cell::Word(""), Cell::Sentence),
            Cell::Rungs(self.witness()),
        ];
        // A case that timed out would do so again if it were drawn.
        let case = self.entry.case.ok().filter(|_| self.solution.is_some());
        let row = Row { cells: &cells[..columns], status: self.verdict.into(), case };
        for buffer in buffers {
            buffer.add(&row);
        }
    }

    /// Its id, if it fails although it has a true answer to explain.
    #[inline]
    pub(super) fn id_to_explain(&self) -> Option<&str> {
        let has_passed = matches!(self.verdict, Verdict::Solved | Verdict::Accepted);
        (!has_passed && self.solution.is_some()).then_some(self.entry.id)
    }

    #[inline]
    fn witness(&self) -> &[Rung] {
        self.solution.map_or(&[], Solution::witness)
    }
}
