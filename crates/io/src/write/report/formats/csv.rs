//! CSV and TSV. The rows are written by hand, since this is the hot path; tests read them back
//! with the `csv` crate.

use std::io::{self, Write};

use crate::formula::needs_guard;
use crate::write::report::cursor::append;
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
        append(&mut buffer.bytes, |cursor| {
            let mut cells = row.cells;
            // The row of a case starts so, and these cells then take none of the loop's branches.
            if let [Cell::Text(id), Cell::Word(problem), Cell::Answer(answer), rest @ ..] = cells
                && Self::is_plain(id)
            {
                cursor.put_text(id);
                cursor.put_byte(SEPARATOR);
                cursor.put_text(problem);
                cursor.put_byte(SEPARATOR);
                cursor.put_answer(answer);
                cursor.put_byte(SEPARATOR);
                cells = rest;
                if let [Cell::Word(""), Cell::Word("OK"), Cell::Word(""), rest @ ..] = cells {
                    cursor.put_bytes([SEPARATOR, b'O', b'K', SEPARATOR, SEPARATOR]);
                    cells = rest;
                }
            }
            for cell in cells {
                match *cell {
                    Cell::Word(word) => cursor.put_text(word),
                    Cell::Text(text) if Self::is_plain(text) => cursor.put_text(text),
                    Cell::Text(text) => cursor.put_text(&Self::escaped(text)),
                    _ => cell.spell(cursor),
                }
                cursor.put_byte(SEPARATOR);
            }
        });
        // The line end takes the place of the last separator.
        match buffer.bytes.last_mut() {
            Some(last) if !row.cells.is_empty() => *last = b'\n',
            _ => buffer.bytes.push(b'\n'),
        }
    }
}

impl<const SEPARATOR: u8> Separated<SEPARATOR> {
    /// Whether each byte calls for quotes. The semicolon does: where it is the separator, a
    /// spreadsheet would start a cell there, perhaps a formula.
    const SPECIAL: [bool; 256] = {
        let mut special = [false; 256];
        let mut byte = 0;
        while byte < u8::MAX {
            special[byte as usize] =
                byte == SEPARATOR || matches!(byte, b'"' | b'\n' | b'\r' | b';');
            byte += 1;
        }
        special
    };

    #[inline(always)]
    fn needs_quotes(text: &str) -> bool {
        let has_special = |bytes: &[u8]| {
            bytes.iter().fold(false, |found, &byte| found | Self::SPECIAL[usize::from(byte)])
        };
        // The usual id is covered by its two ends, which take no loop.
        match (text.as_bytes().first_chunk::<4>(), text.as_bytes().last_chunk::<4>()) {
            (Some(first), Some(last)) if text.len() <= 8 => has_special(first) | has_special(last),
            _ => has_special(text.as_bytes()),
        }
    }

    #[inline(always)]
    fn is_plain(text: &str) -> bool {
        !Self::needs_quotes(text) && !needs_guard(text)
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
