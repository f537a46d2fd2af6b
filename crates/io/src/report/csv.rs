//! CSV and TSV.
//!
//! The `csv` crate does all the quoting. A row that needs none is only joined, since formatting is
//! a sixth of the time of `solve` even so.

use std::io::{self, Write};

use super::encoder::{Encoder, RowBuffer};
use super::row::{Cell, Row};
use super::writer::{AnyEncoder, Setup};
use crate::formula::needs_guard;

/// It is quoted in any table: where it is the separator, a spreadsheet would start a cell there,
/// perhaps a formula.
const SEMICOLON: u8 = b';';

pub(super) fn encoder<const SEPARATOR: u8>(setup: Setup) -> AnyEncoder {
    AnyEncoder::new(Separated::<SEPARATOR>, setup)
}

struct Separated<const SEPARATOR: u8>;

impl<const SEPARATOR: u8> Encoder for Separated<SEPARATOR> {
    fn begin(&mut self, setup: &Setup, out: &mut dyn Write) -> io::Result<()> {
        if setup.bom {
            write!(out, "\u{FEFF}")?;
        }
        // A column may be named after a user's problem.
        let names: Vec<Cell<'_>> = setup.columns.iter().map(|name| Cell::Text(name)).collect();
        let mut header = Vec::new();
        write_record(&names, SEPARATOR, &mut header)?;
        out.write_all(&header)
    }

    fn add(row: &Row<'_>, buffer: &mut RowBuffer) {
        let out = &mut buffer.bytes;
        let start = out.len();
        for cell in row.cells {
            if cell.users_text().is_some_and(|text| !is_plain(text, SEPARATOR)) {
                out.truncate(start);
                // Writing to a vector cannot fail.
                write_record(row.cells, SEPARATOR, out).ok();
                return;
            }
            cell.write_to(out);
            out.push(SEPARATOR);
        }
        // The line end takes the place of the last separator.
        match out.last_mut() {
            Some(last) if !row.cells.is_empty() => *last = b'\n',
            _ => out.push(b'\n'),
        }
    }
}

#[inline]
fn is_plain(text: &str, separator: u8) -> bool {
    let needs_quotes = |byte| byte == separator || matches!(byte, b'"' | b'\n' | b'\r' | SEMICOLON);
    !text.bytes().any(needs_quotes) && !needs_guard(text)
}

#[cold]
fn write_record(cells: &[Cell<'_>], separator: u8, out: &mut Vec<u8>) -> io::Result<()> {
    // The crate quotes the sign that starts a comment wherever it stands.
    let mut writer = csv::WriterBuilder::new()
        .delimiter(separator)
        .comment(Some(SEMICOLON))
        .buffer_capacity(256)
        .from_writer(out);
    writer.write_record(cells.iter().map(guarded))?;
    writer.flush()
}

fn guarded(cell: &Cell<'_>) -> Vec<u8> {
    let mut text = Vec::new();
    if cell.users_text().is_some_and(needs_guard) {
        text.push(b'\'');
    }
    cell.write_to(&mut text);
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_is_plain_just_if_the_crate_leaves_it_alone() {
        let signs = || (0..128).map(char::from).chain(['가']);
        let texts = signs().flat_map(|sign| [format!("{sign}a"), format!("a{sign}")]);
        for text in texts {
            for separator in [b',', b'\t'] {
                let mut written = Vec::new();
                write_record(&[Cell::Text(&text)], separator, &mut written).unwrap();
                assert_eq!(is_plain(&text, separator), written == format!("{text}\n").as_bytes());
            }
        }
    }
}
