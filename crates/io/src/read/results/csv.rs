//! A result table in CSV or TSV.

use std::io::Read;

use csv::ByteRecord;

use super::cells::{Cells, Schema, Visit};
use crate::fault::{Fault, FaultKind};
use crate::formula::unguarded;
use crate::read::bytes::Opened;
use crate::read::csv::{CsvHeader, records};
use crate::read::limits::{ROW_BYTES, too_large};
use crate::read::stored::DecimalMark;
use crate::read::text::count_lines;

pub(super) fn read_rows(mut opened: Opened, schema: Schema, visit: Visit<'_>) -> Result<(), Fault> {
    let header = find_header(&opened.head, schema)?;
    let first_line = 1 + count_lines(&opened.head[..header.end]);
    opened.head.drain(..header.end);
    // Each row may take only so many bytes, lest an open quote swallow the file.
    let mut reader = records(opened.into_stream().take(ROW_BYTES as u64), header.separator);
    let mut record = ByteRecord::new();
    let mut line = first_line;
    while reader.read_byte_record(&mut record).map_err(|error| Fault::unreadable(error.into()))? {
        // The reader counts the blank lines that it skips, but no line that ends in a lone CR.
        let lines_before = record.position().map_or(0, |position| position.line() - 1);
        line = line.max(first_line + lines_before);
        if reader.get_ref().limit() == 0 {
            return Err(too_large("a row", ROW_BYTES).on_line(line));
        }
        reader.get_mut().set_limit(ROW_BYTES as u64);
        if !record.as_slice().trim_ascii().is_empty() {
            check_row(&record, &header, schema, line)?;
            visit(Cells {
                line,
                mark: DecimalMark::beside(header.separator),
                header: &header.columns,
                take_at: &mut |place| record.get(place).map(text_of),
            })?;
        }
        line += 1 + count_lines(record.as_slice());
    }
    Ok(())
}

fn find_header(head: &[u8], schema: Schema) -> Result<CsvHeader, Fault> {
    let Some(header) = CsvHeader::find(head, schema.columns, b',') else {
        return Err(Fault::new(FaultKind::BadTable, "the table is empty"));
    };
    (schema.check_header)(&header.columns).map_err(|fault| fault.on_line(header.line))?;
    Ok(header)
}

fn check_row(
    record: &ByteRecord,
    header: &CsvHeader,
    schema: Schema,
    line: u64,
) -> Result<(), Fault> {
    let fault = |cause: &str| Fault::new(FaultKind::BadTable, cause).on_line(line);
    if record.iter().any(|cell| holds_a_row(cell, header)) {
        return Err(fault(&format!("the quote opened on line {line} never closes")));
    }
    if schema.needed.iter().any(|&column| header.columns.place(column) >= Some(record.len())) {
        return Err(fault("the row is cut short, or a quote in it never closes"));
    }
    Ok(())
}

fn text_of(cell: &[u8]) -> String {
    let cell = String::from_utf8_lossy(cell);
    let is_guarded = cell.trim_ascii_start().starts_with('\'');
    unguarded(if is_guarded { cell.trim_ascii_start() } else { &cell }).to_owned()
}

/// Whether a later line of the cell is as wide as the table, and so is a row of its own.
fn holds_a_row(cell: &[u8], header: &CsvHeader) -> bool {
    let width = |line: &[u8]| line.split(|&byte| byte == header.separator).count();
    let mut later_lines = cell.split(|byte| matches!(byte, b'\n' | b'\r')).skip(1);
    later_lines.any(|line| width(line) >= header.columns.width())
}
