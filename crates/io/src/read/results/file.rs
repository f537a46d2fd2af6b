//! Telling which format a result table is in.

use std::path::Path;

use super::cells::{Schema, Visit};
use super::drawn::{self, Style};
use super::row::{RESULTS, RecordedRow};
use super::{csv, json, workbook};
use crate::fault::{Fault, FaultKind};
use crate::read::json::is_json;
use crate::read::layout::is_table_of_cases;
use crate::read::source::SourceFile;
use crate::read::workbook::is_workbook;

pub(super) fn for_each_row(path: &Path, schema: Schema, visit: Visit<'_>) -> Result<(), Fault> {
    read_rows(&file_at(path), schema, visit).map_err(|fault| fault.in_file(&path.to_string_lossy()))
}

/// Whether the file holds the results of an earlier run, and none of anybody's cases.
pub(crate) fn is_result_table(path: &Path) -> bool {
    let file = file_at(path);
    if file.head().is_ok_and(|head| is_our_page(&head) || is_our_junit(&head)) {
        return true;
    }
    if is_table_of_cases(&file) {
        return false;
    }
    let mut has_verdicts = None;
    let read = for_each_row(path, RESULTS, &mut |cells| {
        RecordedRow::read(cells, |row| {
            has_verdicts.get_or_insert(row.verdict.is_some());
        })
    });
    read.is_ok() && has_verdicts == Some(true)
}

fn file_at(path: &Path) -> SourceFile {
    SourceFile::named(path, path.to_string_lossy().into()).under_unpacked_name()
}

fn read_rows(file: &SourceFile, schema: Schema, visit: Visit<'_>) -> Result<(), Fault> {
    let opened = match file.open() {
        Err(fault) if fault.fault_kind() == FaultKind::WrongFormat && is_workbook(file) => {
            return workbook::read_rows(file, schema, visit);
        }
        opened => opened?,
    };
    let head = &opened.head;
    if is_json(&file.path, head) {
        json::read_rows(&file.path, opened, schema, visit)
    } else if is_our_junit(head) {
        json::read_rows_in_comments(opened, schema, visit)
    } else if is_our_page(head) {
        drawn::read_rows(opened, Style::Html, schema, visit)
    } else if let Some(style) = Style::of_text(head) {
        drawn::read_rows(opened, style, schema, visit)
    } else {
        csv::read_rows(opened, schema, visit)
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
