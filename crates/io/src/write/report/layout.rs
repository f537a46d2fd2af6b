//! What each format implements.

use std::io::{self, Write};

use super::annex::Annex;
use super::gather::Gathered;
use super::row::Row;
use super::summary::Summary;

/// Rows that have been formatted but not written. Writing it empties it.
#[derive(Default)]
pub struct Page {
    /// For the formats that spell a row at once.
    pub(super) bytes: Vec<u8>,
    /// For the formats that must see several rows first.
    pub(super) gathered: Gathered,
}

impl Page {
    /// The bytes that wait in it.
    pub fn size(&self) -> usize {
        self.bytes.len()
    }

    pub(super) fn clear(&mut self) {
        self.bytes.clear();
        self.gathered = Gathered::default();
    }
}

/// How one format lays a table out.
pub(super) trait Layout: Send + Sync {
    /// Writes what comes before the rows.
    fn begin(&self, _out: &mut dyn Write) -> io::Result<()> {
        Ok(())
    }

    /// Formats a row. It is called on any thread, in any order.
    fn add(&self, row: &Row<'_>, page: &mut Page);

    /// Writes a page. It is called on one thread at a time, in input order.
    fn write(&self, page: &mut Page, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(&page.bytes)
    }

    /// Writes what comes after the rows.
    fn end(&self, _summary: &Summary, _out: &mut dyn Write) -> io::Result<()> {
        Ok(())
    }

    /// The same with an annex, which only a page shows.
    fn end_with(&self, summary: &Summary, _annex: &Annex, out: &mut dyn Write) -> io::Result<()> {
        self.end(summary, out)
    }
}
