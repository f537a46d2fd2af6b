//! A Markdown table.

use std::io::{self, Write};

use super::encoder::{Encoder, RowBuffer};
use super::row::Row;
use super::writer::{AnyEncoder, Setup};
use crate::wording::visible;

pub(super) fn encoder(setup: Setup) -> AnyEncoder {
    AnyEncoder::new(Markdown, setup)
}

struct Markdown;

impl Encoder for Markdown {
    fn begin(&mut self, setup: &Setup, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "| {} |", setup.columns.join(" | "))?;
        writeln!(out, "|{}", "---|".repeat(setup.columns.len()))
    }

    fn add(row: &Row<'_>, buffer: &mut RowBuffer) {
        let out = &mut buffer.bytes;
        for cell in row.cells {
            out.extend_from_slice(b"| ");
            match cell.users_text() {
                Some(text) => add_escaped(&visible(text), out),
                None => cell.write_to(out),
            }
            out.push(b' ');
        }
        out.extend_from_slice(b"|\n");
    }
}

fn add_escaped(text: &str, out: &mut Vec<u8>) {
    for byte in text.bytes() {
        match byte {
            // Not every renderer honours a backslash before these.
            b'<' => out.extend_from_slice(b"&lt;"),
            b'>' => out.extend_from_slice(b"&gt;"),
            b'&' => out.extend_from_slice(b"&amp;"),
            b'\\' | b'`' | b'*' | b'_' | b'[' | b']' | b'|' | b'~' | b'$' => {
                out.extend([b'\\', byte]);
            }
            _ => out.push(byte),
        }
    }
}
