//! Stored answers: what a source says that an answer is, and how that stands against the truth.
//!
//! [`spelling`] reads one from a cell or a word. A [`StoredList`] holds those of a whole text.

mod spelling;

use std::ops::Range;

use ladderpipe_core::Answer;
use ladderpipe_messages::Message;
pub(crate) use spelling::{DecimalMark, EXACT_DIGITS, UNSAVED_FORMULA, parse, plain_number};

use crate::fault::{Fault, FaultKind};
use crate::verdict::Verdict;

/// What a source says that the answer to a case is.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Stored {
    /// It does not say.
    #[default]
    Missing,
    /// A whole number.
    Exact(Answer),
    /// A number with all the looks of having been rounded, and the fault to report if it was.
    Round(Answer, Fault),
    /// A program's output that is not a number, which makes it a wrong one.
    Garbled(Fault),
    /// Something that cannot be read as an answer.
    Unusable(Fault),
}

impl Stored {
    /// The number, if there is one.
    #[inline]
    pub fn answer(&self) -> Option<&Answer> {
        match self {
            Self::Exact(answer) | Self::Round(answer, _) => Some(answer),
            _ => None,
        }
    }

    /// Lets `place` complete the fault, if there is one, with its file or its line.
    #[inline]
    pub(crate) fn placed(self, place: impl FnOnce(Fault) -> Fault) -> Self {
        match self {
            Self::Missing | Self::Exact(_) => self,
            Self::Round(answer, fault) => Self::Round(answer, place(fault)),
            Self::Garbled(fault) => Self::Garbled(place(fault)),
            Self::Unusable(fault) => Self::Unusable(place(fault)),
        }
    }

    /// How it stands against the true answer, and the fault behind that verdict, if any.
    #[inline]
    pub fn grade(&self, truth: &Answer) -> (Verdict, Option<&Fault>) {
        match self {
            Self::Missing => (Verdict::Missing, None),
            Self::Exact(answer) | Self::Round(answer, _) if answer == truth => {
                (Verdict::Accepted, None)
            }
            Self::Round(answer, fault) if is_rounding_of(answer, truth) => {
                (Verdict::Invalid, Some(fault))
            }
            Self::Exact(_) | Self::Round(..) => (Verdict::WrongAnswer, None),
            Self::Garbled(fault) => (Verdict::WrongAnswer, Some(fault)),
            Self::Unusable(fault) => (Verdict::Invalid, Some(fault)),
        }
    }
}

/// Whether `round` is within one unit of `truth` in its last digit that is not 0, or in its 15th.
fn is_rounding_of(round: &Answer, truth: &Answer) -> bool {
    let round = round.to_string();
    let significant = round.trim_end_matches('0').len().min(EXACT_DIGITS);
    let dropped = round.len() - significant;
    let leading = |digits: &str| {
        let kept = &digits[..digits.len().saturating_sub(dropped)];
        format!("0{kept}").parse::<i64>()
    };
    match (leading(&round), leading(&truth.to_string())) {
        (Ok(round), Ok(truth)) => round.abs_diff(truth) <= 1,
        _ => false,
    }
}

/// Only so many faulty answers each keep a message of their own.
const MOST_FAULTS: usize = 10_000;

/// The codes above this one, up to [`LEAST_NUMBER`], count through the other answers.
const MISSING: i64 = i64::MIN;
const LEAST_NUMBER: i64 = i64::MIN / 2;

/// The stored answers of the many cases of one text, at eight bytes for each.
///
/// Cases count from 0. Those past the end have no answer, so a text with none costs nothing.
#[derive(Default)]
pub(crate) struct StoredList {
    /// Most answers are their own code.
    codes: Vec<i64>,
    others: Vec<Stored>,
    faults: usize,
    /// The code that the faults past the most share.
    later_faults: Option<i64>,
}

impl StoredList {
    #[inline]
    pub(crate) fn get(&self, case: usize) -> Stored {
        match self.codes.get(case) {
            None | Some(&MISSING) => Stored::Missing,
            Some(&code) if code >= LEAST_NUMBER => Stored::Exact(code.into()),
            Some(&code) => self.others[(code - MISSING - 1) as usize].clone(),
        }
    }

    #[inline]
    pub(crate) fn has(&self, case: usize) -> bool {
        self.codes.get(case).is_some_and(|&code| code != MISSING)
    }

    #[inline]
    pub(crate) fn set(&mut self, case: usize, stored: Stored) {
        self.fill(case..case + 1, stored);
    }

    /// Gives all these cases the same answer.
    #[inline]
    pub(crate) fn fill(&mut self, cases: Range<usize>, stored: Stored) {
        let code = self.code_for(stored);
        if self.codes.len() < cases.end {
            self.codes.resize(cases.end, MISSING);
        }
        self.codes[cases].fill(code);
    }

    /// Puts this in the place of every answer that there is.
    pub(crate) fn replace_all(&mut self, stored: Stored) {
        let replacement = self.code_for(stored);
        for code in self.codes.iter_mut().filter(|code| **code != MISSING) {
            *code = replacement;
        }
    }

    /// The faults of the outputs that are no numbers.
    pub(crate) fn garbled(&mut self) -> impl Iterator<Item = &mut Fault> {
        self.others.iter_mut().filter_map(|stored| match stored {
            Stored::Garbled(fault) => Some(fault),
            _ => None,
        })
    }

    /// Lets `place` complete each fault.
    pub(crate) fn place_faults(&mut self, place: impl Fn(Fault) -> Fault) {
        for stored in &mut self.others {
            *stored = std::mem::take(stored).placed(&place);
        }
    }

    #[inline]
    fn code_for(&mut self, stored: Stored) -> i64 {
        match stored {
            Stored::Missing => MISSING,
            Stored::Exact(ref answer) => match answer.to_i64() {
                Some(number @ LEAST_NUMBER..) => number,
                _ => self.keep(stored),
            },
            Stored::Unusable(_) | Stored::Garbled(_) if self.faults >= MOST_FAULTS => {
                let shared = stored.placed(|fault| {
                    let line = fault.line().unwrap_or(1);
                    let cause = Message::new("stored-many-faults")
                        .with("line", line)
                        .saying("cause", fault.cause().clone());
                    Fault::new(FaultKind::BadAnswer, cause)
                });
                let code = self.later_faults.unwrap_or_else(|| self.keep(shared));
                *self.later_faults.insert(code)
            }
            _ => {
                self.faults += 1;
                self.keep(stored)
            }
        }
    }

    fn keep(&mut self, stored: Stored) -> i64 {
        self.others.push(stored);
        MISSING + self.others.len() as i64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn answers_of_any_size_come_back_as_they_were() {
        let numbers =
            ["0", "-1", "-9223372036854775808", "9223372036854775807", "1234567890123456789012"];
        let answers = numbers.map(|number| Stored::Exact(number.parse().unwrap()));
        let mut list = StoredList::default();
        for (index, answer) in answers.iter().enumerate() {
            list.set(2 * index + 1, answer.clone());
        }
        for (index, answer) in answers.into_iter().enumerate() {
            assert_eq!([list.get(2 * index), list.get(2 * index + 1)], [Stored::Missing, answer]);
        }
        assert_eq!(list.get(99), Stored::Missing);
    }

    #[test]
    fn faults_past_the_most_take_no_more_memory() {
        let mut list = StoredList::default();
        for case in 0..2 * MOST_FAULTS {
            list.set(
                case,
                Stored::Unusable(Fault::new(FaultKind::BadAnswer, Message::verbatim(case))),
            );
        }
        assert_eq!(list.others.len(), MOST_FAULTS + 1);
        assert!(
            matches!(list.get(9_999), Stored::Unusable(fault) if fault.cause().to_string() == "9999")
        );
        assert!(
            matches!(list.get(19_999), Stored::Unusable(fault) if fault.cause().to_string().ends_with(", 10000"))
        );
    }
}
