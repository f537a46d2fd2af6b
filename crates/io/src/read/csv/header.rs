//! Finding the header of a CSV, under any titles, and the separator that goes with it.

use std::io::Read;

use crate::read::table::{Column, Header, MOST_TITLES};
use crate::read::text::count_lines;

/// A header, and where it stands in its file.
pub(crate) struct CsvHeader {
    pub(crate) columns: Header,
    pub(crate) separator: u8,
    pub(crate) line: u64,
    /// The place in the text just after the header's line.
    pub(crate) end: usize,
}

impl CsvHeader {
    /// The row, under any separator, that best names the `wanted` columns, the first of them above
    /// all. `None` only if there is no row. Of equally good separators it takes `usual`.
    pub(crate) fn find(head: &[u8], wanted: &'static [Column], usual: u8) -> Option<Self> {
        let mut best: Option<Self> = None;
        for separator in [usual, b',', b';', b'\t', b'|'] {
            for row in first_rows(head, separator) {
                let columns = Header::new(row.cells.iter().map(String::from_utf8_lossy), wanted);
                if best.as_ref().is_none_or(|best| columns.merit() > best.columns.merit()) {
                    best = Some(Self { columns, separator, line: 0, end: row.end });
                }
            }
        }
        let mut header = best?;
        // The reader stops between the two bytes of a CRLF.
        if head[..header.end].ends_with(b"\r") && head[header.end..].starts_with(b"\n") {
            header.end += 1;
        }
        header.line = 1 + count_lines(head[..header.end].trim_ascii_end());
        Some(header)
    }
}

/// Every row as it stands, whatever its length.
pub(crate) fn records<R: Read>(text: R, separator: u8) -> csv::Reader<R> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(separator).from_reader(text)
}

/// A row near the start of a file.
pub(super) struct EarlyRow {
    pub(super) cells: csv::ByteRecord,
    /// The place in the text just after it.
    end: usize,
}

/// The first rows that are not empty.
pub(super) fn first_rows(head: &[u8], separator: u8) -> impl Iterator<Item = EarlyRow> {
    let mut reader = records(head, separator);
    let rows = std::iter::from_fn(move || {
        let mut cells = csv::ByteRecord::new();
        let has_row = reader.read_byte_record(&mut cells).unwrap_or(false);
        has_row.then(|| EarlyRow { cells, end: reader.position().byte() as usize })
    });
    rows.filter(|row| !row.cells.as_slice().is_empty()).take(MOST_TITLES)
}
