//! From the rows of a CSV to entries.

use std::ops::Range;

use ladderpipe_core::Problem;
use memchr::{memchr2, memrchr2};

use super::quoting::{CellSpan, next_cell};
use super::rows::{Cells, Damage, Row, Rows};
use super::table::CsvTable;
use crate::fault::{Fault, FaultKind};
use crate::read::batch::Batch;
use crate::read::limits::{MIB, ROW_BYTES, too_large};
use crate::read::stored::{self, DecimalMark, Stored};
use crate::read::table::{Column, TableName, problem_called};
use crate::read::text::quick::QuickParser;
use crate::read::text::{self, LineCounter, Lines, is_blank};
use crate::wording::quoted;

/// Makes entries of the rows in one text.
pub(super) struct EntryMaker<'a> {
    pub(super) table: &'a CsvTable,
    pub(super) lines: LineCounter<'a>,
    pub(super) batch: &'a mut Batch,
}

impl EntryMaker<'_> {
    /// Adds an entry for each row, until the batch is full.
    pub(super) fn add_all(&mut self, rows: &mut Rows, parser: &mut QuickParser) {
        while !self.batch.is_full()
            && let Some(row) = rows.waiting.queue.pop_front()
        {
            let number = rows.waiting.number_of_taken();
            match row {
                Row::Parsed(ref cells) => {
                    self.add_id(cells.get(Column::Id), number);
                    match self.problem_of(cells) {
                        Ok(problem) => {
                            rows.cases.take_into(self.batch.cases_mut());
                            self.end_with_case(cells, problem);
                        }
                        Err(fault) => {
                            rows.cases.take_into(&mut Vec::new());
                            self.end_with_fault(fault, cells.get(Column::Input));
                        }
                    }
                }
                Row::Whole(row) => self.add_whole(row, number, parser),
                Row::Broken { start, damage } => {
                    let (cells, _) = self.split(start.clone());
                    self.add_id(cells.get(Column::Id), number);
                    let fault = self.fault_of(damage, start.end);
                    self.batch.end_with_fault(fault.in_file(&self.table.name.file));
                }
            }
        }
    }

    fn add_whole(&mut self, row: Range<usize>, number: u64, parser: &mut QuickParser) {
        let text = self.lines.text;
        let (cells, spare) = self.split(row);
        let cells = &cells;
        self.add_id(cells.get(Column::Id), number);
        let problem = match spare {
            Some(spare) => Err(self.one_cell_too_many(spare)),
            None => self.problem_of(cells),
        };
        let problem = match problem {
            Ok(problem) => problem,
            Err(fault) => return self.end_with_fault(fault, cells.get(Column::Input)),
        };
        if parser.parse_cell(cells.get(Column::Input).bytes(text), self.batch.cases_mut()) {
            return self.end_with_case(cells, problem);
        }
        match self.add_case_plainly(cells.get(Column::Input)) {
            Ok(()) => self.end_with_case(cells, problem),
            Err(_) if self.is_heading(&cells.get(Column::Input).text(text), Column::Input) => {
                self.batch.forget_id();
            }
            Err(fault) => self.batch.end_with_fault(fault.in_file(&self.table.name.file)),
        }
    }

    /// The cells of a row, and the first one past the header's that is not empty.
    fn split(&self, row: Range<usize>) -> (Cells, Option<CellSpan>) {
        let text = &self.lines.text[..row.end];
        let mut start = row.start;
        // A row that is cut short has an empty input, whose fault is on the row's own line.
        let mut cells = Cells::default();
        cells.set(Some(Column::Input), CellSpan::bare(start..start));
        let mut spare = None;
        let mut columns = self.table.columns.iter();
        while start <= text.len() {
            let (cell, end) = next_cell(text, start, self.table.separator);
            match columns.next() {
                Some(&column) => cells.set(column, cell),
                None if is_blank(cell.bytes(text)) => {}
                None => spare = spare.or(Some(cell)),
            }
            start = end + 1;
        }
        (cells, spare)
    }

    #[inline(always)]
    fn add_id(&mut self, id: CellSpan, number: u64) {
        let text = self.lines.text;
        if !self.table.name.id_prefix.is_empty() {
            self.batch.extend_id(&self.table.name.id_prefix);
        }
        let cell = self.table.has_ids.then(|| id.text(text));
        TableName::spell_id(cell.as_deref(), number, |piece| self.batch.extend_id(piece));
    }

    fn add_case_plainly(&mut self, input: CellSpan) -> Result<(), Fault> {
        let text = text::cell_text(input.bytes(self.lines.text));
        let case = match text::single_case(&text, 0) {
            Ok(case) => case,
            // The true line is worked out only for a cell that has turned out to be faulty.
            Err(_) => text::single_case(&text, self.lines.line_at(input.range().start))?,
        };
        self.batch.add_case(case, Lines::new(&text, 0), &self.table.context.options);
        Ok(())
    }

    /// Ends the entry with the case last added.
    #[inline(always)]
    fn end_with_case(&mut self, cells: &Cells, problem: Option<Problem>) {
        let Self { table, lines, batch } = self;
        let options = &table.context.options;
        let input = cells.get(Column::Input);
        let expected = cells.get(Column::Expected);
        if expected.is_empty() || !options.wants_stored() {
            let place = |fault| in_cell(fault, input, table, lines);
            return batch.end_with_case(problem, Stored::Missing, options, place);
        }
        let stored =
            stored::parse(expected.bytes(lines.text), DecimalMark::beside(table.separator))
                .placed(|fault| in_cell(fault, expected, table, lines));
        batch.end_with_case(problem, stored, options, |fault| in_cell(fault, input, table, lines));
    }

    fn end_with_fault(&mut self, fault: Fault, cell: CellSpan) {
        self.batch.end_with_fault(in_cell(fault, cell, self.table, &mut self.lines));
    }

    /// The row's problem, if it names one.
    #[inline(always)]
    fn problem_of(&self, cells: &Cells) -> Result<Option<Problem>, Fault> {
        if cells.get(Column::Problem).is_empty() {
            return Ok(None);
        }
        let name = cells.get(Column::Problem).text(self.lines.text);
        match problem_called(&name, DecimalMark::beside(self.table.separator)) {
            Err(_) if self.is_heading(&name, Column::Problem) => Ok(None),
            problem => problem,
        }
    }

    /// Tables joined with `cat` repeat their header.
    fn is_heading(&self, cell: &str, column: Column) -> bool {
        self.table.header.heading(column) == Some(cell.trim())
    }

    fn one_cell_too_many(&self, spare: CellSpan) -> Fault {
        let width = self.table.header.width();
        let spare = quoted(spare.bytes(self.lines.text));
        let cause = format!("the row has more cells than the header's {width}: {spare}");
        let hint = "put quotes around a cell that holds the separator";
        Fault::new(FaultKind::BadTable, cause).hint(hint)
    }

    /// The fault of a row that breaks at this place.
    fn fault_of(&mut self, damage: Damage, place: usize) -> Fault {
        let within = match damage {
            Damage::Unread(fault) => return fault,
            Damage::TooLong => {
                return too_large("a row", ROW_BYTES).on_line(self.lines.line_at(place));
            }
            Damage::OpenQuote => String::new(),
            Damage::FarQuote => {
                format!(" within the size limit of {} MiB for a row", ROW_BYTES / MIB)
            }
        };
        let text = self.lines.text;
        let line = self.lines.line_at(place);
        let start = memrchr2(b'\n', b'\r', &text[..place]).map_or(0, |end| end + 1);
        let end = memchr2(b'\n', b'\r', &text[place..]).map_or(text.len(), |end| place + end);
        let cause = format!("the quote opened on line {line} never closes{within}");
        Fault::new(FaultKind::BadTable, cause)
            .on_line(line)
            .showing(&text[start..end], place - start..place - start + 1)
            .hint("end the cell with a quote")
    }
}

fn in_cell(fault: Fault, cell: CellSpan, table: &CsvTable, lines: &mut LineCounter<'_>) -> Fault {
    fault.on_line(lines.line_at(cell.range().start)).in_file(&table.name.file)
}
