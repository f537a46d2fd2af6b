//! Reading a case from text: lines as words, and what can be wrong with them.
//!
//! Each puzzle has its one plain parser beside it, which takes the case either on a line for each
//! rung or row, or all on one line. Finding a case among other text is left to the caller. Nothing
//! is allocated for a size until it has been checked, and nothing at all for the number of rungs.

use std::ops::Range;
use std::str::FromStr;

use crate::{Case, Kind, ladder, pipe};
use ladderpipe_messages::{Message, quoted};

impl Case {
    /// Reads a case from its header line, and a line for each rung or row.
    pub fn from_lines<'a>(
        kind: Kind,
        header: Line<'a>,
        body: impl Iterator<Item = Line<'a>> + Clone,
    ) -> Result<Self, Flaw<'a>> {
        match kind {
            Kind::Ladder => ladder::from_lines(header, body).map(Self::Ladder),
            Kind::Pipe => pipe::from_lines(header, body).map(Self::Pipe),
        }
    }

    /// Reads a case that stands on one line, with nothing else.
    pub fn from_one_line(kind: Kind, line: Line<'_>) -> Result<Self, Flaw<'_>> {
        match kind {
            Kind::Ladder => ladder::from_one_line(line).map(Self::Ladder),
            Kind::Pipe => pipe::from_one_line(line).map(Self::Pipe),
        }
    }
}

/// What keeps some words from being a legal case, and where.
///
/// The messages are boxed, since every number that is read returns room for one of these.
pub struct Flaw<'a> {
    /// The part of a line that is to blame.
    pub place: Word<'a>,
    /// What is wrong, in a sentence.
    pub cause: Box<Message>,
    /// What to do about it.
    pub hint: Option<Box<Message>>,
}

impl<'a> Flaw<'a> {
    #[cold]
    pub(crate) fn at(place: Word<'a>, cause: Message) -> Self {
        Self { place, cause: cause.into(), hint: None }
    }

    pub(crate) fn hint(self, hint: Message) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }
}

/// Why a text is not one case in the statement's form.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.message())]
pub struct ParseCaseError {
    line: u64,
    cause: Message,
}

impl ParseCaseError {
    /// The line and the cause.
    pub fn message(&self) -> Message {
        Message::new("case-on-line").with("line", self.line).saying("cause", self.cause.clone())
    }
}

/// Reads one ladder or grid, with any white space between its numbers.
///
/// It fails unless the text is one legal case and nothing more. The case need not keep a
/// statement's bounds: [`Problem::check`](crate::Problem::check) tests those.
///
/// ```
/// use ladderpipe_core::{Case, Kind};
///
/// let ladder: Case = "3 2 4  1 1  2 2".parse()?;
/// assert_eq!(ladder.kind(), Kind::Ladder);
///
/// let grid: Case = "3\n0 0 0\n0 0 0\n1 0 0\n".parse()?;
/// assert_eq!(grid.kind(), Kind::Pipe);
///
/// let error = "3 2 4\n1 1\n1 2".parse::<Case>().unwrap_err();
/// assert_eq!(error.to_string(), "line 3: rung 1 2 touches rung 1 1 on line 2");
/// # Ok::<(), ladderpipe_core::ParseCaseError>(())
/// ```
impl FromStr for Case {
    type Err = ParseCaseError;

    fn from_str(text: &str) -> Result<Self, ParseCaseError> {
        // Only the order of the numbers matters, so line ends are read as spaces.
        let all = Line { number: 1, text: text.as_bytes() };
        Self::from_one_line(kind_of(all), all)
            .map_err(|flaw| ParseCaseError { line: flaw.place.line_number(), cause: *flaw.cause })
    }
}

/// The third number tells legal cases apart: a ladder's H is never 0, and the grid's cell on which
/// the pipe starts always is. That may be the very number that is wrong, so a text whose length
/// suits only one kind is taken for that kind, and its error speaks of the right problem.
fn kind_of(text: Line<'_>) -> Kind {
    let number = |index| text.words().nth(index)?.value();
    let length = text.words().count();
    let suits_grid = number(0).is_some_and(|side| side.saturating_pow(2) == length - 1);
    let suits_ladder =
        number(1).is_some_and(|rungs| rungs.saturating_mul(2).saturating_add(3) == length);
    let is_grid = if suits_grid == suits_ladder { number(2) == Some(0) } else { suits_grid };
    if is_grid { Kind::Pipe } else { Kind::Ladder }
}

/// A line of a text, without its line end.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// The number by which messages know it.
    pub number: u64,
    /// Its bytes, which need not be UTF-8.
    pub text: &'a [u8],
}

/// A run of anything but space, or some other part of a line.
#[derive(Clone, Copy)]
pub struct Word<'a> {
    /// The line that it is on.
    pub line: Line<'a>,
    start: usize,
    end: usize,
}

/// The words of a line.
#[derive(Clone)]
pub struct Words<'a> {
    line: Line<'a>,
    at: usize,
}

/// The bytes that the space at the start of `text` takes, or 0.
#[inline]
pub fn space_width(text: &[u8]) -> usize {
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

/// Whether it holds nothing but space.
#[inline]
pub fn is_blank(text: &[u8]) -> bool {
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
    /// A text that is looked at as a line, though no message will name it.
    #[inline]
    pub fn unnumbered(text: &'a [u8]) -> Self {
        Self { number: 0, text }
    }

    /// Its words, whatever the kinds of space between them.
    #[inline]
    pub fn words(self) -> Words<'a> {
        Words { line: self, at: 0 }
    }

    /// This part of the line as a word, whatever stands around it.
    #[inline]
    pub fn word_at(self, span: Range<usize>) -> Word<'a> {
        Word { line: self, start: span.start, end: span.end }
    }

    /// The first `N` words, if there are as many.
    #[inline]
    pub(crate) fn first_words<const N: usize>(self) -> Option<[Word<'a>; N]> {
        self.words().next_few()
    }

    /// The words, if there are exactly `N`.
    #[inline]
    pub fn exactly<const N: usize>(self) -> Option<[Word<'a>; N]> {
        let mut words = self.words();
        let found = words.next_few()?;
        words.next().is_none().then_some(found)
    }

    /// Whether it does not start with a number, and so is skipped outside a case.
    #[inline]
    pub fn is_label(self) -> bool {
        !self.words().next().is_some_and(Word::is_numeric)
    }

    /// All of the line from its first word on.
    pub fn whole(self) -> Word<'a> {
        self.word_at(skip_spaces(self.text, 0)..self.text.len())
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
    /// Its place in its line.
    pub fn span(self) -> Range<usize> {
        self.start..self.end
    }

    /// Its text.
    #[inline]
    pub fn bytes(self) -> &'a [u8] {
        &self.line.text[self.start..self.end]
    }

    /// Its value, if it is all digits and fits.
    #[inline]
    pub fn value(self) -> Option<usize> {
        let mut value = 0usize;
        for byte in self.bytes() {
            if !byte.is_ascii_digit() {
                return None;
            }
            value = value.checked_mul(10)?.checked_add(usize::from(byte - b'0'))?;
        }
        Some(value)
    }

    /// Its value, or why it has none.
    #[inline]
    pub fn number(self) -> Result<usize, Flaw<'a>> {
        self.value().ok_or_else(|| self.no_number())
    }

    #[cold]
    fn no_number(self) -> Flaw<'a> {
        let why = match self.bytes() {
            digits if digits.iter().all(u8::is_ascii_digit) => Message::new("number-too-large"),
            [b'-', ..] if self.is_numeric() => Message::new("number-negative"),
            _ => Message::new("number-not-whole"),
        };
        Flaw::at(self, why.with("word", quoted(self.bytes())))
    }

    /// Whether it is meant as a number: `-1`, `41.0`, `3,397,993` or `１`, but not `1.` or `1번`.
    #[inline]
    pub fn is_numeric(self) -> bool {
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

    /// This word, `last` and what stands between them on the line.
    pub(crate) fn through(self, last: Self) -> Self {
        Self { end: last.end, ..self }
    }

    /// The number of its line, counting any line ends in a text that is read as one line.
    pub(crate) fn line_number(self) -> u64 {
        let above = self.line.text[..self.start].iter().filter(|&&byte| byte == b'\n');
        self.line.number + above.count() as u64
    }
}
