//! One block on its way to rows: cut from a guess, and then settled.

use super::blocks::{Block, Blocks};
use super::format::{Cursor, Format, Part, Window};
use crate::fault::Fault;
use crate::read::batch::Batch;
use crate::read::limits::{CHUNK_BYTES, too_large};
use crate::read::text::quick::{QuickParser, count_lines};

/// The text past the guess that the bridge is first given to look at.
const LOOK_AHEAD_BYTES: usize = 16 << 10;

/// What each slab leaves to the next.
pub(super) struct Handover<F: Format> {
    /// The text after the last whole row, the line on which it starts, and the mode there.
    pub(super) uncut: Vec<u8>,
    pub(super) line: u64,
    pub(super) mode: F::Mode,
    /// The bytes of the header that are still to be passed over.
    pub(super) to_skip: usize,
    /// A long row is tried again only at this length, so that its time stays linear.
    pub(super) retry_at: usize,
    pub(super) has_ended: bool,
    pub(super) tally: F::Tally,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    Issued,
    Guessed,
    Settled,
}

pub(super) struct Slab<F: Format> {
    pub(super) stage: Stage,
    block: Block,
    /// The start of the file is known, and needs no guess.
    is_first: bool,
    bridge: Part<F::Rows>,
    /// Its text is the block's buffer.
    body: Part<F::Rows>,
    /// What follows the body, if a start for that has been guessed.
    after_body: Option<AfterBody<F::Mode>>,
}

#[derive(Clone, Copy)]
struct AfterBody<Mode> {
    mode: Mode,
    lines: u64,
}

impl<F: Format> Default for Slab<F> {
    fn default() -> Self {
        Self {
            stage: Stage::Settled,
            block: Block::default(),
            is_first: false,
            bridge: Part::default(),
            body: Part::default(),
            after_body: None,
        }
    }
}

impl<F: Format> Slab<F> {
    /// Makes it the slab of the next block, and gives the bytes of the file that it stands for.
    pub(super) fn issue(&mut self, blocks: &mut Blocks, is_first: bool) -> u64 {
        let (block, bytes) = blocks.next(&mut self.body.text);
        self.block = block;
        self.is_first = is_first;
        self.stage = Stage::Issued;
        bytes
    }

    /// Reads the block and cuts its body, unless that has been done.
    pub(super) fn guess(&mut self, format: &F, parser: &mut QuickParser) {
        if self.stage != Stage::Issued {
            return;
        }
        self.stage = Stage::Guessed;
        self.after_body = None;
        self.bridge.text.clear();
        self.bridge.text.shrink_to(CHUNK_BYTES);
        F::clear(&mut self.bridge.rows);
        F::clear(&mut self.body.rows);
        self.block.read_into(&mut self.body.text);
        let text = &self.body.text;
        if !self.is_first
            && let Some(offset) = format.guess_start(&text[self.block.start..], parser)
        {
            let start = self.block.start + offset;
            let window = Window { text, stop: usize::MAX, is_all: self.block.is_all() };
            let mut cursor = Cursor { at: start, mode: F::Mode::default() };
            format.cut(window, &mut cursor, &mut self.body.rows, parser);
            self.body.span = start..cursor.at;
            let lines = count_lines(&text[start..cursor.at]);
            self.after_body = Some(AfterBody { mode: cursor.mode, lines });
        }
    }

    /// Fixes its rows and their place in the file. The slab before must have been settled.
    pub(super) fn settle(
        &mut self,
        format: &F,
        handover: &mut Handover<F>,
        parser: &mut QuickParser,
    ) {
        self.guess(format, parser);
        self.stage = Stage::Settled;
        if handover.has_ended {
            return self.drop_body();
        }
        self.skip_header(handover);
        let block = &self.body.text[self.block.start..];
        if handover.uncut.len() + block.len() < handover.retry_at && self.block.ending.is_none() {
            handover.uncut.extend_from_slice(block);
            return self.drop_body();
        }

        std::mem::swap(&mut self.bridge.text, &mut handover.uncut);
        let cursor = self.cut_bridge(format, handover.mode, parser);
        self.bridge.span = 0..cursor.at;
        self.bridge.first_line = handover.line;
        handover.line += count_lines(&self.bridge.text[..cursor.at]);
        handover.mode = cursor.mode;
        let mut last = &mut self.bridge;
        if let Some(after_body) = self.after_body {
            format.settle(last, &mut handover.tally, None);
            last = &mut self.body;
            last.first_line = handover.line;
            handover.line += after_body.lines;
            handover.mode = after_body.mode;
        }

        let uncut = last.text.len() - last.span.end;
        let most_uncut = format.most_uncut(&handover.tally);
        let ending = match self.block.ending.take() {
            Some(ending) => Some(ending.map_err(Fault::unreadable)),
            None if uncut > most_uncut => {
                Some(Err(too_large("a case, with the text around it,", most_uncut)))
            }
            None => None,
        };
        let ending = ending.map(|ending| ending.map_err(|fault| fault.on_line(handover.line)));
        handover.has_ended = ending.is_some();
        format.settle(last, &mut handover.tally, ending);
        handover.retry_at = (2 * uncut).min(most_uncut + 1);
        if last.span.end == 0 && !handover.has_ended {
            std::mem::swap(&mut last.text, &mut handover.uncut);
        } else if !handover.has_ended {
            handover.uncut.extend_from_slice(&last.text[last.span.end..]);
        }
    }

    /// Adds the next entries to the batch. `false` if there are no more.
    pub(super) fn add_entries(
        &mut self,
        format: &F,
        parser: &mut QuickParser,
        batch: &mut Batch,
    ) -> bool {
        format.add_entries(&mut self.bridge, parser, batch)
            || format.add_entries(&mut self.body, parser, batch)
    }

    fn skip_header(&mut self, handover: &mut Handover<F>) {
        let skipped = handover.to_skip.min(self.body.text.len() - self.block.start);
        if skipped > 0 {
            handover.to_skip -= skipped;
            self.block.start += skipped;
            self.drop_body();
        }
    }

    /// Cuts the bridge up to the body, or drops the body and goes on to the end of the block.
    fn cut_bridge(
        &mut self,
        format: &F,
        mode: F::Mode,
        parser: &mut QuickParser,
    ) -> Cursor<F::Mode> {
        let block = &self.body.text[self.block.start..];
        let left_over = self.bridge.text.len();
        let mut cursor = Cursor { at: 0, mode };
        let mut cut_to = |stop: usize, taken: usize, cursor: &mut Cursor<F::Mode>| {
            let Part { text, rows, .. } = &mut self.bridge;
            text.extend_from_slice(&block[text.len() - left_over..taken]);
            let is_all = self.block.is_all() && taken == block.len();
            format.cut(Window { text, stop, is_all }, cursor, rows, parser);
        };
        if self.after_body.is_some() {
            let guess = self.body.span.start - self.block.start;
            let stop = left_over + guess;
            cut_to(stop, block.len().min(guess + LOOK_AHEAD_BYTES), &mut cursor);
            if cursor.at < stop {
                cut_to(stop, block.len(), &mut cursor);
            }
            if cursor == (Cursor { at: stop, mode: F::Mode::default() }) {
                return cursor;
            }
        }
        cut_to(usize::MAX, block.len(), &mut cursor);
        self.drop_body();
        cursor
    }

    fn drop_body(&mut self) {
        self.after_body = None;
        F::clear(&mut self.body.rows);
    }
}
