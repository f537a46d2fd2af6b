//! Telling which format a result table is in, and reading those that no table of cases takes:
//! Markdown, a box, our page, and the comments of our JUnit XML.

use std::path::Path;

use ladderpipe_messages::Message;

use super::{RESULTS, place_of};
use crate::bytes::Opened;
use crate::fault::{Fault, FaultKind};
use crate::files::SourceFile;
use crate::tables;
use crate::tables::workbook::is_workbook;
use crate::tables::{Column, Header, JsonObject, Schema, TableFile, Visit};

pub(super) fn for_each_row(path: &Path, schema: Schema, visit: Visit<'_>) -> Result<(), Fault> {
    read_rows(&file_at(path), schema, visit).map_err(|fault| fault.in_file(&path.to_string_lossy()))
}

/// Whether it is meant as a result table, be its rows sound or not. Its header must have `id` and
/// `verdict`, or `id` and `answer` and no column that a comparison of tables would pass over.
///
/// A workbook or a report of ours is never a program's output, and so counts whatever its header.
pub(super) fn has_header_of_results(file: &SourceFile) -> bool {
    if is_workbook(file) || file.head().is_ok_and(|head| is_our_page(&head) || is_our_junit(&head))
    {
        return true;
    }
    let mut is_ours = None;
    let read = read_rows(file, RESULTS, &mut |cells| {
        let header = cells.header;
        let others = ["problem", "expected"].iter().filter_map(|name| place_of(name, header));
        let is_all_compared = header.known_columns() + others.count() == header.headings().count();
        is_ours = Some(header.has(Column::Verdict) || is_all_compared);
        // The first row is enough, and this fault is never shown.
        Err(Fault::new(FaultKind::BadTable, Message::default()))
    });
    is_ours.unwrap_or(read.is_ok())
}

pub(super) fn file_at(path: &Path) -> SourceFile {
    SourceFile::named(path, path.to_string_lossy().into()).under_unpacked_name()
}

pub(super) fn read_rows(file: &SourceFile, schema: Schema, visit: Visit<'_>) -> Result<(), Fault> {
    let table = match TableFile::open(file)? {
        TableFile::Text(opened) if !tables::is_json(&file.path, &opened.head) => {
            if is_our_junit(&opened.head) {
                return read_rows_in_comments(file, opened, schema, visit);
            }
            let page = is_our_page(&opened.head).then_some(DrawnStyle::Html);
            if let Some(style) = page.or_else(|| DrawnStyle::of_text(&opened.head)) {
                return read_drawn_rows(file, opened, style, schema, visit);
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
        let cause = Message::new("results-junit-incomplete");
        return Err(Fault::new(FaultKind::BadTable, cause).hint(Message::new("results-use-csv")));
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

/// How a table was drawn for a person. Its control characters are read as they are spelled out.
#[derive(Clone, Copy, PartialEq)]
enum DrawnStyle {
    Markdown,
    Boxed,
    Html,
}

impl DrawnStyle {
    /// The style of a text that has the rule below a Markdown header, or starts with a box.
    fn of_text(head: &[u8]) -> Option<Self> {
        let text = String::from_utf8_lossy(head);
        if text.trim_start().starts_with('┌') {
            Some(Self::Boxed)
        } else if text.lines().take(64).any(is_markdown_rule) {
            Some(Self::Markdown)
        } else {
            None
        }
    }

    /// The cells of a line that is a row or a header.
    fn cells(self, line: &str) -> Option<Vec<String>> {
        match self {
            Self::Markdown if is_markdown_rule(line) => None,
            Self::Markdown => Some(markdown_cells(line.strip_prefix('|')?)),
            Self::Boxed => {
                let inside = line.strip_prefix('│')?.strip_suffix('│')?;
                Some(inside.split('┆').map(|cell| cell.trim().to_owned()).collect())
            }
            Self::Html => {
                // The rows of the scoreboard have no status.
                let starts = ["<tr data-status=", "<tr><th>id<", "<tr><th>problem<"];
                starts.iter().any(|start| line.starts_with(start)).then(|| html_cells(line))
            }
        }
    }
}

fn read_drawn_rows(
    file: &SourceFile,
    opened: Opened,
    style: DrawnStyle,
    schema: Schema,
    visit: Visit<'_>,
) -> Result<(), Fault> {
    let mut header: Option<Header> = None;
    tables::for_each_line(file, opened, &mut |line, text| {
        let on_line = |fault: Fault| fault.on_line(line);
        let Some(cells) = style.cells(text.trim()) else { return Ok(()) };
        let Some(header) = &header else {
            let header = header.insert(Header::new(&cells, schema.columns));
            return (schema.check_header)(header).map_err(on_line);
        };
        // A long table is drawn in several boxes, each with the header.
        if header.headings().eq(&cells) {
            return Ok(());
        }
        if cells.len() != header.width() {
            let cause =
                Message::new("row-width").with("cells", cells.len()).with("width", header.width());
            return Err(on_line(Fault::new(FaultKind::BadTable, cause)));
        }
        tables::visit_texts(header, line, &cells, visit)
    })?;
    if header.is_none() {
        let cause = Message::new("results-page-without-rows");
        return Err(Fault::new(FaultKind::BadTable, cause).hint(Message::new("results-use-csv")));
    }
    Ok(())
}

fn is_markdown_rule(line: &str) -> bool {
    line.starts_with('|') && line.contains("--") && line.chars().all(|sign| "|-: \r".contains(sign))
}

/// The cells that each end in a `|`, with their backslashes and entities undone.
fn markdown_cells(row: &str) -> Vec<String> {
    let mut cells = Vec::new();
    let mut cell = String::new();
    let mut signs = row.chars();
    while let Some(sign) = signs.next() {
        match sign {
            '\\' => cell.extend(signs.next()),
            '|' => cells.push(without_entities(std::mem::take(&mut cell).trim())),
            _ => cell.push(sign),
        }
    }
    cells
}

/// Users' text is escaped, so every `<` of a row starts a tag.
fn html_cells(row: &str) -> Vec<String> {
    let cells = row.split('<').filter(|tag| tag.starts_with("td") || tag.starts_with("th"));
    cells.filter_map(|tag| tag.split_once('>')).map(|(_, text)| without_entities(text)).collect()
}

/// It undoes just the entities that we write. The ampersand comes last, lest it form another.
fn without_entities(text: &str) -> String {
    const ENTITIES: &[(&str, &str)] = &[
        ("&lt;", "<"),
        ("&#60;", "<"),
        ("&gt;", ">"),
        ("&#62;", ">"),
        ("&#34;", "\""),
        ("&#39;", "'"),
    ];
    let mut text = text.to_owned();
    if text.contains('&') {
        for (entity, sign) in ENTITIES {
            text = text.replace(entity, sign);
        }
        text = text.replace("&#38;", "&amp;").replace("&amp;", "&");
    }
    text
}
