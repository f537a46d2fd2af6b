//! CSV and TSV. The rows are written by hand, since this is the hot path; tests read them back
//! with the `csv` crate.

use std::io::{self, Write};

use super::{Cell, Columns, Layout, Page, Row};
use crate::formula::needs_guard;

pub(super) struct Separated<const SEPARATOR: u8>(pub(super) Columns);

impl<const SEPARATOR: u8> Layout for Separated<SEPARATOR> {
    fn begin(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}", self.0.join(&char::from(SEPARATOR).to_string()))
    }

    fn add(&self, row: &Row<'_>, page: &mut Page) {
        let out = &mut page.bytes;
        for cell in row.cells {
            match *cell {
                Cell::Text("") | Cell::Word("") | Cell::Rungs([]) => {}
                Cell::Text(text) => write_text(text, SEPARATOR, out),
                Cell::Word(word) => out.extend_from_slice(word.as_bytes()),
                Cell::Answer(answer) => answer.write_to(out),
                _ => drop(write!(out, "{cell}")),
            }
            out.push(SEPARATOR);
        }
        out.pop();
        out.push(b'\n');
    }
}

#[inline]
fn write_text(text: &str, separator: u8, out: &mut Vec<u8>) {
    let guard = if needs_guard(text) { "'" } else { "" };
    // A semicolon is quoted too: where it is the separator, a spreadsheet would start a cell there.
    if text.bytes().any(|byte| byte == separator || matches!(byte, b'"' | b'\n' | b'\r' | b';')) {
        write!(out, "\"{guard}{}\"", text.replace('"', "\"\"")).ok();
    } else {
        out.extend(guard.bytes());
        out.extend_from_slice(text.as_bytes());
    }
}
