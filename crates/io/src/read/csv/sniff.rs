//! Whether a file is a CSV of cases.

use super::header::{CsvHeader, first_rows};
use crate::read::source::path::extension;
use crate::read::table::Column;
use crate::read::text;

/// What a file's start says about its being a table of cases.
pub(crate) enum Sniff {
    Cases(CsvHeader),
    /// It is named as a table, but has no input column.
    OtherTable(Option<CsvHeader>),
    NotATable,
}

pub(crate) fn is_named_as_table(path: &str) -> bool {
    matches!(&*extension(path), "csv" | "tsv")
}

pub(crate) fn sniff(path: &str, head: &[u8]) -> Sniff {
    let is_named = is_named_as_table(path);
    // Most text files are digits alone, and setting up a CSV reader costs more than solving them.
    if !is_named && head.iter().all(|&byte| byte <= b'9') {
        return Sniff::NotATable;
    }
    let usual_separator = if extension(path) == "tsv" { b'\t' } else { b',' };
    match CsvHeader::find(head, Column::OF_CASES, usual_separator) {
        Some(header) if is_named && header.columns.has(Column::Input) => Sniff::Cases(header),
        header if is_named => Sniff::OtherTable(header),
        Some(header) if is_convincing(&header, head) => Sniff::Cases(header),
        _ => Sniff::NotATable,
    }
}

/// Whether a header in a text file is more than a label with a separator in it, as `Case 1, input`.
fn is_convincing(header: &CsvHeader, head: &[u8]) -> bool {
    let Some(input) = header.columns.place(Column::Input) else { return false };
    if header.columns.known_columns() >= 2 {
        return true;
    }
    let mut rows = first_rows(&head[header.end..], header.separator);
    header.columns.headings().count() >= 2
        && rows.any(|row| row.cells.get(input).is_some_and(text::looks_like_cases))
}

/// Whether some cell near the start holds a case.
pub(crate) fn holds_a_case(head: &[u8], separator: u8) -> bool {
    let is_case = |cell: &[u8]| text::single_case(cell, 1).is_ok();
    first_rows(head, separator).any(|row| row.cells.iter().any(is_case))
}
