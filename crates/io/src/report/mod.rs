//! Tables of results, in each format.
//!
//! Any thread turns rows into a [`Page`]; the pages are then written in order. A format is one
//! file that implements `Layout`, and one line in [`Report::new`].

mod csv;
mod gather;
mod html;
mod jsonl;
mod junit;
mod markdown;
mod plain;
mod row;
mod table;

use std::borrow::Cow;
use std::io::{self, Write};

use ladderpipe_core::Cap;
pub use row::{Cell, Row, Status, Tone};
pub use table::boxed;

use crate::{Picture, visible};

/// A value of `--format`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Aligned, for a person.
    Table,
    /// RFC 4180.
    Csv,
    /// The same with tabs.
    Tsv,
    /// An object a line.
    Jsonl,
    /// GitHub's tables.
    Markdown,
    /// Bare answers.
    Plain,
    /// `#1 answer`.
    Swea,
    /// The XML that CI systems read.
    Junit,
    /// One self-contained page.
    Html,
}

/// The names of a table's columns.
pub type Columns = &'static [&'static str];

/// What a format needs to know before the first row.
#[derive(Clone, Copy)]
pub struct Setup {
    /// The command, as a heading.
    pub title: &'static str,
    /// One for each cell of a row.
    pub columns: Columns,
    /// Whether the output goes to a terminal.
    pub terminal: bool,
    /// The cap under which pictures explain a ladder.
    pub cap: Cap,
}

/// What is known only at the end of a run.
#[derive(Default)]
pub struct Summary {
    /// One sentence on how it went. It holds no time, so that a report repeats byte for byte.
    pub headline: String,
    /// The number of rows with each status that occurs.
    pub counts: Vec<(Status, u64)>,
    /// For a class: the header, then a row for each solution.
    pub scoreboard: Vec<Vec<String>>,
    /// What a person should look at first.
    pub findings: Vec<Finding>,
}

/// Why one solution fails.
pub struct Finding {
    /// The solution.
    pub title: String,
    /// How it fails.
    pub status: Status,
    /// Labelled texts, which may have several lines.
    pub facts: Vec<(&'static str, String)>,
    /// Its smallest failing case.
    pub picture: Option<Picture>,
}

/// Rows that have been formatted but not written. It is emptied by [`Report::write`].
#[derive(Default)]
pub struct Page {
    bytes: Vec<u8>,
    gathered: gather::Gathered,
}

impl Page {
    /// The bytes that wait in it.
    pub fn size(&self) -> usize {
        self.bytes.len()
    }
}

trait Layout: Send + Sync {
    fn begin(&self, _out: &mut dyn Write) -> io::Result<()> {
        Ok(())
    }

    /// On any thread, in any order.
    fn add(&self, row: &Row<'_>, page: &mut Page);

    /// On one thread at a time, in input order.
    fn write(&self, page: &mut Page, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(&page.bytes)
    }

    fn end(&self, _summary: &Summary, _out: &mut dyn Write) -> io::Result<()> {
        Ok(())
    }
}

/// A table in the making.
pub struct Report {
    layout: Box<dyn Layout>,
    /// Whether the format would pass control characters on to a terminal.
    reveals: bool,
}

impl Report {
    /// A table with no rows yet.
    pub fn new(format: Format, setup: Setup) -> Self {
        let layout: Box<dyn Layout> = match format {
            Format::Table => Box::new(table::Table::new(setup)),
            Format::Csv => Box::new(csv::Separated::<b','>(setup.columns)),
            Format::Tsv => Box::new(csv::Separated::<b'\t'>(setup.columns)),
            Format::Jsonl => Box::new(jsonl::Jsonl(setup.columns)),
            Format::Markdown => Box::new(markdown::Markdown(setup.columns)),
            Format::Plain => Box::new(plain::Plain::new(setup, false)),
            Format::Swea => Box::new(plain::Plain::new(setup, true)),
            Format::Junit => Box::new(junit::Junit::new(setup)),
            Format::Html => Box::new(html::Html::new(setup)),
        };
        Self { layout, reveals: setup.terminal }
    }

    /// Writes what comes before the rows.
    pub fn begin(&self, out: &mut dyn Write) -> io::Result<()> {
        self.layout.begin(out)
    }

    /// Formats a row onto the end of `page`.
    #[inline]
    pub fn add(&self, row: &Row<'_>, page: &mut Page) {
        if self.reveals { self.add_visibly(row, page) } else { self.layout.add(row, page) }
    }

    fn add_visibly(&self, row: &Row<'_>, page: &mut Page) {
        let texts: Vec<Cow<'_, str>> = row
            .cells
            .iter()
            .map(|cell| if let Cell::Text(text) = cell { visible(text) } else { "".into() })
            .collect();
        let cells: Vec<Cell<'_>> = row
            .cells
            .iter()
            .zip(&texts)
            .map(|(&cell, text)| if text.is_empty() { cell } else { Cell::Text(text) })
            .collect();
        self.layout.add(&Row { cells: &cells, ..*row }, page);
    }

    /// Writes the next page and empties it.
    pub fn write(&self, page: &mut Page, out: &mut dyn Write) -> io::Result<()> {
        let written = self.layout.write(page, out);
        page.bytes.clear();
        page.gathered = gather::Gathered::default();
        written
    }

    /// Writes what comes after the rows.
    pub fn end(&self, summary: &Summary, out: &mut dyn Write) -> io::Result<()> {
        self.layout.end(summary, out)
    }
}

/// The place of a column, if the table has it.
fn column(columns: Columns, name: &str) -> Option<usize> {
    columns.iter().position(|column| *column == name)
}

/// `1,000,000`.
pub fn grouped(number: u64) -> String {
    let digits = number.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

fn lock<T>(state: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    state.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
