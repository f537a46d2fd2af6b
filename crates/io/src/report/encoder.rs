//! What each format implements, and the buffer in which its rows wait to be written.

use std::borrow::Cow;
use std::io::{self, Write};
use std::sync::Arc;

use super::row::{Cell, KeptRow, Row};
use super::summary::Summary;
use super::writer::Setup;
use crate::wording::visible;

/// How one format turns rows into bytes.
pub(super) trait Encoder: Send {
    /// Puts a row into a buffer. It is called on any thread and in any order, so it has no `self`.
    fn add(row: &Row<'_>, buffer: &mut RowBuffer)
    where
        Self: Sized;

    /// Whether it writes nothing but the answers, so that one may be of any length.
    fn has_only_answers(&self) -> bool {
        false
    }

    /// Writes what comes before the rows.
    fn begin(&mut self, _setup: &Setup, _out: &mut dyn Write) -> io::Result<()> {
        Ok(())
    }

    /// Writes the rows of a buffer. It is called in the order of the table.
    fn write(&mut self, buffer: &mut RowBuffer, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(&buffer.bytes)
    }

    /// Writes what comes after the rows.
    fn end(&mut self, _ending: Ending<'_>, _out: &mut dyn Write) -> io::Result<()> {
        Ok(())
    }
}

/// What is known once a table has all its rows.
pub(super) struct Ending<'a> {
    pub(super) setup: &'a Setup,
    pub(super) summary: &'a Summary,
    /// The rows that the format has [selected](RowBuffer::select).
    pub(super) selected: SelectedRows,
}

/// Rows of one table that are formatted but not yet written. Each thread fills one of its own.
///
/// It comes from [`TableWriter::buffer`](super::TableWriter::buffer), and is best used again.
#[derive(Clone)]
pub struct RowBuffer {
    pub(super) setup: Arc<Setup>,
    add: fn(&Row<'_>, &mut Self),
    /// For the formats that spell a row at once.
    pub(super) bytes: Vec<u8>,
    /// For the formats that can spell a row only after those before it.
    pub(super) kept: Vec<KeptRow>,
    /// For the formats that show some of the rows at the end.
    selected: SelectedRows,
    /// At least so many rows and failures of the table come before those in this buffer.
    before: RowCounts,
}

impl RowBuffer {
    pub(super) fn new(setup: Arc<Setup>, add: fn(&Row<'_>, &mut Self)) -> Self {
        Self {
            setup,
            add,
            bytes: Vec::new(),
            kept: Vec::new(),
            selected: SelectedRows::default(),
            before: RowCounts::default(),
        }
    }

    /// Another for the same table, with no rows.
    pub(super) fn emptied(&self) -> Self {
        Self::new(Arc::clone(&self.setup), self.add)
    }

    /// Formats the next row.
    #[inline]
    pub fn add(&mut self, row: &Row<'_>) {
        if self.setup.terminal { self.add_visibly(row) } else { (self.add)(row, self) }
    }

    /// Control characters must not reach a terminal, even in a format that keeps them.
    fn add_visibly(&mut self, row: &Row<'_>) {
        let texts: Vec<Option<Cow<'_, str>>> =
            row.cells.iter().map(|cell| cell.users_text().map(visible)).collect();
        let mut cells = row.cells.to_vec();
        for (cell, text) in cells.iter_mut().zip(&texts) {
            if let Some(Cow::Owned(text)) = text {
                *cell = Cell::Text(text);
            }
        }
        (self.add)(&Row { cells: &cells, ..*row }, self);
    }

    /// Counts the row, and keeps it for the end unless the rows before it have used up the quota.
    pub(super) fn select(&mut self, row: &Row<'_>, quota: Quota) {
        let is_failure = row.status.tone.is_failure();
        let counts = &mut self.selected.counts;
        let is_early = self.before.rows + counts.rows < quota.short_run;
        let is_early_failure =
            is_failure && self.before.failures + counts.failures < quota.failures;
        if is_early || is_early_failure {
            self.selected.kept.push(KeptRow::of(row));
        }
        counts.rows += 1;
        counts.failures += u64::from(is_failure);
    }

    /// Empties a buffer that has been written. Its selected rows join those of the whole table.
    pub(super) fn empty_into(&mut self, all: &mut SelectedRows) {
        self.bytes.clear();
        self.kept.clear();
        let selected = std::mem::take(&mut self.selected);
        all.kept.extend(selected.kept);
        all.counts.rows += selected.counts.rows;
        all.counts.failures += selected.counts.failures;
        self.before = all.counts;
    }
}

/// Which rows a format for a person shows.
#[derive(Clone, Copy)]
pub(super) struct Quota {
    /// A run of up to this many rows is shown whole.
    pub(super) short_run: u64,
    /// Of a longer one, this many failures are.
    pub(super) failures: u64,
    /// With no failure, this many of its first rows are.
    pub(super) passing_rows: u64,
}

impl Quota {
    pub(super) const EVERY_ROW: Self = Self { short_run: u64::MAX, failures: 0, passing_rows: 0 };
}

#[derive(Clone, Copy, Default)]
pub(super) struct RowCounts {
    pub(super) rows: u64,
    pub(super) failures: u64,
}

/// Some rows, and the counts of all from which they were chosen.
#[derive(Clone, Default)]
pub(super) struct SelectedRows {
    pub(super) kept: Vec<KeptRow>,
    pub(super) counts: RowCounts,
}

impl SelectedRows {
    /// Just the rows to show. A buffer may have kept more, not knowing of all the rows before it.
    pub(super) fn within(mut self, quota: Quota) -> Self {
        if self.counts.rows <= quota.short_run {
            return self;
        }
        if self.counts.failures == 0 {
            self.kept.truncate(quota.passing_rows as usize);
        } else {
            self.kept.retain(|row| row.status.tone.is_failure());
            self.kept.truncate(quota.failures as usize);
        }
        self
    }
}
