//! A result table that was drawn for a person: in Markdown, in a box, or on our page.
//!
//! These spell control characters out, and those are read as they are spelled.

use crate::fault::{Fault, FaultKind};
use crate::read::bytes::Opened;
use crate::read::source::SourceFile;
use crate::read::tables::{self, Header, Schema, Visit};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Style {
    Markdown,
    Boxed,
    Html,
}

impl Style {
    /// The style of a text that has the rule below a Markdown header, or starts with a box.
    pub(super) fn of_text(head: &[u8]) -> Option<Self> {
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

pub(super) fn read_rows(
    file: &SourceFile,
    opened: Opened,
    style: Style,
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
            let cause = format!("the row has {} cells, not {}", cells.len(), header.width());
            return Err(on_line(Fault::new(FaultKind::BadTable, cause)));
        }
        tables::visit_texts(header, line, &cells, visit)
    })?;
    if header.is_none() {
        let cause = "it does not list its rows; a page does so only for up to 1,000";
        return Err(Fault::new(FaultKind::BadTable, cause).hint("compare a CSV of the run"));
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
