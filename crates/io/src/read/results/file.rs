//! Telling which format a result table is in.

use std::path::Path;

use super::drawn::{self, Style};
use super::row::{RESULTS, RecordedRow};
use crate::fault::{Fault, FaultKind};
use crate::read::bytes::Opened;
use crate::read::layout::is_table_of_cases;
use crate::read::source::SourceFile;
use crate::read::tables::{self, JsonObject, Schema, TableFile, Visit};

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
    let table = match TableFile::open(file)? {
        TableFile::Text(opened) if !tables::is_json(&file.path, &opened.head) => {
            if is_our_junit(&opened.head) {
                return read_rows_in_comments(file, opened, schema, visit);
            }
            let page = is_our_page(&opened.head).then_some(Style::Html);
            if let Some(style) = page.or_else(|| Style::of_text(&opened.head)) {
                return drawn::read_rows(file, opened, style, schema, visit);
            }
            TableFile::Text(opened)
        }
        table => table,
    };
    tables::for_each_row(file, table, schema, visit)
}

/// JUnit has no place for the answer of a case that passes, so each row is in a comment as well.
fn read_rows_in_comments(
    file: &SourceFile,
    opened: Opened,
    schema: Schema,
    visit: Visit<'_>,
) -> Result<(), Fault> {
    let mut object = JsonObject::new(schema.columns);
    let mut has_rows = false;
    let mut is_complete = false;
    tables::for_each_line(file, opened, &mut |line, text| {
        let text = text.trim();
        is_complete = text == "</testsuites>";
        let json = text.strip_prefix("<!--row ").and_then(|rest| rest.strip_suffix("-->"));
        has_rows |= json.is_some();
        json.map_or(Ok(()), |json| object.visit(json, line, schema, visit))
    })?;
    if !has_rows || !is_complete {
        let cause = "this JUnit report is cut short, or does not hold the answers";
        return Err(Fault::new(FaultKind::BadTable, cause).hint("compare a CSV of the run"));
    }
    Ok(())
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
