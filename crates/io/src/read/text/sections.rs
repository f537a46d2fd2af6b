//! A text as its cases, each with the *gap* of labels and lone numbers below it.

use std::iter::Take;

use ladderpipe_core::Case;

use super::lines::{Line, Lines, offset_in};
use super::shape::{self, Shape};
use crate::fault::{Fault, FaultKind};

pub(super) const HOW_CASES_START: &str = "a ladder starts with N M H, and a grid with N";

/// A place in a text, with the number of lines above it.
#[derive(Clone, Copy)]
pub(crate) struct Bookmark {
    offset: usize,
    pub(crate) lines_above: u64,
}

impl Bookmark {
    /// The lines from here on, in a text that starts on `first_line`.
    pub(crate) fn lines(self, text: &[u8], first_line: u64) -> Lines<'_> {
        Lines::new(&text[self.offset..], first_line + self.lines_above)
    }
}

/// Where a case and its gap are, going by the shapes of their lines. The case may be faulty.
#[derive(Clone, Copy)]
pub(crate) struct Section {
    pub(crate) header: Bookmark,
    pub(crate) gap: Bookmark,
    shape: Shape,
    body_length: usize,
}

impl Section {
    /// Its case, in a text that starts on `first_line`.
    pub(crate) fn case(&self, text: &[u8], first_line: u64) -> Result<Case, Fault> {
        let mut lines = self.header.lines(text, first_line);
        let header = lines.next().unwrap_or(Line { number: first_line, text: b"" });
        parse(header, self.shape, lines.take(self.body_length))
    }
}

/// The sections of a text, which must have been unwrapped. Any gap at its start belongs to none.
pub(crate) fn sections(text: &[u8]) -> impl Iterator<Item = Section> {
    let mut lines = Lines::new(text, 0);
    std::iter::from_fn(move || {
        let (header, shape) = loop {
            let line = lines.next()?;
            let shape = Shape::of(line, &lines);
            if !shape.is_in_gap() {
                break (line, shape);
            }
        };
        let body_length = shape::body_length(header, shape, lines.clone());
        lines.skip_lines(body_length);
        let offset = offset_in(text, header.text);
        Some(Section {
            header: Bookmark { offset, lines_above: header.number },
            gap: Bookmark {
                offset: text.len() - lines.bytes_left(),
                lines_above: lines.next_number(),
            },
            shape,
            body_length,
        })
    })
}

pub(super) fn parse<'a>(
    header: Line<'a>,
    shape: Shape,
    body: Take<Lines<'a>>,
) -> Result<Case, Fault> {
    let (kind, parsed) = match shape {
        Shape::Header(kind) => (kind, Case::from_lines(kind, header, body)),
        Shape::OneLine(kind) => (kind, Case::from_one_line(kind, header)),
        Shape::Label | Shape::Lone | Shape::Stray => {
            let cause = "this line starts with a number but opens no case";
            return Err(Fault::at(header.whole(), FaultKind::BadCase, cause).hint(HOW_CASES_START));
        }
    };
    parsed.map_err(|flaw| Fault::from(flaw).in_case_of(kind))
}
