//! A whole result table in little memory.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::file::for_each_result;
use super::row::ResultRow;
use crate::fault::Fault;
use crate::verdict::Verdict;

/// The rows of a result table, back to back. Each takes about 20 bytes besides its text.
#[derive(Default)]
pub struct PackedRows {
    bytes: Vec<u8>,
    /// Where each row starts among the bytes.
    starts: Vec<usize>,
}

/// A [`ResultRow`] that borrows its text.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct RowView<'a> {
    /// See [`ResultRow::line`].
    pub line: u64,
    /// See [`ResultRow::id`].
    pub id: &'a str,
    /// See [`ResultRow::exact_id`].
    pub exact_id: Option<&'a str>,
    /// See [`ResultRow::solution`].
    pub solution: &'a str,
    /// See [`ResultRow::answer`].
    pub answer: &'a str,
    /// The verdict's place in [`Verdict::ALL`].
    verdict: Option<usize>,
    /// See [`ResultRow::time_ms`].
    pub time_ms: Option<f64>,
}

impl PackedRows {
    /// Reads what [`read_results`](crate::read_results) does, and fails where that does.
    pub fn read(path: &Path) -> Result<Self, Fault> {
        let mut rows = Self::default();
        for_each_result(path, |row| rows.push(row.view()))?;
        Ok(rows)
    }

    fn push(&mut self, row: RowView<'_>) {
        self.starts.push(self.bytes.len());
        postcard::to_io(&row, &mut self.bytes).expect("writing to a vector cannot fail");
    }

    /// The number of rows.
    pub fn count(&self) -> usize {
        self.starts.len()
    }

    /// The row in this place, which must be less than the count.
    pub fn get(&self, place: usize) -> RowView<'_> {
        postcard::from_bytes(&self.bytes[self.starts[place]..]).expect("`push` wrote a row here")
    }
}

impl RowView<'_> {
    /// See [`ResultRow::verdict`].
    pub fn verdict(&self) -> Option<Verdict> {
        self.verdict.map(|place| Verdict::ALL[place])
    }

    /// The same row with text of its own.
    pub fn to_row(self) -> ResultRow {
        ResultRow {
            line: self.line,
            id: self.id.to_owned(),
            exact_id: self.exact_id.map(str::to_owned),
            solution: self.solution.to_owned(),
            answer: self.answer.to_owned(),
            verdict: self.verdict(),
            time_ms: self.time_ms,
        }
    }
}

impl ResultRow {
    /// The same row, borrowed.
    #[doc(hidden)]
    pub fn view(&self) -> RowView<'_> {
        RowView {
            line: self.line,
            id: &self.id,
            exact_id: self.exact_id.as_deref(),
            solution: &self.solution,
            answer: &self.answer,
            verdict: Verdict::ALL.iter().position(|&verdict| Some(verdict) == self.verdict),
            time_ms: self.time_ms,
        }
    }
}
