//! What became of one case.

use ladderpipe_core::{Answer, Kind, Rung, Solution};
use ladderpipe_io::report::{Cell, Row, RowBuffer};
use ladderpipe_io::{Entry, Fault, Verdict};
use serde::Serialize;

use super::decide_verdict::TIMED_OUT;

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
    pub(super) entry: &'a Entry<'a>,
    pub(super) solution: Option<&'a Solution>,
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
        let fault = self.fault.map(Fault::to_string);
        let detail = match &fault {
            Some(fault) => Cell::Text(fault),
            None if self.verdict == Verdict::TimeLimit => Cell::Word(TIMED_OUT),
            None => Cell::Word(""),
        };
        let cells = [
            Cell::Text(self.entry.id),
            Cell::Word(self.entry.kind().map_or("", Kind::name)),
            Cell::answer(self.solution.map(Solution::answer)),
            Cell::answer(self.entry.stored.answer()),
            Cell::Word(self.verdict.word()),
            detail,
            Cell::Rungs(self.witness()),
        ];
        // A case that timed out would do so again if it were drawn.
        let case = self.entry.case.ok().filter(|_| self.solution.is_some());
        let row = Row { cells: &cells[..columns], status: self.verdict.into(), case };
        for buffer in buffers {
            buffer.add(&row);
        }
    }

    #[inline]
    fn witness(&self) -> &[Rung] {
        self.solution.map_or(&[], Solution::witness)
    }
}
