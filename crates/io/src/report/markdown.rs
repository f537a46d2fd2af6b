//! A Markdown table.

use std::io::{self, Write};

use super::{Cell, Columns, Layout, Page, Row};
use crate::visible;

pub(super) struct Markdown(pub(super) Columns);

impl Layout for Markdown {
    fn begin(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "| {} |\n|{}", self.0.join(" | "), "---|".repeat(self.0.len()))
    }

    fn add(&self, row: &Row<'_>, page: &mut Page) {
        let out = &mut page.bytes;
        for cell in row.cells {
            out.extend_from_slice(b"| ");
            match cell {
                Cell::Text(text) => visible(text).bytes().for_each(|byte| escape(byte, out)),
                _ => drop(write!(out, "{cell}")),
            }
            out.push(b' ');
        }
        out.extend_from_slice(b"|\n");
    }
}

fn escape(byte: u8, out: &mut Vec<u8>) {
    match byte {
        // Not every renderer honours a backslash before these.
        b'<' => out.extend_from_slice(b"&lt;"),
        b'>' => out.extend_from_slice(b"&gt;"),
        b'&' => out.extend_from_slice(b"&amp;"),
        b'\\' | b'`' | b'*' | b'_' | b'[' | b']' | b'|' | b'~' | b'$' => out.extend([b'\\', byte]),
        _ => out.push(byte),
    }
}
