//! The one writer of tables, and what it is told before the first row.

use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use ladderpipe_core::Cap;
use ladderpipe_messages::{Lang, Message};

use super::encoder::{Encoder, Ending, RowBuffer, SelectedRows};
use super::format::TableKind;
use super::row::Row;
use super::summary::Summary;
use crate::decode::decode;
use crate::wording::visible_lines;

/// Rows that are added one by one are written this many at a time.
const ROWS_IN_BUFFER: usize = 1000;

/// What a table is of, and where it goes.
#[derive(Clone, Debug)]
pub struct Setup {
    /// What its rows are.
    pub kind: TableKind,
    /// A heading, in the formats that have one.
    pub title: &'static str,
    /// What the run was given, which a page names. See [`Setup::of`].
    pub sources: Vec<String>,
    /// The day of the run, for a page.
    pub date: Option<String>,
    /// A name for each cell of a row.
    pub columns: Vec<String>,
    /// Whether `expected` is a stored answer and `answer` the true one, as a person is then told.
    pub has_stored_answers: bool,
    /// Whether a terminal shows only the rows that fail.
    pub shows_only_failures: bool,
    /// Whether a terminal shows every row even so, and however many there are.
    pub verbose: bool,
    /// The cap under which pictures explain a case.
    pub cap: Cap,
    /// What the output is called, in an error that is not its writer's own.
    pub destination: Message,
    /// The language of a page or a terminal. Columns and cells are in English.
    pub lang: Lang,
    /// Whether the output goes to a terminal.
    pub terminal: bool,
    /// Paints the verdicts of an aligned table in ANSI colours.
    pub colour: bool,
    /// Starts a CSV or a TSV with a byte-order mark, by which Excel knows that it is UTF-8.
    pub bom: bool,
}

impl Setup {
    /// A table of cases for a file, with the statement's cap.
    pub fn new(title: &'static str, columns: &[impl AsRef<str>]) -> Self {
        Self {
            kind: TableKind::Cases,
            title,
            columns: columns.iter().map(|name| name.as_ref().to_owned()).collect(),
            sources: Vec::new(),
            date: None,
            has_stored_answers: false,
            shows_only_failures: false,
            verbose: false,
            cap: Cap::STATEMENT,
            destination: Message::new("output-of-a-table"),
            lang: Lang::English,
            terminal: false,
            colour: false,
            bom: false,
        }
    }

    /// Adds to the sources. They are spelled with `/`, so that a page is the same on any system.
    #[must_use]
    pub fn of(mut self, sources: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        let spelled = |path: &Path| path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
        self.sources.extend(sources.into_iter().map(|path| spelled(path.as_ref())));
        self
    }

    /// What a person calls the column, since `answer 0, expected 3` reads as if 3 were right.
    pub(super) fn label<'a>(&self, column: &'a str, lang: Lang) -> &'a str {
        match column {
            "answer" if self.has_stored_answers => lang.word("column-true"),
            "expected" if self.has_stored_answers => lang.word("column-stored"),
            _ => column,
        }
    }

    /// Whether the column holds a row's status, and so is painted in its colour.
    pub(super) fn is_status(column: &str) -> bool {
        matches!(column, "verdict" | "change" | "finding")
    }

    /// The place of a column, if the table has it.
    pub(super) fn place(&self, name: &str) -> Option<usize> {
        self.columns.iter().position(|column| column == name)
    }
}

/// A format's encoder for one table, and an empty buffer for its rows.
pub(super) struct AnyEncoder {
    encoder: Box<dyn Encoder>,
    buffer: RowBuffer,
}

impl AnyEncoder {
    pub(super) fn new<E: Encoder + 'static>(encoder: E, setup: Setup) -> Self {
        Self { encoder: Box::new(encoder), buffer: RowBuffer::new(Arc::new(setup), E::add) }
    }
}

/// Writes one table to `W`. It comes from [`Format::writer`](super::Format::writer), and writes
/// nothing until there is a row, or it is finished.
///
/// Its methods fail if `W` does, or if the format cannot hold the table.
pub struct TableWriter<W> {
    encoder: Box<dyn Encoder>,
    out: W,
    is_for_reading: bool,
    has_begun: bool,
    /// The rows that were added one by one.
    buffer: RowBuffer,
    rows_in_buffer: usize,
    selected: SelectedRows,
}

impl<W: Write> TableWriter<W> {
    pub(super) fn of(any: AnyEncoder, is_for_reading: bool, out: W) -> Self {
        Self {
            encoder: any.encoder,
            out,
            is_for_reading,
            has_begun: false,
            buffer: any.buffer,
            rows_in_buffer: 0,
            selected: SelectedRows::default(),
        }
    }

    /// Whether its format is one for people to read, and not for programs.
    pub fn is_for_reading(&self) -> bool {
        self.is_for_reading
    }

    /// That of its [`Setup`].
    pub fn lang(&self) -> Lang {
        self.buffer.setup.lang
    }

    /// Adds the next row.
    pub fn add(&mut self, row: &Row<'_>) -> io::Result<()> {
        self.buffer.add(row);
        self.rows_in_buffer += 1;
        if self.rows_in_buffer == ROWS_IN_BUFFER { self.catch_up() } else { Ok(()) }
    }

    /// The same for a row whose `answer` is cut short. [`Format::Plain`](super::Format::Plain)
    /// writes the `whole` of it, with its lines.
    pub fn add_with_whole_answer(&mut self, row: &Row<'_>, whole: &[u8]) -> io::Result<()> {
        if !self.encoder.has_only_answers() {
            return self.add(row);
        }
        self.catch_up()?;
        if self.buffer.setup.terminal {
            self.out.write_all(visible_lines(&decode(whole)).join("\n").as_bytes())?;
        } else {
            self.out.write_all(whole.strip_suffix(b"\n").unwrap_or(whole))?;
        }
        self.out.write_all(b"\n")
    }

    /// An empty buffer, in which another thread can format rows for [`Self::write_buffer`].
    pub fn buffer(&self) -> RowBuffer {
        self.buffer.emptied()
    }

    /// Writes the next rows, and empties their buffer.
    pub fn write_buffer(&mut self, buffer: &mut RowBuffer) -> io::Result<()> {
        self.catch_up()?;
        let written = self.encoder.write(buffer, &mut self.out);
        buffer.empty_into(&mut self.selected);
        written
    }

    /// Ends the table, and gives the writer back.
    pub fn finish(mut self, summary: &Summary) -> io::Result<W> {
        self.catch_up()?;
        let ending = Ending { setup: &self.buffer.setup, summary, selected: self.selected };
        self.encoder.end(ending, &mut self.out)?;
        self.out.flush()?;
        Ok(self.out)
    }

    /// Writes the header if that is still to do, and the rows that were added one by one.
    fn catch_up(&mut self) -> io::Result<()> {
        if !self.has_begun {
            self.has_begun = true;
            self.encoder.begin(&self.buffer.setup, &mut self.out)?;
        }
        if std::mem::take(&mut self.rows_in_buffer) == 0 {
            return Ok(());
        }
        let written = self.encoder.write(&mut self.buffer, &mut self.out);
        self.buffer.empty_into(&mut self.selected);
        written
    }
}
