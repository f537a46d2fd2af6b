//! What a format must know to be read in slabs.

use std::ops::Range;

use crate::fault::Fault;
use crate::read::batch::Batch;
use crate::read::limits::ROW_BYTES;
use crate::read::text::LineCounter;
use crate::read::text::quick::QuickParser;

/// The text in which rows are looked for.
#[derive(Clone, Copy)]
pub(crate) struct Window<'a> {
    pub(crate) text: &'a [u8],
    /// A row that starts here or later is left, though it may be looked at.
    pub(crate) stop: usize,
    /// Whether the file ends with the text.
    pub(crate) is_all: bool,
}

impl Window<'_> {
    /// The same less any CR at its end, which may be half of a CRLF.
    pub(crate) fn without_half_line_end(self) -> Self {
        match self.text.strip_suffix(b"\r") {
            Some(text) if !self.is_all => Self { text, ..self },
            _ => self,
        }
    }

    /// Whether there is more to cut from this place on.
    #[inline]
    pub(crate) fn goes_on_at(self, place: usize) -> bool {
        place < self.stop.min(self.text.len())
    }
}

/// How far cutting has come.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Cursor<Mode> {
    pub(crate) at: usize,
    pub(crate) mode: Mode,
}

/// Some rows that follow one another, and the text that they stand in.
#[derive(Default)]
pub(crate) struct Part<Rows> {
    pub(crate) text: Vec<u8>,
    /// What the rows take of the text.
    pub(crate) span: Range<usize>,
    /// The line on which that starts. It is known once the slab is settled.
    pub(crate) first_line: u64,
    pub(crate) rows: Rows,
}

impl<Rows> Part<Rows> {
    /// The rows, and the text with the means to tell its lines.
    pub(crate) fn rows_and_lines(&mut self) -> (&mut Rows, LineCounter<'_>) {
        (&mut self.rows, LineCounter::new(&self.text, self.span.start, self.first_line))
    }
}

/// A format, set up for one file. Only [`settle`](Self::settle) runs on one thread at a time.
pub(crate) trait Format: Send + Sync + 'static {
    /// What cutting notes of the rows of a part.
    type Rows: Default + Send;
    /// What cutting must remember from one window to the next. The default is "at a row's start".
    type Mode: Copy + Default + PartialEq + Send;
    /// What is known of all the rows so far, such as their number.
    type Tally: Send;

    /// Empties the rows, but keeps their memory.
    fn clear(rows: &mut Self::Rows);

    /// Where a row probably starts in a text that begins anywhere in the file.
    fn guess_start(&self, text: &[u8], parser: &mut QuickParser) -> Option<usize>;

    /// Adds the rows from the cursor on, as far as the window shows that they have ended, and moves
    /// the cursor past them. What it finds must not depend on where the window ends.
    fn cut(
        &self,
        window: Window<'_>,
        cursor: &mut Cursor<Self::Mode>,
        rows: &mut Self::Rows,
        parser: &mut QuickParser,
    );

    /// Takes note of the next part of the file. With the last comes how reading has ended.
    fn settle(
        &self,
        part: &mut Part<Self::Rows>,
        tally: &mut Self::Tally,
        ending: Option<Result<(), Fault>>,
    );

    /// If more than this many bytes cannot be cut, the rest of the file is given up.
    fn most_uncut(&self, _tally: &Self::Tally) -> usize {
        ROW_BYTES
    }

    /// Adds the next entries of a settled part, until the batch is full. `false` if it has no more.
    fn add_entries(
        &self,
        part: &mut Part<Self::Rows>,
        parser: &mut QuickParser,
        batch: &mut Batch,
    ) -> bool;
}
