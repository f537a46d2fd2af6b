//! Which answer goes with which case: in the text of the cases, or in a file beside it.

use super::found::FoundCase;
use super::lines::{Line, Lines, Word};
use crate::fault::{Fault, FaultKind};
use crate::read::stored::{self, DecimalMark, Stored};
use crate::wording::{counted, quoted};

/// Who has written a file of answers.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Author {
    /// Labels are skipped, and any usual spelling of a number is read.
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

    fn read(self, word: Word<'_>) -> Stored {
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
            return self.blame(word.fault(FaultKind::BadAnswer, cause));
        }
        stored
    }
}

fn one_too_many(answer: Word<'_>, cases: usize) -> Fault {
    let cases = counted(cases, "case");
    let cause = format!("{} is one answer too many for {cases}", quoted(answer.bytes()));
    answer.fault(FaultKind::BadAnswer, cause)
}

/// Gives one of so many `cases` its answer, unless it already has one.
fn give(found: &mut FoundCase<'_>, answer: Word<'_>, cases: usize) {
    found.stored = match found.stored {
        Stored::Missing => Author::Person.read(answer),
        _ => Stored::Unusable(one_too_many(answer, cases)),
    };
}

/// A run of lone numbers between cases, or after the last.
#[derive(Default)]
pub(super) struct AnswerRun<'a> {
    /// The text from its first number on.
    start: Option<Lines<'a>>,
    length: usize,
    /// The cases before this one have had their turn.
    first_waiting: usize,
}

impl<'a> AnswerRun<'a> {
    /// Adds the lone number that `lines` start with.
    pub(super) fn push(&mut self, lines: Lines<'a>) {
        self.start.get_or_insert(lines);
        self.length += 1;
    }

    /// One number belongs to the case above it, and several to as many cases that have none yet.
    pub(super) fn attach(&mut self, cases: &mut [FoundCase<'_>]) {
        let Some(lines) = self.start.take() else { return };
        let length = std::mem::take(&mut self.length);
        let first = if length == 1 { cases.len() - 1 } else { self.first_waiting };
        self.first_waiting = cases.len();
        let waiting = &mut cases[first..];
        let mut answers = lines.numbers();
        if waiting.len() == length {
            for (found, answer) in waiting.iter_mut().zip(answers) {
                give(found, answer, length);
            }
        } else if let Some(answer) = answers.next() {
            let cause = format!("{length} answers follow {}", counted(waiting.len(), "case"));
            let fault = answer.fault(FaultKind::BadAnswer, cause);
            for found in waiting {
                found.stored = Stored::Unusable(fault.clone());
            }
        }
    }
}

/// A line such as `#1 41` or `Case #1: 41`.
struct Numbered<'a> {
    /// The case, counted from 1.
    number: usize,
    answer: Word<'a>,
}

impl<'a> Numbered<'a> {
    fn of(line: Line<'a>) -> Option<Self> {
        let [tag, answer] = match line.exactly() {
            Some([case, tag, answer]) if case.bytes().eq_ignore_ascii_case(b"case") => {
                [tag, answer]
            }
            _ => line.exactly()?,
        };
        let tag = str::from_utf8(tag.bytes()).ok()?;
        let number = tag.strip_prefix('#')?.trim_end_matches(':').parse().ok()?;
        answer.is_numeric().then_some(Self { number, answer })
    }
}

/// Takes a label such as `#1 41` as the answer to that case, which must stand above it.
pub(super) fn attach_numbered(line: Line<'_>, cases: &mut [FoundCase<'_>]) {
    let Some(Numbered { number, answer }) = Numbered::of(line) else { return };
    let count = cases.len();
    if (1..=count).contains(&number) {
        give(&mut cases[number - 1], answer, count);
    } else if let Some(last) = cases.last_mut() {
        last.stored = Stored::Unusable(one_too_many(answer, count));
    }
}

/// Whether an answer file that starts so writes `#1 41`.
pub(crate) fn is_numbered(head: &[u8]) -> bool {
    Lines::new(head, 1).next().and_then(Numbered::of).is_some()
}

/// The answers of a file for `count` cases. Cases past its end have none.
pub(crate) fn answers_in_file(text: &[u8], count: usize, author: Author) -> Vec<Stored> {
    let mut answers = vec![Stored::Missing; count];
    let mut next = 0;
    let mut first_label = None;
    for line in Lines::new(text, 1) {
        let mut words = line.words();
        if let Some(numbered) = Numbered::of(line) {
            next = numbered.number.wrapping_sub(1);
            words = numbered.answer.and_those_after();
        } else if line.is_label() {
            first_label.get_or_insert(line);
            continue;
        }
        for word in words {
            if answers.get(next) != Some(&Stored::Missing) {
                let blamed = next.min(count.saturating_sub(1));
                if let Some(answer) = answers.get_mut(blamed) {
                    *answer = author.blame(one_too_many(word, count));
                }
                return answers;
            }
            answers[next] = author.read(word);
            next += 1;
        }
    }
    if let Some(label) = first_label
        && (author == Author::Program || next == 0)
    {
        let cause = format!("the answer {} is not a whole number", quoted(label.text));
        answers.fill(author.blame(label.fault(FaultKind::BadAnswer, cause)));
    }
    answers
}
