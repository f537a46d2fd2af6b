//! The quick twin of `gap.rs`, for the gaps that most texts have: none, or just their answers.

use super::bare::bare_number;
use super::quick::{Declined, Spacing};

/// What a gap says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ShortGap {
    Empty,
    /// `named` is the case that its label names.
    One {
        answer: i64,
        named: Option<usize>,
    },
    /// So many plain numbers, and nothing else.
    Several(usize),
    Numbered {
        number: usize,
        answer: i64,
    },
    /// Something else, or something to warn of.
    Other,
}

/// The lines between two cases, going by how each starts.
pub(super) struct GapLines {
    /// The start of the next header's line, or the end of the text.
    pub(super) end: usize,
    /// What they say, unless there is a label among them.
    pub(super) bare: Option<ShortGap>,
}

/// The next thing on a later line than the last.
#[derive(Clone, Copy)]
struct NextLine {
    start: usize,
    first_word: usize,
}

impl GapLines {
    /// The gap after a case that ends at `start`. The text must end with a whole line.
    #[inline]
    pub(super) fn after(text: &[u8], start: usize) -> Result<Self, Declined> {
        let mut line = next_line(text, start).ok_or(Declined::Unusual)?;
        let mut has_label = false;
        let mut count = 0;
        let mut answer = 0;
        while line.first_word < text.len() {
            let number = bare_number(text, line.first_word);
            if let Some((value, end)) = number {
                // More on its line makes it a header, and so does a row of cells below it.
                let Some(below) = next_line(text, end) else { break };
                if starts_with_cells(text, below.first_word) {
                    break;
                }
                count += 1;
                answer = value;
                line = below;
            } else if text[line.first_word].is_ascii_digit() {
                return Err(Declined::Unusual);
            } else {
                has_label = true;
                let length = memchr::memchr2(b'\n', b'\r', &text[line.first_word..]);
                let end = length.map_or(text.len(), |length| line.first_word + length);
                line = next_line(text, end).ok_or(Declined::Unusual)?;
            }
        }
        let bare = match count {
            0 => ShortGap::Empty,
            1 => ShortGap::One { answer, named: None },
            _ => ShortGap::Several(count),
        };
        Ok(Self { end: line.start, bare: (!has_label).then_some(bare) })
    }
}

/// `None` unless only white space stands between `at` and the end of its line.
#[inline]
fn next_line(text: &[u8], at: usize) -> Option<NextLine> {
    let first_word = Spacing::Literal.skip(text, at);
    if first_word == text.len() {
        return Some(NextLine { start: first_word, first_word });
    }
    let line_end = text[at..first_word].iter().rposition(|byte| matches!(byte, b'\n' | b'\r'))?;
    Some(NextLine { start: at + line_end + 1, first_word })
}

#[inline]
fn starts_with_cells(text: &[u8], at: usize) -> bool {
    matches!(text[at..], [b'0' | b'1', b' ' | b'\t' | 0xC2, ..])
        && next_line(text, at + 1).is_none()
}
