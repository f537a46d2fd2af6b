//! Formatting the rows of one table, on any number of threads.

use std::borrow::Cow;
use std::io::{self, Write};

use super::annex::Annex;
use super::format::Format;
use super::layout::{Layout, Page};
use super::row::{Cell, Row};
use super::setup::{FormatOptions, Setup};
use super::summary::Summary;
use crate::visible::visible;

/// One table in one format. A [`TableWriter`](super::TableWriter) calls its steps in order.
pub struct Report {
    layout: Box<dyn Layout>,
    /// Control characters must not reach a terminal, even in a format that keeps them.
    is_for_terminal: bool,
    pub(super) format: Format,
}

impl Report {
    /// A table with no rows yet.
    pub fn new(format: Format, setup: Setup) -> Self {
        Self::with_options(format, setup, FormatOptions::default())
    }

    /// The same with other options than the default.
    pub fn with_options(format: Format, setup: Setup, options: FormatOptions) -> Self {
        Self { layout: format.layout(setup, options), is_for_terminal: setup.terminal, format }
    }

    /// Writes what comes before the rows.
    pub fn begin(&self, out: &mut dyn Write) -> io::Result<()> {
        self.layout.begin(out)
    }

    /// Formats a row onto the end of `page`.
    #[inline]
    pub fn add(&self, row: &Row<'_>, page: &mut Page) {
        if self.is_for_terminal { self.add_visibly(row, page) } else { self.layout.add(row, page) }
    }

    fn add_visibly(&self, row: &Row<'_>, page: &mut Page) {
        let texts: Vec<Option<Cow<'_, str>>> =
            row.cells.iter().map(|cell| cell.users_text().map(visible)).collect();
        let mut cells = row.cells.to_vec();
        for (cell, text) in cells.iter_mut().zip(&texts) {
            if let Some(text) = text {
                *cell = Cell::Text(text);
            }
        }
        self.layout.add(&Row { cells: &cells, ..*row }, page);
    }

    /// Writes the next page and empties it.
    pub fn write(&self, page: &mut Page, out: &mut dyn Write) -> io::Result<()> {
        let written = self.layout.write(page, out);
        page.clear();
        written
    }

    /// Writes what comes after the rows.
    pub fn end(&self, summary: &Summary, out: &mut dyn Write) -> io::Result<()> {
        self.layout.end(summary, out)
    }

    pub(super) fn end_with(
        &self,
        summary: &Summary,
        annex: &Annex,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        self.layout.end_with(summary, annex, out)
    }
}
