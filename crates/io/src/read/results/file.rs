//! Telling which format a result table is in.

use std::path::Path;

use super::drawn::{self, Style};
use super::row::ResultRow;
use super::{csv, json, workbook};
use crate::fault::{Fault, FaultKind};
use crate::read::json::is_json;
use crate::read::layout::is_table_of_cases;
use crate::read::source::SourceFile;
use crate::read::workbook::is_workbook;

/// The rows of the table at `path`, or of standard input for `-`. It may be in any format that has
/// ids, and packed with gzip.
///
/// It fails if the file cannot be read, is no result table, or has a row that cannot be trusted.
pub fn read_results(path: &Path) -> Result<Vec<ResultRow>, Fault> {
    let name = path.to_string_lossy();
    read_rows(&file_at(path)).map_err(|fault| fault.in_file(&name))
}

/// Whether the file holds the results of an earlier run, and none of anybody's cases.
pub(crate) fn is_result_table(path: &Path) -> bool {
    let file = file_at(path);
    if file.head().is_ok_and(|head| is_our_page(&head) || is_our_junit(&head)) {
        return true;
    }
    let has_verdicts = |rows: Vec<ResultRow>| rows.first().is_some_and(|row| row.verdict.is_some());
    !is_table_of_cases(&file) && read_rows(&file).is_ok_and(has_verdicts)
}

fn file_at(path: &Path) -> SourceFile {
    SourceFile::named(path, path.to_string_lossy().into()).under_unpacked_name()
}

fn read_rows(file: &SourceFile) -> Result<Vec<ResultRow>, Fault> {
    let opened = match file.open() {
        Err(fault) if fault.fault_kind() == FaultKind::WrongFormat && is_workbook(file) => {
            return workbook::read_rows(file);
        }
        opened => opened?,
    };
    let head = &opened.head;
    if is_json(&file.path, head) {
        json::read_rows(&file.path, opened)
    } else if is_our_junit(head) {
        json::read_rows_in_comments(opened)
    } else if is_our_page(head) {
        drawn::read_rows(opened, Style::Html)
    } else if let Some(style) = Style::of_text(head) {
        drawn::read_rows(opened, style)
    } else {
        csv::read_rows(opened)
    }
}

fn is_our_page(head: &[u8]) -> bool {
    head.starts_with(b"<!DOCTYPE html>") && contains(head, b"<title>ladderpipe ")
}

fn is_our_junit(head: &[u8]) -> bool {
    head.starts_with(b"<?xml") && contains(head, b"<testsuites name=\"ladderpipe ")
}

fn contains(head: &[u8], part: &[u8]) -> bool {
    memchr::memmem::find(head, part).is_some()
}
