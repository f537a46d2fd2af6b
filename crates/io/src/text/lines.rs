//! Text as numbered lines, whatever the line ends.

pub(crate) use ladderpipe_core::{Line, Word, is_blank, space_width};

/// It ends a line without counting as one. No UTF-8 text has this byte; `wrapping.rs` puts it in.
pub(super) const SOFT_LINE_END: u8 = 0xFF;

/// The lines that are not blank. Copy it to look ahead.
#[derive(Clone)]
pub(crate) struct Lines<'a> {
    rest: &'a [u8],
    number: u64,
}

impl<'a> Lines<'a> {
    pub(crate) fn new(text: &'a [u8], first_number: u64) -> Self {
        Self { rest: text, number: first_number }
    }

    pub(crate) fn peek(&self) -> Option<Line<'a>> {
        self.clone().next()
    }

    pub(crate) fn skip_lines(&mut self, count: usize) {
        for _ in 0..count {
            self.next();
        }
    }

    pub(super) fn bytes_left(&self) -> usize {
        self.rest.len()
    }

    /// The number of the line on which the bytes that are left start.
    pub(super) fn next_number(&self) -> u64 {
        self.number
    }

    /// The words of the lines that are not labels.
    pub(crate) fn numbers(self) -> impl Iterator<Item = Word<'a>> {
        self.filter(|line| !line.is_label()).flat_map(Line::words)
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    #[inline]
    fn next(&mut self) -> Option<Line<'a>> {
        while !self.rest.is_empty() {
            let end = memchr::memchr3(b'\n', b'\r', SOFT_LINE_END, self.rest);
            let end = end.unwrap_or(self.rest.len());
            let line = Line { number: self.number, text: &self.rest[..end] };
            if self.rest.get(end) != Some(&SOFT_LINE_END) {
                self.number += 1;
            }
            self.rest = &self.rest[after_line_end(self.rest, end)..];
            if !is_blank(line.text) {
                return Some(line);
            }
        }
        None
    }
}

/// Where `part`, which must be a slice of `text`, starts in it.
#[inline]
pub(super) fn offset_in(text: &[u8], part: &[u8]) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// The place after the line end at `end`, or the end of the bytes.
#[inline]
pub(crate) fn after_line_end(bytes: &[u8], end: usize) -> usize {
    if bytes[end..].starts_with(b"\r\n") { end + 2 } else { bytes.len().min(end + 1) }
}

/// The places at which lines start, the first line aside.
pub(crate) fn line_starts(text: &[u8]) -> impl Iterator<Item = usize> {
    let ends = memchr::memchr2_iter(b'\n', b'\r', text);
    ends.filter(|&end| !text[end..].starts_with(b"\r\n")).map(|end| end + 1)
}
