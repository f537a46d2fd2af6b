//! JSON Lines: an object a row, with the columns as its keys.

use super::encoder::{Encoder, RowBuffer};
use super::row::{Cell, Row};
use super::writer::{AnyEncoder, Setup};

pub(super) fn encoder(setup: Setup) -> AnyEncoder {
    AnyEncoder::new(Jsonl, setup)
}

struct Jsonl;

impl Encoder for Jsonl {
    fn add(row: &Row<'_>, buffer: &mut RowBuffer) {
        add_object(&buffer.setup.columns, row.cells, &mut buffer.bytes);
        buffer.bytes.push(b'\n');
    }
}

pub(super) fn add_object(columns: &[String], cells: &[Cell<'_>], out: &mut Vec<u8>) {
    out.push(b'{');
    for (place, (key, cell)) in columns.iter().zip(cells).enumerate() {
        if place > 0 {
            out.push(b',');
        }
        add_string(key, out);
        out.push(b':');
        add_value(cell, out);
    }
    out.push(b'}');
}

fn add_value(cell: &Cell<'_>, out: &mut Vec<u8>) {
    match *cell {
        Cell::Text(text) | Cell::Word(text) => add_string(text, out),
        Cell::Sentence(said) => add_string(&said.english, out),
        Cell::Figure(Some(figure), _) if figure.is_finite() => cell.write_to(out),
        Cell::Figure(..) => out.extend_from_slice(b"null"),
        Cell::Answer(_) | Cell::Rungs(_) => {
            out.push(b'"');
            cell.write_to(out);
            out.push(b'"');
        }
    }
}

fn add_string(text: &str, out: &mut Vec<u8>) {
    // Writing a string to a vector cannot fail.
    serde_json::to_writer(out, text).ok();
}
