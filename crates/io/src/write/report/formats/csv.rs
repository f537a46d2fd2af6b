//! CSV and TSV. The rows are written by hand, since this is the hot path; tests read them back
//! with the `csv` crate.

use std::io::{self, Write};

use crate::formula::needs_guard;
use crate::write::report::encoder::{Encoder, RowBuffer};
use crate::write::report::row::{Cell, Row};
use crate::write::report::writer::{Encoding, Setup};

pub(in crate::write::report) fn encoding<const SEPARATOR: u8>(setup: Setup) -> Encoding {
    Encoding::new(Separated::<SEPARATOR>, setup)
}

struct Separated<const SEPARATOR: u8>;

impl<const SEPARATOR: u8> Encoder for Separated<SEPARATOR> {
    fn begin(&mut self, setup: &Setup, out: &mut dyn Write) -> io::Result<()> {
        if setup.bom {
            write!(out, "\u{FEFF}")?;
        }
        // A column may be named after a user's problem.
        let names: Vec<String> = setup.columns.iter().map(|name| Self::escaped(name)).collect();
        writeln!(out, "{}", names.join(&char::from(SEPARATOR).to_string()))
    }

    fn add(row: &Row<'_>, buffer: &mut RowBuffer) {
        let out = &mut buffer.bytes;
        for cell in row.cells {
            match *cell {
                Cell::Text(text) if Self::needs_quotes(text) || needs_guard(text) => {
                    out.extend_from_slice(Self::escaped(text).as_bytes());
                }
                _ => cell.write_to(out),
            }
            out.push(SEPARATOR);
        }
        // The line end takes the place of the last separator.
        match out.last_mut() {
            Some(last) if !row.cells.is_empty() => *last = b'\n',
            _ => out.push(b'\n'),
        }
    }
}

impl<const SEPARATOR: u8> Separated<SEPARATOR> {
    /// A semicolon counts too: where it is the separator, a spreadsheet would start a cell there,
    /// perhaps a formula.
    #[inline]
    fn needs_quotes(text: &str) -> bool {
        text.bytes().any(|byte| byte == SEPARATOR || matches!(byte, b'"' | b'\n' | b'\r' | b';'))
    }

    #[cold]
    fn escaped(text: &str) -> String {
        let guard = if needs_guard(text) { "'" } else { "" };
        if Self::needs_quotes(text) {
            ["\"", guard, &text.replace('"', "\"\""), "\""].concat()
        } else {
            [guard, text].concat()
        }
    }
}
