//! A table on its way to a writer.

use std::io::{self, Write};
use std::sync::Arc;

use super::annex::Annex;
use super::format::Format;
use super::formatter::Report;
use super::layout::Page;
use super::row::Row;
use super::summary::Summary;

/// Rows that are added one by one are written this many at a time.
const ROWS_IN_PAGE: usize = 1000;

/// Writes one table to `W`. Nothing is written until there is a row, or it is finished.
///
/// Its methods fail if `W` does, or if the format cannot hold the table.
pub struct TableWriter<W> {
    report: Arc<Report>,
    out: W,
    has_begun: bool,
    page: Page,
    rows_in_page: usize,
}

impl<W: Write> TableWriter<W> {
    /// A table with no rows yet.
    pub fn new(report: Report, out: W) -> Self {
        let report = Arc::new(report);
        Self { report, out, has_begun: false, page: Page::default(), rows_in_page: 0 }
    }

    /// Adds the next row.
    pub fn add(&mut self, row: &Row<'_>) -> io::Result<()> {
        self.report.add(row, &mut self.page);
        self.rows_in_page += 1;
        if self.rows_in_page == ROWS_IN_PAGE { self.catch_up() } else { Ok(()) }
    }

    /// Whether its format is one for people to read, and not for programs.
    pub fn is_for_reading(&self) -> bool {
        matches!(self.report.format, Format::Table | Format::Markdown | Format::Html)
    }

    /// What other threads format pages with, for [`Self::write_page`].
    pub fn report(&self) -> Arc<Report> {
        Arc::clone(&self.report)
    }

    /// Writes the next rows, and empties the page.
    pub fn write_page(&mut self, page: &mut Page) -> io::Result<()> {
        self.catch_up()?;
        self.report.write(page, &mut self.out)
    }

    /// Ends the table, and gives the writer back.
    pub fn finish(self, summary: &Summary) -> io::Result<W> {
        self.finish_with(summary, &Annex::default())
    }

    /// The same for a job that has an annex for its page.
    pub fn finish_with(mut self, summary: &Summary, annex: &Annex) -> io::Result<W> {
        self.catch_up()?;
        self.report.end_with(summary, annex, &mut self.out)?;
        self.out.flush()?;
        Ok(self.out)
    }

    /// Writes the header if that is still to do, and the rows that have been added.
    fn catch_up(&mut self) -> io::Result<()> {
        if !self.has_begun {
            self.has_begun = true;
            self.report.begin(&mut self.out)?;
        }
        if self.rows_in_page > 0 {
            self.rows_in_page = 0;
            self.report.write(&mut self.page, &mut self.out)?;
        }
        Ok(())
    }
}
