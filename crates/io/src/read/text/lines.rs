//! Text as lines of words, whatever the line ends and the kinds of space.

use std::fmt::Display;
use std::ops::Range;

use crate::fault::{Fault, FaultKind};
use crate::wording::quoted;

/// It ends a line without counting as one. No UTF-8 text has this byte; `wrapping.rs` puts it in.
pub(super) const SOFT_LINE_END: u8 = 0xFF;

/// The lines that are not blank. Copy it to look ahead.
#[derive(Clone)]
pub(crate) struct Lines<'a> {
    rest: &'a [u8],
    number: u64,
}

#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    pub(crate) number: u64,
    pub(crate) text: &'a [u8],
}

/// A run of anything but space.
#[derive(Clone, Copy)]
pub(crate) struct Word<'a> {
    pub(crate) line: Line<'a>,
    start: usize,
    end: usize,
}

#[derive(Clone)]
pub(crate) struct Words<'a> {
    line: Line<'a>,
    at: usize,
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

/// The number of LF, CR and CRLF.
pub(crate) fn count_lines(bytes: &[u8]) -> u64 {
    let lone_cr = memchr::memchr_iter(b'\r', bytes).filter(|&at| bytes.get(at + 1) != Some(&b'\n'));
    (memchr::memchr_iter(b'\n', bytes).count() + lone_cr.count()) as u64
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

/// The bytes that the space at the start of `text` takes, or 0.
#[inline]
pub(crate) fn space_width(text: &[u8]) -> usize {
    match text {
        [b'!'..=b'~', ..] => 0,
        // The last of these is DOS's end-of-file mark.
        [b' ' | b'\t' | b'\n' | b'\r' | 0x0B | 0x0C | 0x1A, ..] => 1,
        // This is the no-break space.
        [0xC2, 0xA0, ..] => 2,
        // These are the spaces from U+2000 on, the full-width space, and a byte-order mark left by `cat`.
        [0xE2, 0x80, 0x80..=0x8B | 0xAF, ..] | [0xE3, 0x80, 0x80, ..] | [0xEF, 0xBB, 0xBF, ..] => 3,
        _ => 0,
    }
}

#[inline]
pub(crate) fn is_blank(text: &[u8]) -> bool {
    skip_spaces(text, 0) == text.len()
}

#[inline]
fn skip_spaces(text: &[u8], mut at: usize) -> usize {
    while let width @ 1.. = space_width(&text[at..]) {
        at += width;
    }
    at
}

impl<'a> Line<'a> {
    /// A text that is looked at as a line, though no fault will name it.
    #[inline]
    pub(crate) fn unnumbered(text: &'a [u8]) -> Self {
        Self { number: 0, text }
    }

    #[inline]
    pub(crate) fn words(self) -> Words<'a> {
        Words { line: self, at: 0 }
    }

    /// This part of the line as a word, whatever stands around it.
    pub(super) fn word_at(self, span: Range<usize>) -> Word<'a> {
        Word { line: self, start: span.start, end: span.end }
    }

    /// The first `N` words, if there are as many.
    #[inline]
    pub(crate) fn first_words<const N: usize>(self) -> Option<[Word<'a>; N]> {
        self.words().next_few()
    }

    /// The words, if there are exactly `N`.
    #[inline]
    pub(crate) fn exactly<const N: usize>(self) -> Option<[Word<'a>; N]> {
        let mut words = self.words();
        let found = words.next_few()?;
        words.next().is_none().then_some(found)
    }

    /// Whether it does not start with a number, and so is skipped outside a case.
    pub(crate) fn is_label(self) -> bool {
        !self.words().next().is_some_and(Word::is_numeric)
    }

    pub(crate) fn fault(self, kind: FaultKind, cause: impl Display) -> Fault {
        self.fault_at(skip_spaces(self.text, 0)..self.text.len(), kind, cause)
    }

    fn fault_at(self, span: Range<usize>, kind: FaultKind, cause: impl Display) -> Fault {
        Fault::new(kind, cause).on_line(self.number).showing(self.text, span)
    }
}

impl<'a> Words<'a> {
    #[inline]
    fn next_few<const N: usize>(&mut self) -> Option<[Word<'a>; N]> {
        let mut found = [Word { line: self.line, start: 0, end: 0 }; N];
        for word in &mut found {
            *word = self.next()?;
        }
        Some(found)
    }
}

impl<'a> Iterator for Words<'a> {
    type Item = Word<'a>;

    #[inline]
    fn next(&mut self) -> Option<Word<'a>> {
        let text = self.line.text;
        let start = skip_spaces(text, self.at);
        self.at =
            (start + 1..text.len()).find(|&at| space_width(&text[at..]) > 0).unwrap_or(text.len());
        (start < text.len()).then_some(Word { line: self.line, start, end: self.at })
    }
}

impl<'a> Word<'a> {
    #[inline]
    pub(crate) fn bytes(self) -> &'a [u8] {
        &self.line.text[self.start..self.end]
    }

    /// Its value, if it is all digits and fits.
    #[inline]
    pub(crate) fn value(self) -> Option<usize> {
        let mut value = 0usize;
        for byte in self.bytes() {
            if !byte.is_ascii_digit() {
                return None;
            }
            value = value.checked_mul(10)?.checked_add(usize::from(byte - b'0'))?;
        }
        Some(value)
    }

    #[inline]
    pub(crate) fn number(self) -> Result<usize, Fault> {
        self.value().ok_or_else(|| {
            let why = match self.bytes() {
                digits if digits.iter().all(u8::is_ascii_digit) => "is past the size limit",
                [b'-', ..] if self.is_numeric() => "is negative",
                _ => "is not a whole number",
            };
            self.fault(FaultKind::BadCase, format_args!("{} {why}", quoted(self.bytes())))
        })
    }

    /// Whether it is meant as a number: `-1`, `41.0`, `3,397,993` or `１`, but not `1.` or `1번`.
    pub(crate) fn is_numeric(self) -> bool {
        let signs: [&[u8]; 3] = [b"-", b"+", "−".as_bytes()];
        let digits =
            signs.iter().find_map(|sign| self.bytes().strip_prefix(*sign)).unwrap_or(self.bytes());
        match digits {
            [b'0'..=b'9', .., b'0'..=b'9'] | [b'0'..=b'9'] => {
                digits.iter().all(|byte| byte.is_ascii_digit() || b".,eE+".contains(byte))
            }
            [] => false,
            _ => digits.chunks(3).all(|letter| matches!(letter, [0xEF, 0xBC, 0x90..=0x99])),
        }
    }

    pub(crate) fn fault(self, kind: FaultKind, cause: impl Display) -> Fault {
        self.fault_through(self, kind, cause)
    }

    /// A fault that covers this word, `last` and what stands between them on the line.
    pub(crate) fn fault_through(self, last: Self, kind: FaultKind, cause: impl Display) -> Fault {
        self.line.fault_at(self.start..last.end, kind, cause)
    }
}
