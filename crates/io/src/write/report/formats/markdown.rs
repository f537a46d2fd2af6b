//! A Markdown table.

use std::io::{self, Write};

use crate::visible::visible;
use crate::write::report::layout::{Layout, Page};
use crate::write::report::row::Row;
use crate::write::report::setup::{Columns, FormatOptions, Setup};

pub(in crate::write::report) fn layout(setup: Setup, _: FormatOptions) -> Box<dyn Layout> {
    Box::new(Markdown { columns: setup.columns })
}

struct Markdown {
    columns: Columns,
}

impl Layout for Markdown {
    fn begin(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "| {} |", self.columns.join(" | "))?;
        writeln!(out, "|{}", "---|".repeat(self.columns.len()))
    }

    fn add(&self, row: &Row<'_>, page: &mut Page) {
        let out = &mut page.bytes;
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
