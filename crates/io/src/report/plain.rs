//! Bare answers, a line each, with or without SW Expert Academy's `#1` before them.

use std::io::{self, Write};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::{Cell, Layout, Page, Row, Setup, column};

pub(super) struct Plain {
    answer: Option<usize>,
    /// The lines written so far, if they are numbered.
    numbered: Option<AtomicU64>,
}

impl Plain {
    pub(super) fn new(setup: Setup, numbered: bool) -> Self {
        Self {
            answer: column(setup.columns, "answer"),
            numbered: numbered.then(AtomicU64::default),
        }
    }
}

impl Layout for Plain {
    fn add(&self, row: &Row<'_>, page: &mut Page) {
        match self.answer.and_then(|at| row.cells.get(at)) {
            Some(Cell::Answer(answer)) => answer.write_to(&mut page.bytes),
            Some(Cell::Text(output)) if !output.is_empty() => {
                page.bytes.extend(crate::visible(output).bytes())
            }
            // A case with no answer keeps its line, or the later answers would slip.
            _ => page.bytes.extend(row.status.word.bytes()),
        }
        page.bytes.push(b'\n');
    }

    fn write(&self, page: &mut Page, out: &mut dyn Write) -> io::Result<()> {
        let Some(written) = &self.numbered else { return out.write_all(&page.bytes) };
        let mut numbered = Vec::with_capacity(4 * page.bytes.len());
        for line in page.bytes.split_inclusive(|&byte| byte == b'\n') {
            write!(numbered, "#{} ", written.fetch_add(1, Relaxed) + 1)?;
            numbered.extend_from_slice(line);
        }
        out.write_all(&numbered)
    }
}
