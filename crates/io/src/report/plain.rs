//! Bare answers, a line each, with or without SW Expert Academy's `#1` before them.

use std::io::{self, Write};

use super::encoder::{Encoder, RowBuffer};
use super::row::{Cell, Row};
use super::writer::{AnyEncoder, Setup};
use crate::wording::visible;

pub(super) fn bare_encoder(setup: Setup) -> AnyEncoder {
    AnyEncoder::new(BareAnswers, setup)
}

pub(super) fn numbered_encoder(setup: Setup) -> AnyEncoder {
    AnyEncoder::new(NumberedAnswers { lines: 0 }, setup)
}

struct BareAnswers;

impl Encoder for BareAnswers {
    fn has_only_answers(&self) -> bool {
        true
    }

    fn add(row: &Row<'_>, buffer: &mut RowBuffer) {
        let out = &mut buffer.bytes;
        match buffer.setup.place("answer").and_then(|place| row.cells.get(place)) {
            Some(Cell::Answer(answer)) => answer.write_to(out),
            Some(Cell::Text(output)) if !output.is_empty() => out.extend(visible(output).bytes()),
            // A case with no answer keeps its line, or the later answers would slip.
            _ => out.extend(row.status.word.bytes()),
        }
        out.push(b'\n');
    }
}

struct NumberedAnswers {
    /// Those written so far.
    lines: u64,
}

impl Encoder for NumberedAnswers {
    fn add(row: &Row<'_>, buffer: &mut RowBuffer) {
        BareAnswers::add(row, buffer);
    }

    fn write(&mut self, buffer: &mut RowBuffer, out: &mut dyn Write) -> io::Result<()> {
        let mut numbered = Vec::with_capacity(4 * buffer.bytes.len());
        for line in buffer.bytes.split_inclusive(|&byte| byte == b'\n') {
            self.lines += 1;
            write!(numbered, "#{} ", self.lines)?;
            numbered.extend_from_slice(line);
        }
        out.write_all(&numbered)
    }
}
