//! Reading an answer, and a file of them.

use std::ops::Range;

use super::gap::{AnswerLines, Numbered};
use super::labels::Stated;
use super::lines::{Line, Lines, Word};
use super::meaning::Claim;
use super::unused::Unused;
use super::wrapping::unwrapped;
use crate::fault::{Fault, FaultKind};
use crate::read::stored::{self, DecimalMark, Stored, StoredList};
use ladderpipe_core::{counted, quoted};

/// Who has written a file of answers.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Author {
    /// Answers may have labels, and any usual spelling of a number is read.
    Person,
    /// It must have printed the answers in plain digits, and nothing else.
    Program,
}

impl Author {
    /// What it means that an answer cannot be read: a program is then wrong.
    pub(crate) fn blame(self, fault: Fault) -> Stored {
        match self {
            Self::Person => Stored::Unusable(fault),
            Self::Program => Stored::Garbled(fault),
        }
    }

    pub(super) fn read(self, word: Word<'_>) -> Stored {
        let stored = stored::parse(word.bytes(), DecimalMark::Point)
            .placed(|fault| fault.on_line(word.line.number));
        if let Stored::Unusable(fault) = stored {
            return self.blame(fault);
        }
        if self == Self::Program
            && let Some(answer) = stored.answer()
            && answer.to_string().as_bytes() != word.bytes()
        {
            let cause = format!("the answer {} is not in plain digits", quoted(word.bytes()));
            return self.blame(Fault::at(word, FaultKind::BadAnswer, cause));
        }
        stored
    }
}

pub(super) fn one_too_many(answer: Word<'_>, cases: usize) -> Fault {
    let cases = counted(cases, "case");
    let cause = format!("{} is one answer too many for {cases}", quoted(answer.bytes()));
    Fault::at(answer, FaultKind::BadAnswer, cause)
}

/// The fault of an answer that stands as that of the case in `place`, while its label names another
/// of the `rivals`. Posts number their examples as they like, so neither is to be trusted.
pub(super) fn out_of_turn(stated: Stated<'_>, place: usize, rivals: Range<usize>) -> Option<Fault> {
    let named = stated.named?.value()?;
    let cause = format!("the answer to case {named} stands as that to case {}", place + 1);
    let fault = Fault::at(stated.number, FaultKind::BadAnswer, cause);
    let is_a_rival = named != place + 1 && rivals.contains(&named.wrapping_sub(1));
    is_a_rival.then(|| fault.hint(format!("start its line with `#{named}` and no other label")))
}

/// Whether an answer file that starts so writes `#1 41`.
pub(crate) fn is_numbered(head: &[u8]) -> bool {
    Lines::new(head, 1).next().and_then(Numbered::of).is_some()
}

/// Puts the answers of a file for `count` cases into an empty list. Cases past its end get none.
pub(crate) fn answers_in_file(
    text: &[u8],
    count: usize,
    author: Author,
    answers: &mut StoredList,
    unused: &mut Unused,
) {
    let text: &[u8] = &if author == Author::Person { unwrapped(text) } else { text.into() };
    let mut best = Claim::Output;
    for_each_answer(text, author, |_, stated| best = best.min(stated.claim));

    let mut next = 0;
    let mut has_too_many = false;
    for_each_answer(text, author, |case_number, stated| {
        if case_number.is_none() && stated.claim != best {
            return unused.add_answer(stated);
        }
        if has_too_many {
            return;
        }
        next = case_number.map_or(next, |number| number.wrapping_sub(1));
        has_too_many = next >= count || answers.has(next);
        if !has_too_many {
            let fault = out_of_turn(stated, next, 0..count);
            answers.set(next, fault.map_or_else(|| author.read(stated.number), Stored::Unusable));
            next += 1;
        } else if count > 0 {
            answers.set(next.min(count - 1), author.blame(one_too_many(stated.number, count)));
        }
    });

    let is_stray_label = |line: &Line<'_>| line.is_label() && Numbered::of(*line).is_none();
    if !has_too_many
        && (author == Author::Program || next == 0)
        && let Some(label) = Lines::new(text, 1).find(is_stray_label)
    {
        let cause = format!("the answer {} is not a whole number", quoted(label.text));
        answers.fill(0..count, author.blame(Fault::at(label.whole(), FaultKind::BadAnswer, cause)));
    }
}

/// Calls `visit` on each number in a file of answers, with that of its case if it has one.
fn for_each_answer<'a>(
    text: &'a [u8],
    author: Author,
    mut visit: impl FnMut(Option<usize>, Stated<'a>),
) {
    let mut answer_lines = AnswerLines::default();
    let mut lines = Lines::new(text, 1);
    while let Some(line) = lines.next() {
        if let Some(Numbered { number, answer, .. }) = Numbered::of(line) {
            visit(Some(number), Stated::new(Claim::Unknown, answer));
        } else if !line.is_label() {
            for word in line.words() {
                visit(None, answer_lines.bare(word));
            }
        } else if author == Author::Person {
            for stated in answer_lines.in_label(line, &lines) {
                visit(None, stated);
            }
        }
    }
}
