//! Gaps with labels, read quickly.
//!
//! A long text labels all its cases alike, as in `Output 7` / `41` / `Input 8`, and what a label
//! means does not depend on the values of its one or two numbers. So the plain reader is shown each
//! pattern once, with stand-ins for the numbers, and says which of them is the answer.

use super::gap::{self, Numbered, Statement};
use super::lines::{Lines, Word};
use super::quick::Declined;
use super::short_gap::{GapLines, ShortGap};
use super::wrapping::unwrapped;
use crate::read::stored::EXACT_DIGITS;

const LONGEST_GAP: usize = 512;
const MOST_PATTERNS: usize = 32;
/// Three numbers on a line could be a case.
const MOST_NUMBERS_ON_A_LINE: usize = 2;
/// The stand-ins count up from this.
const FIRST_STAND_IN: usize = 1000;
/// It is shown below a pattern, as the next case.
const HEADER: &[u8] = b"\n2 0 1\n";

/// The patterns that a thread has met.
#[derive(Default)]
pub(crate) struct GapPatterns {
    known: Vec<(Vec<u8>, Option<Sense>)>,
    /// The last gap with a `0` for each of its numbers, and those numbers.
    pattern: Vec<u8>,
    numbers: Vec<i64>,
}

/// A [`ShortGap`] with the indices of the numbers in the place of their values.
#[derive(Clone, Copy)]
enum Sense {
    Empty,
    One { answer: Signed, named: Option<usize> },
    Numbered { number: usize, answer: Signed },
    Other,
}

#[derive(Clone, Copy)]
struct Signed {
    sign: i64,
    index: usize,
}

impl GapPatterns {
    /// What the gap after a case that ends at `start` says, and where it ends. The text must end
    /// with a whole line.
    #[inline]
    pub(crate) fn read(
        &mut self,
        text: &[u8],
        start: usize,
        is_all: bool,
    ) -> Result<(ShortGap, usize), Declined> {
        let GapLines { end, bare } = GapLines::after(text, start)?;
        if end == text.len() && !is_all {
            return Err(Declined::RanOut);
        }
        let gap = bare.or_else(|| self.with_labels(&text[start..end]));
        Ok((gap.ok_or(Declined::Unusual)?, end))
    }

    /// `None` unless it is sure to hold no case.
    fn with_labels(&mut self, gap: &[u8]) -> Option<ShortGap> {
        self.take_apart(gap)?;
        let sense = match self.known.iter().find(|(pattern, _)| *pattern == self.pattern) {
            Some(&(_, sense)) => sense,
            None => {
                if self.known.len() == MOST_PATTERNS {
                    self.known.clear();
                }
                let sense = sense_of(&self.pattern);
                self.known.push((self.pattern.clone(), sense));
                sense
            }
        };
        let value = |Signed { sign, index }| sign * self.numbers[index];
        let case_number = |index: usize| self.numbers[index] as usize;
        Some(match sense? {
            Sense::Empty => ShortGap::Empty,
            Sense::One { answer, named } => {
                ShortGap::One { answer: value(answer), named: named.map(case_number) }
            }
            Sense::Numbered { number, answer } => {
                ShortGap::Numbered { number: case_number(number), answer: value(answer) }
            }
            Sense::Other => ShortGap::Other,
        })
    }

    fn take_apart(&mut self, gap: &[u8]) -> Option<()> {
        if gap.len() > LONGEST_GAP {
            return None;
        }
        self.pattern.clear();
        self.numbers.clear();
        for run in gap.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
            if !run[0].is_ascii_digit() {
                self.pattern.extend_from_slice(run);
            } else if run.len() <= EXACT_DIGITS {
                self.pattern.push(b'0');
                self.numbers
                    .push(run.iter().fold(0, |value, digit| 10 * value + i64::from(digit - b'0')));
            } else {
                return None;
            }
        }
        Some(())
    }
}

/// Asks the plain reader. `None` if the gap could hold a case, or a part of one.
fn sense_of(pattern: &[u8]) -> Option<Sense> {
    let numbers_in = |text: &[u8]| memchr::memchr_iter(b'0', text).count();
    if Lines::new(pattern, 0).any(|line| numbers_in(line.text) > MOST_NUMBERS_ON_A_LINE) {
        return None;
    }
    let mut text = Vec::new();
    for (index, piece) in pattern.split(|&byte| byte == b'0').enumerate() {
        if index > 0 {
            text.extend((FIRST_STAND_IN + index - 1).to_string().bytes());
        }
        text.extend(piece);
    }
    text.extend(HEADER);

    let mut statements = Vec::new();
    let header = gap::read(Lines::new(&text, 0), false, |statement| statements.push(statement))?;
    let is_all_gap = header.text.as_ptr() == text[text.len() - HEADER.len() + 1..].as_ptr();
    if !is_all_gap || unwrapped(&text) != text {
        return None;
    }
    Some(sense_of_statements(&statements, numbers_in(pattern)).unwrap_or(Sense::Other))
}

fn sense_of_statements(statements: &[Statement<'_>], numbers: usize) -> Option<Sense> {
    let index_of =
        |stand_in: usize| stand_in.checked_sub(FIRST_STAND_IN).filter(|&index| index < numbers);
    let signed = |word: Word<'_>| {
        let stand_in: i64 = str::from_utf8(word.bytes()).ok()?.parse().ok()?;
        Some(Signed { sign: stand_in.signum(), index: index_of(stand_in.unsigned_abs() as usize)? })
    };
    Some(match *statements {
        [] => Sense::Empty,
        [Statement::Answer(stated)] if stated.claim.may_be_used() => {
            let named = match stated.case_number {
                Some(stand_in) => Some(index_of(stand_in)?),
                None => None,
            };
            Sense::One { answer: signed(stated.number)?, named }
        }
        [Statement::Numbered(Numbered { number, answer })] => {
            Sense::Numbered { number: index_of(number)?, answer: signed(answer)? }
        }
        _ => Sense::Other,
    })
}
