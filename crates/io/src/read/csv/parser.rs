//! From the rows of a slab to entries.

use std::ops::Range;

use ladderpipe_core::Problem;

use super::header::CsvHeader;
use super::quoting::{CellSpan, next_cell};
use super::slab::Slab;
use crate::fault::{Fault, FaultKind};
use crate::read::batch::Batch;
use crate::read::options::ReadOptions;
use crate::read::stored::{self, DecimalMark, Stored};
use crate::read::table::{Column, Header, TableName, problem_called};
use crate::read::text::{self, Lines, count_lines, is_blank, quick};
use crate::wording::quoted;

/// How to read the rows of one CSV.
pub(crate) struct RowParser {
    name: TableName,
    header: Header,
    separator: u8,
    input: usize,
    id: Option<usize>,
    problem: Option<usize>,
    expected: Option<usize>,
}

/// The cells of a row that matter.
#[derive(Default)]
struct RowSpans {
    input: CellSpan,
    id: CellSpan,
    problem: CellSpan,
    expected: CellSpan,
    /// The first one past the header's that is not empty.
    spare: Option<CellSpan>,
}

/// Counts lines only when a fault needs one, and from where the last count ended.
struct LineCounter<'a> {
    buffer: &'a [u8],
    counted_to: usize,
    line: u64,
}

impl LineCounter<'_> {
    fn line_at(&mut self, place: usize) -> u64 {
        if place >= self.counted_to {
            self.line += count_lines(&self.buffer[self.counted_to..place]);
        } else {
            self.line -= count_lines(&self.buffer[place..self.counted_to]);
        }
        self.counted_to = place;
        self.line
    }
}

impl RowParser {
    pub(super) fn new(header: CsvHeader, input: usize, name: TableName) -> Self {
        Self {
            name,
            separator: header.separator,
            input,
            id: header.columns.place(Column::Id),
            problem: header.columns.place(Column::Problem),
            expected: header.columns.place(Column::Expected),
            header: header.columns,
        }
    }

    /// Adds an entry to `batch` for each row of `slab`, until the batch is full.
    pub(crate) fn parse(&self, slab: &mut Slab, options: &ReadOptions, batch: &mut Batch) {
        let buffer = &slab.buffer[..];
        let mut lines = LineCounter { buffer, counted_to: quick::MARGIN, line: slab.first_line };
        while let Some(row) = slab.rows.get(slab.parsed) {
            if batch.is_full() {
                return;
            }
            slab.parsed += 1;
            let cells = self.split(buffer, row);
            self.add_id(&cells, buffer, slab.rows_before + slab.parsed as u64, batch);
            self.end_entry(&cells, buffer, options, batch, &mut lines);
        }
        if let Some(broken) = &slab.broken {
            slab.parsed += 1;
            let cells = self.split(buffer, &broken.start);
            self.add_id(&cells, buffer, slab.rows_before + slab.parsed as u64, batch);
            batch.end_with_fault(broken.fault.clone().in_file(&self.name.file));
        }
    }

    #[inline(always)]
    fn split(&self, buffer: &[u8], row: &Range<u32>) -> RowSpans {
        let buffer = &buffer[..row.end as usize];
        let mut start = row.start as usize;
        // A row that is cut short has an empty input, whose fault is on the row's own line.
        let input = CellSpan { range: start..start, is_quoted: false };
        let mut cells = RowSpans { input, ..RowSpans::default() };
        for column in 0.. {
            let (cell, end) = next_cell(buffer, start, self.separator);
            if column == self.input {
                cells.input = cell;
            } else if Some(column) == self.id {
                cells.id = cell;
            } else if Some(column) == self.expected {
                cells.expected = cell;
            } else if Some(column) == self.problem {
                cells.problem = cell;
            } else if column >= self.header.width() && !is_blank(cell.bytes(buffer)) {
                cells.spare.get_or_insert(cell);
            }
            if end == buffer.len() {
                break;
            }
            start = end + 1;
        }
        cells
    }

    #[inline(always)]
    fn add_id(&self, cells: &RowSpans, buffer: &[u8], number: u64, batch: &mut Batch) {
        if !self.name.id_prefix.is_empty() {
            batch.extend_id(&self.name.id_prefix);
        }
        // Most ids are short and plain, with nothing to trim or unquote.
        if let Some(bytes) = buffer[cells.id.range.start..].first_chunk()
            && let length @ 1..=16 = cells.id.range.len()
            && is_plain(bytes, length)
        {
            return batch.extend_short_id(bytes, length);
        }
        let cell = self.id.map(|_| cells.id.text(buffer));
        TableName::spell_id(cell.as_deref(), number, |piece| batch.extend_id(piece));
    }

    #[inline(always)]
    fn end_entry(
        &self,
        cells: &RowSpans,
        buffer: &[u8],
        options: &ReadOptions,
        batch: &mut Batch,
        lines: &mut LineCounter<'_>,
    ) {
        let problem = match self.problem_of(cells, buffer) {
            Ok(problem) => problem,
            Err(fault) => return batch.end_with_fault(self.place(fault, &cells.input, lines)),
        };
        let mut stored = Stored::Missing;
        if !cells.expected.range.is_empty() && options.wants_stored() {
            stored =
                stored::parse(cells.expected.bytes(buffer), DecimalMark::beside(self.separator))
                    .placed(|fault| self.place(fault, &cells.expected, lines));
        }
        let is_added = !options.keep_inputs
            && quick::parse(buffer, cells.input.range.clone(), batch.cases_mut());
        if !is_added && let Err(fault) = add_case_plainly(&cells.input, options, batch, lines) {
            if self.is_heading(&cells.input.text(buffer), Column::Input) {
                return batch.forget_id();
            }
            return batch.end_with_fault(fault.in_file(&self.name.file));
        }
        batch.end_with_case(problem, stored, options, |fault| {
            self.place(fault, &cells.input, lines)
        });
    }

    /// The row's problem, if it names one. It fails if the row has a cell too many.
    #[inline(always)]
    fn problem_of(&self, cells: &RowSpans, buffer: &[u8]) -> Result<Option<Problem>, Fault> {
        if let Some(spare) = &cells.spare {
            let width = self.header.width();
            let spare = quoted(spare.bytes(buffer));
            let cause = format!("the row has more cells than the header's {width}: {spare}");
            let hint = "put quotes around a cell that holds the separator";
            return Err(Fault::new(FaultKind::BadTable, cause).hint(hint));
        }
        if cells.problem.range.is_empty() {
            return Ok(None);
        }
        let name = cells.problem.text(buffer);
        match problem_called(&name, DecimalMark::beside(self.separator)) {
            Err(_) if self.is_heading(&name, Column::Problem) => Ok(None),
            problem => problem,
        }
    }

    /// Tables joined with `cat` repeat their header.
    fn is_heading(&self, cell: &str, column: Column) -> bool {
        self.header.heading(column) == Some(cell.trim())
    }

    fn place(&self, fault: Fault, cell: &CellSpan, lines: &mut LineCounter<'_>) -> Fault {
        fault.on_line(lines.line_at(cell.range.start)).in_file(&self.name.file)
    }
}

fn add_case_plainly(
    input: &CellSpan,
    options: &ReadOptions,
    batch: &mut Batch,
    lines: &mut LineCounter<'_>,
) -> Result<(), Fault> {
    let text = text::cell_text(input.bytes(lines.buffer));
    let case = match text::single_case(&text, 0) {
        Ok(case) => case,
        // The true line is worked out only for a cell that has turned out to be faulty.
        Err(_) => text::single_case(&text, lines.line_at(input.range.start))?,
    };
    batch.add_case(case, Lines::new(&text, 0), options);
    Ok(())
}

/// Whether the first `length` bytes, 1 to 16, are all ASCII above the space and the quotes.
#[inline]
fn is_plain(bytes: &[u8; 16], length: usize) -> bool {
    const EACH_BYTE: u128 = u128::MAX / 0xFF;
    let word = u128::from_le_bytes(*bytes);
    // Subtracting sets the top bit of a byte that is too low; it is set in one that is too high.
    let others = (word.wrapping_sub(EACH_BYTE * u128::from(b'(')) | word) & (EACH_BYTE * 0x80);
    others.trailing_zeros() as usize >= 8 * length
}
