//! A file's text in blocks of one size, cut with no regard to its rows.

use std::io::{self, Read};
use std::ops::Range;
use std::sync::Arc;

use super::placed::{ALIGNMENT, PlacedText};
use crate::read::bytes::{InPlace, Opened};
use crate::read::source::{SourceFile, Stream};

/// The blocks of one file, in order. There is at least one.
pub(crate) struct Blocks {
    block_bytes: usize,
    /// `None` once the last block is out.
    supply: Option<Supply>,
}

enum Supply {
    Placed { text: Arc<PlacedText>, next: u64 },
    Streamed(Stream),
}

/// One block.
#[derive(Default)]
pub(super) struct Block {
    /// Where its text is, if that is still to be read.
    unread: Option<(Arc<PlacedText>, Range<u64>)>,
    /// Its text is that of its buffer from here on.
    pub(super) start: usize,
    /// For the last block, how the file has ended.
    pub(super) ending: Option<io::Result<()>>,
}

impl Blocks {
    /// The threads read the blocks of a plain file themselves. Those of a pipe, or of a file that
    /// must be unpacked, are read in turn from `opened`. `block_bytes` must be even.
    pub(crate) fn of(file: &SourceFile, opened: Opened, block_bytes: usize) -> Self {
        if !opened.is_within(block_bytes)
            && let Some(bytes) = InPlace::of(file)
            && let Ok(text) = PlacedText::new(bytes)
        {
            let supply = Supply::Placed { text: Arc::new(text), next: 0 };
            return Self { block_bytes, supply: Some(supply) };
        }
        Self::streamed(opened.into_stream(), block_bytes)
    }

    /// The stream must be in UTF-8.
    pub(crate) fn streamed(text: Stream, block_bytes: usize) -> Self {
        Self { block_bytes, supply: Some(Supply::Streamed(text)) }
    }

    pub(super) fn have_ended(&self) -> bool {
        self.supply.is_none()
    }

    /// The next block, which goes with `buffer`, and the bytes of the file that it stands for.
    pub(super) fn next(&mut self, buffer: &mut Vec<u8>) -> (Block, u64) {
        let mut block = Block::default();
        let mut bytes = 0;
        match &mut self.supply {
            Some(Supply::Placed { text, next }) => {
                let end = text.length().min(*next + self.block_bytes as u64);
                bytes = end - *next;
                block.unread = Some((Arc::clone(text), *next..end));
                block.ending = (end == text.length()).then_some(Ok(()));
                *next = end;
            }
            Some(Supply::Streamed(stream)) => {
                buffer.clear();
                buffer.reserve_exact(ALIGNMENT + self.block_bytes);
                block.start = buffer.as_ptr().align_offset(ALIGNMENT).min(ALIGNMENT);
                buffer.resize(block.start, 0);
                let read = stream.take(self.block_bytes as u64).read_to_end(buffer);
                bytes = (buffer.len() - block.start) as u64;
                if read.is_err() || bytes < self.block_bytes as u64 {
                    block.ending = Some(read.map(drop));
                }
            }
            None => {}
        }
        if block.ending.is_some() {
            self.supply = None;
        }
        (block, bytes)
    }
}

impl Block {
    /// Makes sure that its text is in its buffer.
    pub(super) fn read_into(&mut self, buffer: &mut Vec<u8>) {
        let Some((text, place)) = self.unread.take() else { return };
        match text.read(place, buffer) {
            Ok(start) => self.start = start,
            Err(error) => {
                buffer.clear();
                self.ending = Some(Err(error));
            }
        }
    }

    /// Whether the file ends with it, and has been read whole.
    pub(super) fn is_all(&self) -> bool {
        matches!(self.ending, Some(Ok(())))
    }
}
