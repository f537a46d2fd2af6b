//! CSV and TSV. The rows are written by hand, since this is the hot path; tests read them back
//! with the `csv` crate.

use std::io::{self, Write};

use crate::formula::needs_guard;
use crate::write::report::layout::{Layout, Page};
use crate::write::report::row::{Cell, Row};
use crate::write::report::setup::{Columns, FormatOptions, Setup};

pub(in crate::write::report) fn layout<const SEPARATOR: u8>(
    setup: Setup,
    options: FormatOptions,
) -> Box<dyn Layout> {
    Box::new(Separated::<SEPARATOR> { columns: setup.columns, bom: options.bom })
}

struct Separated<const SEPARATOR: u8> {
    columns: Columns,
    bom: bool,
}

impl<const SEPARATOR: u8> Layout for Separated<SEPARATOR> {
    fn begin(&self, out: &mut dyn Write) -> io::Result<()> {
        if self.bom {
            write!(out, "\u{FEFF}")?;
        }
        writeln!(out, "{}", self.columns.join(&char::from(SEPARATOR).to_string()))
    }

    fn add(&self, row: &Row<'_>, page: &mut Page) {
        let out = &mut page.bytes;
        // The usual row of `solve` goes in one piece, with none of the loop's branches.
        if let [
            Cell::Text(id),
            Cell::Word(problem),
            Cell::Answer(answer),
            Cell::Word(""),
            Cell::Word("OK"),
            Cell::Word(""),
        ] = row.cells
        {
            Self::add_text(id, out);
            out.push(SEPARATOR);
            out.extend_from_slice(problem.as_bytes());
            out.push(SEPARATOR);
            answer.write_to(out);
            out.extend_from_slice(&[SEPARATOR, SEPARATOR, b'O', b'K', SEPARATOR, b'\n']);
            return;
        }
        for cell in row.cells {
            match *cell {
                Cell::Text("") | Cell::Word("") | Cell::Rungs([]) => {}
                Cell::Text(text) => Self::add_text(text, out),
                Cell::Word(word) => out.extend_from_slice(word.as_bytes()),
                Cell::Answer(answer) => answer.write_to(out),
                Cell::Rungs(_) | Cell::Figure(..) => cell.write_to(out),
            }
            out.push(SEPARATOR);
        }
        out.pop();
        out.push(b'\n');
    }
}

impl<const SEPARATOR: u8> Separated<SEPARATOR> {
    /// The bytes that call for quotes, which are all below 64. The semicolon is one: where it is
    /// the separator, a spreadsheet would start a cell there, perhaps a formula.
    const SPECIAL: u64 = 1 << SEPARATOR | 1 << b'"' | 1 << b'\n' | 1 << b'\r' | 1 << b';';

    #[inline(always)]
    fn add_text(text: &str, out: &mut Vec<u8>) {
        let needs_quotes = text.bytes().any(|byte| Self::SPECIAL >> byte.min(63) & 1 == 1);
        if needs_quotes {
            out.push(b'"');
        }
        if needs_guard(text) {
            out.push(b'\'');
        }
        if needs_quotes {
            out.extend_from_slice(text.replace('"', "\"\"").as_bytes());
            out.push(b'"');
        } else {
            out.extend_from_slice(text.as_bytes());
        }
    }
}
