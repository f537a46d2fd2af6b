//! A file of which any thread can read any block.

use std::borrow::Cow;
use std::io::{self, Read};
use std::ops::Range;

use ladderpipe_decode::Pieces;

use crate::read::bytes::InPlace;

/// Some processors copy a page five times as slowly to a place a few bytes past the start of another.
pub(super) const ALIGNMENT: usize = 64;

pub(crate) struct PlacedText {
    bytes: InPlace,
    pieces: Pieces,
}

impl PlacedText {
    /// It fails if the file's start cannot be read.
    pub(super) fn new(bytes: InPlace) -> io::Result<Self> {
        let mut start = Vec::new();
        bytes.from(0)?.take(Pieces::REACH as u64).read_to_end(&mut start)?;
        Ok(Self { pieces: Pieces::new(&start), bytes })
    }

    pub(super) fn length(&self) -> u64 {
        self.bytes.length()
    }

    /// Puts the text of a block at the end of `buffer`, and gives the place where it starts there.
    ///
    /// Each end of the block moves up to where no character is cut, as it does for its neighbour.
    pub(super) fn read(&self, block: Range<u64>, buffer: &mut Vec<u8>) -> io::Result<usize> {
        let with_reach = self.length().min(block.end + Pieces::REACH as u64);
        let length = (with_reach - block.start) as usize;
        buffer.resize(ALIGNMENT + length, 0);
        let first = buffer.as_ptr().align_offset(ALIGNMENT).min(ALIGNMENT);
        let bytes = &mut buffer[first..first + length];
        self.bytes.from(block.start)?.read_exact(bytes)?;

        let mark = (self.pieces.mark_bytes() as u64).saturating_sub(block.start) as usize;
        let boundary = |place: usize| mark.max(place + self.pieces.boundary(&bytes[place..]));
        let start = first + if block.start == 0 { mark } else { boundary(0) };
        let end = first + boundary((block.end - block.start) as usize);
        buffer.truncate(end);
        if let Cow::Owned(text) = self.pieces.decode(&buffer[start..], self.bytes.from(0)?)? {
            *buffer = text;
            return Ok(0);
        }
        Ok(start)
    }
}
