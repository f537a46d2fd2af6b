//! What became of one case.

use ladderpipe_core::{Answer, Kind, Rung, Solution};
use ladderpipe_io::report::{Cell, Columns, Row};
use ladderpipe_io::{Entry, Fault, Verdict};
use serde::Serialize;

use super::decide_verdict::TIMED_OUT;

pub(super) const COLUMNS: Columns = &["id", "problem", "answer", "expected", "verdict", "detail"];
pub(super) const COLUMNS_WITH_WITNESS: Columns =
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

    /// Calls `add` with the row as a table of these columns has it.
    #[inline(always)]
    pub(super) fn as_table_row(&self, columns: Columns, add: impl FnOnce(&Row<'_>)) {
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
        add(&Row { cells: &cells[..columns.len()], status: self.verdict.into(), case });
    }

    #[inline]
    fn witness(&self) -> &[Rung] {
        self.solution.map_or(&[], Solution::witness)
    }
}
