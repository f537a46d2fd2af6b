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
        // The usual row, in one piece and with none of the loop's branches.
        if let [
            Cell::Text(id),
            Cell::Word(problem),
            Cell::Answer(answer),
            Cell::Word(""),
            Cell::Word(verdict),
            Cell::Word(""),
        ] = row.cells
        {
            Self::text(id, out);
            out.push(SEPARATOR);
            out.extend_from_slice(problem.as_bytes());
            out.push(SEPARATOR);
            answer.write_to(out);
            out.extend([SEPARATOR; 2]);
            out.extend_from_slice(verdict.as_bytes());
            return out.extend([SEPARATOR, b'\n']);
        }
        for cell in row.cells {
            match *cell {
                Cell::Text("") | Cell::Word("") | Cell::Rungs([]) => {}
                Cell::Text(text) => Self::text(text, out),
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

impl<const SEPARATOR: u8> Separated<SEPARATOR> {
    /// The bytes that call for quotes, which are all below 64. The semicolon is one: where it is
    /// the separator, a spreadsheet would start a cell there, perhaps a formula.
    const SPECIAL: u64 = 1 << SEPARATOR | 1 << b'"' | 1 << b'\n' | 1 << b'\r' | 1 << b';';

    #[inline(always)]
    fn text(text: &str, out: &mut Vec<u8>) {
        let is_special = text.bytes().any(|byte| Self::SPECIAL >> byte.min(63) & 1 == 1);
        match (is_special, needs_guard(text)) {
            (false, false) => out.extend_from_slice(text.as_bytes()),
            (false, true) => drop(write!(out, "'{text}")),
            (true, guard) => drop(write!(
                out,
                "\"{}{}\"",
                if guard { "'" } else { "" },
                text.replace('"', "\"\"")
            )),
        }
    }
}
