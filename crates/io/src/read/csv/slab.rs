//! Whole rows of a CSV, in a buffer that is used again and again.

use std::ops::Range;

use crate::fault::Fault;

#[derive(Default)]
pub(crate) struct Slab {
    /// The rows, with the vector parser's margin before and after them.
    pub(super) buffer: Vec<u8>,
    /// The places in the buffer of the rows that are not empty.
    pub(super) rows: Vec<Range<u32>>,
    /// A row that comes after those.
    pub(super) broken: Option<BrokenRow>,
    pub(super) first_line: u64,
    /// The number of rows before these.
    pub(super) rows_before: u64,
    /// The bytes of the file that it stands for.
    pub(super) bytes: usize,
    /// The rows that have been parsed, the broken one included.
    pub(super) parsed: usize,
    /// Room for the vector code to note row ends in.
    pub(super) row_ends: Vec<u32>,
}

/// A row whose end could not be found.
pub(super) struct BrokenRow {
    /// The cells before the trouble, which may hold its id.
    pub(super) start: Range<u32>,
    pub(super) fault: Fault,
}

impl Slab {
    pub(crate) fn bytes(&self) -> usize {
        self.bytes
    }

    pub(crate) fn has_rows_left(&self) -> bool {
        self.parsed < self.row_count()
    }

    pub(super) fn row_count(&self) -> usize {
        self.rows.len() + usize::from(self.broken.is_some())
    }
}
