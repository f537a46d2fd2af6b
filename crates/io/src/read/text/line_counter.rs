//! The number of the line at a place in a text.

use super::quick::count_lines;

/// Counts lines only when a fault needs one, and from where the last count ended.
pub(crate) struct LineCounter<'a> {
    pub(crate) text: &'a [u8],
    counted_to: usize,
    line: u64,
}

impl<'a> LineCounter<'a> {
    /// For a text that is on `line` at `place`.
    pub(crate) fn new(text: &'a [u8], place: usize, line: u64) -> Self {
        Self { text, counted_to: place, line }
    }

    /// The place must not be between the two bytes of a CRLF.
    pub(crate) fn line_at(&mut self, place: usize) -> u64 {
        if place >= self.counted_to {
            self.line += count_lines(&self.text[self.counted_to..place]);
        } else {
            self.line -= count_lines(&self.text[place..self.counted_to]);
        }
        self.counted_to = place;
        self.line
    }
}
