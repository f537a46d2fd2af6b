//! What the lines between two cases say.
//!
//! [`read`] is the one reader of a gap. Below a sound case, any thread boils its result down to a
//! [`ShortGap`], so that giving answers to cases, which goes in turn, has little left to do.

use super::labels::{self, Claim, Stated, digit_groups};
use super::lines::{Line, Lines, Word, offset_in};
use super::sections::{Shape, hides_a_case};
use super::vector::{Declined, Spacing};
use super::wrapping::unwrapped;
use crate::stored::EXACT_DIGITS;

/// One thing that a gap says.
#[derive(Clone, Copy)]
pub(super) enum GapItem<'a> {
    /// A lone number before any other in the file, which is the count.
    Count(Line<'a>),
    /// A label that looks like a case.
    SkippedCase(Line<'a>),
    /// A label that states an answer below such a one.
    AnswerToSkippedCase(Line<'a>),
    Numbered(Numbered<'a>),
    Answer(Stated<'a>),
}

/// Calls `visit` on each item in the lines up to the next case, and gives the header of that.
pub(super) fn read<'a>(
    mut lines: Lines<'a>,
    mut may_have_count: bool,
    mut visit: impl FnMut(GapItem<'a>),
) -> Option<Line<'a>> {
    let mut answer_lines = AnswerLines::default();
    let mut is_below_skipped_case = false;
    loop {
        let line = lines.next()?;
        match Shape::of(line, &lines) {
            Shape::Label if hides_a_case(line) => {
                visit(GapItem::SkippedCase(line));
                is_below_skipped_case = true;
            }
            Shape::Label => {
                if let Some(numbered) = Numbered::of(line) {
                    visit(GapItem::Numbered(numbered));
                    continue;
                }
                for stated in answer_lines.in_label(line, &lines) {
                    visit(if is_below_skipped_case {
                        GapItem::AnswerToSkippedCase(line)
                    } else {
                        GapItem::Answer(stated)
                    });
                }
            }
            Shape::Lone if may_have_count => {
                visit(GapItem::Count(line));
                may_have_count = false;
            }
            Shape::Lone => {
                for number in line.words() {
                    visit(GapItem::Answer(answer_lines.bare(number)));
                }
            }
            _ => return Some(line),
        }
    }
}

/// Reads the numbers that lines outside a case state as answers.
pub(super) struct AnswerLines {
    /// What the last label says of the lone numbers below it.
    heading: Claim,
    /// Whether no number has come since that label.
    is_waiting: bool,
}

impl Default for AnswerLines {
    fn default() -> Self {
        Self { heading: Claim::Bare, is_waiting: false }
    }
}

impl AnswerLines {
    /// `below` is the text after the label.
    pub(super) fn in_label<'a>(&mut self, label: Line<'a>, below: &Lines<'_>) -> Vec<Stated<'a>> {
        if is_decoration(label) {
            if !self.is_waiting {
                self.heading = Claim::Bare;
            }
            return Vec::new();
        }
        let mut below = below.clone();
        let next = below.find(|&line| !is_decoration(line));
        let is_above_a_number = next.is_some_and(|next| Shape::of(next, &below) == Shape::Lone);
        self.is_waiting = true;
        let stated = labels::stated_answers(label, is_above_a_number);
        self.heading =
            if stated.is_empty() { labels::claim_of_heading(label) } else { Claim::Bare };
        stated
    }

    pub(super) fn bare<'a>(&mut self, number: Word<'a>) -> Stated<'a> {
        self.is_waiting = false;
        Stated::new(self.heading, number)
    }
}

/// A code fence or a rule, which may stand between a heading and its number.
fn is_decoration(line: Line<'_>) -> bool {
    let text = line.text.trim_ascii_start();
    let is_fence = text.starts_with(b"```") || text.starts_with(b"~~~");
    let is_sign = |byte: &u8| byte.is_ascii() && !byte.is_ascii_alphanumeric();
    text.iter().all(is_sign) || is_fence && !text.iter().any(u8::is_ascii_digit)
}

/// A line such as `#1 41` or `Case #1: 41`.
#[derive(Clone, Copy)]
pub(super) struct Numbered<'a> {
    /// The case, counted from 1.
    pub(super) number: usize,
    /// Where that number stands.
    pub(super) digits: Word<'a>,
    pub(super) answer: Word<'a>,
}

impl<'a> Numbered<'a> {
    pub(super) fn of(line: Line<'a>) -> Option<Self> {
        let [tag, answer] = match line.exactly() {
            Some([case, tag, answer]) if case.bytes().eq_ignore_ascii_case(b"case") => {
                [tag, answer]
            }
            _ => line.exactly()?,
        };
        let number = str::from_utf8(tag.bytes()).ok()?.strip_prefix('#')?.trim_end_matches(':');
        let start = offset_in(line.text, number.as_bytes());
        let digits = line.word_at(start..start + number.len());
        answer.is_numeric().then_some(Self { number: number.parse().ok()?, digits, answer })
    }
}

const LONGEST_PATTERN: usize = 512;
const MOST_PATTERNS: usize = 64;
/// Three numbers on a line could be a case, and whether they are depends on their digits.
const MOST_NUMBERS_ON_A_LINE: usize = 2;

/// What a gap says, by the places of its numbers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ShortGap {
    Empty,
    /// One answer, and the number of the case that its label names.
    One {
        answer: GapSpan,
        named: Option<GapSpan>,
    },
    /// A line such as `#1 41`.
    Numbered {
        number: GapSpan,
        answer: GapSpan,
    },
    /// More than that, or something to warn of.
    Other,
}

/// The place of a number in its gap.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct GapSpan {
    start: u16,
    length: u16,
}

impl GapSpan {
    fn of(word: Word<'_>, gap: &[u8]) -> Self {
        Self { start: offset_in(gap, word.bytes()) as u16, length: word.bytes().len() as u16 }
    }

    #[inline]
    pub(super) fn bytes(self, gap: &[u8]) -> &[u8] {
        &gap[self.start.into()..][..self.length.into()]
    }
}

/// The patterns that a thread has met.
///
/// A long text labels all its cases alike, as in `Output 7` / `41` / `Input 8`, and what such lines
/// mean does not depend on their digits. Reading a label takes many times as long as parsing a
/// case, so [`read`] is asked once for each *pattern*: a gap with a `0` for each of its digits.
#[derive(Default)]
pub(crate) struct GapPatterns {
    known: Vec<(Vec<u8>, Option<ShortGap>)>,
    /// The pattern of the last gap.
    pattern: Vec<u8>,
}

impl GapPatterns {
    /// What the gap after a case that ends at `start` says, and the start of the line of the next
    /// header. The text must end with a whole line.
    #[inline]
    pub(crate) fn read(
        &mut self,
        text: &[u8],
        start: usize,
        is_all: bool,
    ) -> Result<(ShortGap, usize), Declined> {
        let end = next_header(text, start).ok_or(Declined::Unusual)?;
        if end == text.len() && !is_all {
            return Err(Declined::RanOut);
        }
        Ok((self.recall(&text[start..end]).ok_or(Declined::Unusual)?, end))
    }

    #[inline]
    fn recall(&mut self, gap: &[u8]) -> Option<ShortGap> {
        if gap.len() > LONGEST_PATTERN {
            return summarize(gap).and(Some(ShortGap::Other));
        }
        self.pattern.clear();
        self.pattern
            .extend(gap.iter().map(|&byte| if byte.is_ascii_digit() { b'0' } else { byte }));
        if let Some(&(_, summary)) = self.known.iter().find(|(known, _)| *known == self.pattern) {
            return summary;
        }
        if self.known.len() == MOST_PATTERNS {
            self.known.clear();
        }
        let summary = summarize(gap);
        self.known.push((self.pattern.clone(), summary));
        summary
    }
}

/// A guess at the start of the line of the next header, or the end of the text: the first line that
/// starts with a digit, unless that is a lone number with no row of cells below it. [`summarize`]
/// and the vector parser check the guess. `None` if more stands on the line of `start`.
#[inline]
fn next_header(text: &[u8], start: usize) -> Option<usize> {
    let (mut line, mut word) = next_line(text, start)?;
    while word < text.len() {
        let rest = &text[word..];
        let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
        if digits == 0 {
            let length = memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
            (line, word) = next_line(text, word + length)?;
            continue;
        }
        let Some(below) = next_line(text, word + digits) else { break };
        let is_above_cells = matches!(text[below.1..], [b'0' | b'1', b' ' | b'\t' | 0xC2, ..])
            && next_line(text, below.1 + 1).is_none();
        // Whether such a number is a row of cells with no spaces is more than a pattern can tell.
        if is_above_cells || rest.starts_with(b"00") {
            break;
        }
        (line, word) = below;
    }
    Some(line)
}

/// The start of the next line that is not blank, and of its first word. `None` unless only white
/// space stands between `at` and the end of its line.
#[inline]
fn next_line(text: &[u8], at: usize) -> Option<(usize, usize)> {
    let word = Spacing::Literal.skip(text, at);
    if word == text.len() {
        return Some((word, word));
    }
    let line_end = text[at..word].iter().rposition(|byte| matches!(byte, b'\n' | b'\r'))?;
    Some((at + line_end + 1, word))
}

/// `None` unless it is sure that these lines hold no case, nor a part of one.
fn summarize(text: &[u8]) -> Option<ShortGap> {
    let has_few_numbers = |line| digit_groups(line).count() <= MOST_NUMBERS_ON_A_LINE;
    let mut lines = str::from_utf8(text).ok()?.split(['\n', '\r']);
    if !lines.all(has_few_numbers) || unwrapped(text) != text {
        return None;
    }
    // Whether a long number fits a machine's word depends on its digits.
    let is_long = |digits: &[u8]| digits.len() > EXACT_DIGITS;
    let has_long_number = text.split(|byte| !byte.is_ascii_digit()).any(is_long);
    let mut summary = if has_long_number { ShortGap::Other } else { ShortGap::Empty };
    let span = |word| GapSpan::of(word, text);
    let header = read(Lines::new(text, 0), false, |item| {
        summary = match (summary, item) {
            (ShortGap::Empty, GapItem::Answer(stated)) if stated.claim.may_be_used() => {
                ShortGap::One { answer: span(stated.number), named: stated.named.map(span) }
            }
            (ShortGap::Empty, GapItem::Numbered(Numbered { digits, answer, .. })) => {
                ShortGap::Numbered { number: span(digits), answer: span(answer) }
            }
            _ => ShortGap::Other,
        };
    });
    header.is_none().then_some(summary)
}
