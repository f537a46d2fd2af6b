//! JSON Lines: an object a row, with the columns as its keys.

use std::io::Write;

use super::{Cell, Columns, Layout, Page, Row};

pub(super) struct Jsonl(pub(super) Columns);

impl Layout for Jsonl {
    fn add(&self, row: &Row<'_>, page: &mut Page) {
        let out = &mut page.bytes;
        for (at, (key, cell)) in self.0.iter().zip(row.cells).enumerate() {
            for piece in [if at == 0 { "{\"" } else { ",\"" }, key, "\":"] {
                out.extend_from_slice(piece.as_bytes());
            }
            match *cell {
                Cell::Text(text) | Cell::Word(text) => drop(serde_json::to_writer(&mut *out, text)),
                Cell::Figure(Some(figure), _) if figure.is_finite() => drop(write!(out, "{cell}")),
                Cell::Figure(..) => out.extend_from_slice(b"null"),
                Cell::Answer(_) | Cell::Rungs(_) => drop(write!(out, "\"{cell}\"")),
            }
        }
        out.extend_from_slice(b"}\n");
    }
}
