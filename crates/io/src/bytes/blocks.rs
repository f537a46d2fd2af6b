//! A text in blocks of one size, with no regard to its records.

use std::io::{self, Read};
use std::mem::take;
use std::ops::Range;

use encoding_rs::{Encoding, UTF_8};

use super::opened::Opened;
use super::slabs::SlabEnd;
use crate::fault::Fault;
use crate::files::{Extent, SourceFile, Stream};
use crate::text::vector::count_lines;

/// The room before a block for what the slab before has left uncut, so that the block need not move.
const ROOM_BYTES: usize = 16 << 10;
/// Some processors copy a page five times as slowly to a place a few bytes past the start of another.
const ALIGNMENT: usize = 64;

/// The blocks of one text, in order. There is at least one.
pub(crate) struct Blocks {
    block_bytes: usize,
    /// `None` once the last block is out.
    rest: Option<Rest>,
    /// The text's encoding, if that is known from its start.
    pub(super) encoding: Option<&'static Encoding>,
}

enum Rest {
    /// Each thread reads its own blocks of a plain file.
    InPlace { bytes: Extent, next: u64 },
    /// A pipe, or a file that must be unpacked, is read in turn.
    Streamed(Stream),
}

impl Blocks {
    /// The blocks of a file that has been `opened`.
    pub(crate) fn of(file: &SourceFile, opened: Opened, block_bytes: usize) -> Self {
        let encoding = opened.encoding;
        let start = opened.start_in_file.filter(|_| !opened.is_all_read());
        let rest = match start.and_then(|next| Some((file.in_place()?, next))) {
            Some((bytes, next)) => Rest::InPlace { bytes, next },
            None => Rest::Streamed(opened.into_undecoded()),
        };
        Self { block_bytes, rest: Some(rest), encoding }
    }

    /// The blocks of a stream in UTF-8.
    pub(crate) fn of_utf8(text: Stream, block_bytes: usize) -> Self {
        Self { block_bytes, rest: Some(Rest::Streamed(text)), encoding: Some(UTF_8) }
    }

    /// The next block, which takes the memory of `buffer`.
    pub(super) fn next(&mut self, buffer: &mut Vec<u8>) -> Option<Block> {
        let rest = self.rest.as_mut()?;
        let mut block = Block::in_buffer(take(buffer), self.block_bytes);
        match rest {
            Rest::InPlace { bytes, next } => {
                block.unread = Some(bytes.starting_at(*next));
                let left = bytes.length().saturating_sub(*next);
                if left <= self.block_bytes as u64 {
                    block.span.end = block.span.start + left as usize;
                    block.ending = Some(Ok(()));
                }
                *next += self.block_bytes as u64;
            }
            Rest::Streamed(stream) => block.fill(stream),
        }
        if block.ending.is_some() {
            self.rest = None;
        }
        Some(block)
    }
}

#[derive(Default)]
pub(super) struct Block {
    buffer: Vec<u8>,
    /// Where its text is in the buffer.
    pub(super) span: Range<usize>,
    /// The file from the start of its text on, if that is still to be read.
    unread: Option<Extent>,
    pub(super) ending: SlabEnd,
    is_loaded: bool,
    /// These two are known once it is loaded.
    pub(super) lines: u64,
    pub(super) is_utf8: bool,
}

impl Block {
    fn in_buffer(mut buffer: Vec<u8>, length: usize) -> Self {
        let capacity = ROOM_BYTES + ALIGNMENT + length;
        buffer.resize(capacity, 0);
        // A long record may have made it far larger.
        buffer.shrink_to(2 * capacity);
        let start = ROOM_BYTES + buffer.as_ptr().align_offset(ALIGNMENT).min(ALIGNMENT);
        Self { buffer, span: start..start + length, ..Self::default() }
    }

    /// An empty block that ends the text.
    pub(super) fn failed(fault: Fault) -> Self {
        Self { ending: Some(Err(fault)), is_loaded: true, is_utf8: true, ..Self::default() }
    }

    pub(super) fn text(&self) -> &[u8] {
        &self.buffer[self.span.clone()]
    }

    /// Does all that needs no other block, unless that has been done.
    pub(super) fn load(&mut self) {
        if std::mem::replace(&mut self.is_loaded, true) {
            return;
        }
        if let Some(mut file) = self.unread.take()
            && let Err(error) = file.read_exact(&mut self.buffer[self.span.clone()])
        {
            *self = Self::failed(Fault::unreadable(error));
        }
        self.lines = count_lines(self.text());
        self.is_utf8 = is_utf8_inside(self.text());
    }

    /// Reads its text. If the source ends or fails first, this is the last block.
    fn fill(&mut self, source: &mut dyn Read) {
        let mut filled = self.span.start;
        while filled < self.span.end {
            match source.read(&mut self.buffer[filled..self.span.end]) {
                Ok(length @ 1..) => filled += length,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                ended => {
                    self.ending = Some(ended.map(drop).map_err(Fault::unreadable));
                    self.span.end = filled;
                }
            }
        }
    }

    /// Empties `before`, and gives a buffer and the span in it of that text and then its own.
    pub(super) fn after(mut self, before: &mut Vec<u8>) -> (Vec<u8>, Range<usize>) {
        let Some(start) = self.span.start.checked_sub(before.len()) else {
            before.extend_from_slice(self.text());
            let span = 0..before.len();
            return (take(before), span);
        };
        self.buffer[start..self.span.start].copy_from_slice(before);
        before.clear();
        (self.buffer, start..self.span.end)
    }
}

/// Whether a block is UTF-8, but for any character that one of its ends has cut.
fn is_utf8_inside(block: &[u8]) -> bool {
    let cut = block.iter().take(3).take_while(|&&byte| byte & 0xC0 == 0x80).count();
    let error = || str::from_utf8(&block[cut..]).err();
    block.is_ascii() || error().is_none_or(|error| error.error_len().is_none())
}
