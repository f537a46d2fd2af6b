//! Bare answers, a line each, with or without SW Expert Academy's `#1` before them.

use std::io::{self, Write};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::visible::visible;
use crate::write::report::layout::{Layout, Page};
use crate::write::report::row::{Cell, Row};
use crate::write::report::setup::{FormatOptions, Setup};

pub(in crate::write::report) fn bare_layout(setup: Setup, _: FormatOptions) -> Box<dyn Layout> {
    Box::new(Plain { answer: setup.place("answer"), lines_numbered: None })
}

pub(in crate::write::report) fn numbered_layout(setup: Setup, _: FormatOptions) -> Box<dyn Layout> {
    Box::new(Plain { answer: setup.place("answer"), lines_numbered: Some(AtomicU64::new(0)) })
}

struct Plain {
    /// The place of the answer in a row.
    answer: Option<usize>,
    /// The lines written so far, if they are to be numbered.
    lines_numbered: Option<AtomicU64>,
}

impl Layout for Plain {
    fn add(&self, row: &Row<'_>, page: &mut Page) {
        let out = &mut page.bytes;
        match self.answer.and_then(|place| row.cells.get(place)) {
            Some(Cell::Answer(answer)) => answer.write_to(out),
            Some(Cell::Text(output)) if !output.is_empty() => out.extend(visible(output).bytes()),
            // A case with no answer keeps its line, or the later answers would slip.
            _ => out.extend(row.status.word.bytes()),
        }
        out.push(b'\n');
    }

    fn write(&self, page: &mut Page, out: &mut dyn Write) -> io::Result<()> {
        let Some(lines_numbered) = &self.lines_numbered else { return out.write_all(&page.bytes) };
        let mut numbered = Vec::with_capacity(4 * page.bytes.len());
        for line in page.bytes.split_inclusive(|&byte| byte == b'\n') {
            let number = lines_numbered.fetch_add(1, Relaxed) + 1;
            write!(numbered, "#{number} ")?;
            numbered.extend_from_slice(line);
        }
        out.write_all(&numbered)
    }
}
