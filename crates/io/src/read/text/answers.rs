//! Which answer goes with which case: in the text of the cases, or in a file beside it.

use std::ops::Range;

use super::found::FoundCase;
use super::labels::{self, Stated};
use super::lines::{Line, Lines, Word};
use super::meaning::Claim;
use super::shape::Shape;
use super::unused::Unused;
use crate::fault::{Fault, FaultKind};
use crate::read::stored::{self, DecimalMark, Stored};
use crate::wording::{counted, quoted};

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

/// The fault of an answer that stands as that of the case in `place`, while its label names another
/// of the `rivals`. Posts number their examples as they like, so neither is to be trusted.
fn out_of_turn(stated: Stated<'_>, place: usize, rivals: Range<usize>) -> Option<Fault> {
    let named = stated.case_number?;
    let cause = format!("the answer to case {named} stands as that to case {}", place + 1);
    let fault = stated.number.fault(FaultKind::BadAnswer, cause);
    let is_a_rival = named != place + 1 && rivals.contains(&named.wrapping_sub(1));
    is_a_rival.then(|| fault.hint(format!("start its line with `#{named}` and no other label")))
}

/// Gives one of so many `cases` its answer, unless it already has one.
fn give(found: &mut FoundCase<'_>, answer: Word<'_>, cases: usize) {
    found.stored = match found.stored {
        Stored::Missing => Author::Person.read(answer),
        _ => Stored::Unusable(one_too_many(answer, cases)),
    };
}

/// Reads the numbers that lines outside a case state as answers.
pub(super) struct AnswerLines {
    /// What the last label says of the lone numbers below it.
    heading: Claim,
}

impl Default for AnswerLines {
    fn default() -> Self {
        Self { heading: Claim::Bare }
    }
}

impl AnswerLines {
    /// `below` is the text after the label.
    pub(super) fn in_label<'a>(&mut self, label: Line<'a>, below: &Lines<'_>) -> Vec<Stated<'a>> {
        let mut below = below.clone();
        let is_above_a_number =
            below.next().is_some_and(|next| Shape::of(next, &below) == Shape::Lone);
        let stated = labels::stated_answers(label, is_above_a_number);
        self.heading =
            if stated.is_empty() { labels::claim_of_heading(label) } else { Claim::Bare };
        stated
    }

    pub(super) fn bare<'a>(&self, number: Word<'a>) -> Stated<'a> {
        Stated::new(self.heading, number)
    }
}

/// The answers between two cases, or after the last. Only those with the best claim are used.
#[derive(Default)]
pub(super) struct AnswerRun<'a> {
    /// The first of them: as many as there are cases.
    answers: Vec<Stated<'a>>,
    length: usize,
    /// The cases before this one have had their turn.
    first_waiting: usize,
    /// An answer that stands above the first case.
    before_any_case: Option<Word<'a>>,
}

impl<'a> AnswerRun<'a> {
    /// Adds an answer that stands below so many `cases`.
    pub(super) fn push(&mut self, stated: Stated<'a>, cases: usize, unused: &mut Unused) {
        let best = self.answers.first().map_or(stated.claim, |first| first.claim);
        if !stated.claim.may_be_used() || stated.claim > best {
            return unused.add_answer(stated);
        }
        if cases == 0 {
            self.before_any_case = Some(stated.number);
            return unused.add_answer_without_case(stated.number.line);
        }
        if stated.claim < best {
            for outranked in self.answers.drain(..) {
                unused.add_answer(outranked);
            }
            self.length = 0;
        }
        self.length += 1;
        if self.answers.len() < cases {
            self.answers.push(stated);
        }
    }

    /// One number belongs to the case above it, and several to as many cases that have none yet.
    pub(super) fn attach(&mut self, cases: &mut [FoundCase<'_>]) {
        let Some(&Stated { number: first_answer, .. }) = self.answers.first() else { return };
        let length = std::mem::take(&mut self.length);
        let first = if length == 1 { cases.len() - 1 } else { self.first_waiting };
        let rivals = self.first_waiting..cases.len();
        self.first_waiting = cases.len();
        let waiting = &mut cases[first..];
        if waiting.len() == length {
            for ((place, found), &stated) in (first..).zip(waiting).zip(&self.answers) {
                match out_of_turn(stated, place, rivals.clone()) {
                    Some(fault) => found.stored = Stored::Unusable(fault),
                    None => give(found, stated.number, length),
                }
            }
        } else {
            let cause = format!("{length} answers follow {}", counted(waiting.len(), "case"));
            let fault = first_answer.fault(FaultKind::BadAnswer, cause);
            for found in waiting {
                found.stored = Stored::Unusable(fault.clone());
            }
        }
        self.answers.clear();
    }

    /// Ends the text. With an answer above the first case and none below the last, every answer may
    /// belong to the case below it, so none is used.
    pub(super) fn finish(mut self, cases: &mut [FoundCase<'_>]) {
        self.attach(cases);
        let Some(first_answer) = self.before_any_case else { return };
        if cases.last().is_some_and(|last| last.stored == Stored::Missing) {
            let fault = first_answer
                .fault(FaultKind::BadAnswer, "the answers seem to stand above their cases")
                .hint("put each below its case");
            for found in cases.iter_mut().filter(|found| found.stored != Stored::Missing) {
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

/// Takes a label such as `#1 41` as the answer to that case, which must stand above it. Returns
/// `false` for any other label.
pub(super) fn attach_numbered(
    line: Line<'_>,
    cases: &mut [FoundCase<'_>],
    unused: &mut Unused,
) -> bool {
    let Some(Numbered { number, answer }) = Numbered::of(line) else { return false };
    let count = cases.len();
    if (1..=count).contains(&number) {
        give(&mut cases[number - 1], answer, count);
    } else if let Some(last) = cases.last_mut() {
        last.stored = Stored::Unusable(one_too_many(answer, count));
    } else {
        unused.add_answer_without_case(line);
    }
    true
}

/// Whether an answer file that starts so writes `#1 41`.
pub(crate) fn is_numbered(head: &[u8]) -> bool {
    Lines::new(head, 1).next().and_then(Numbered::of).is_some()
}

/// The answers of a file for `count` cases. Cases past its end have none.
pub(crate) fn answers_in_file(
    text: &[u8],
    count: usize,
    author: Author,
    unused: &mut Unused,
) -> Vec<Stored> {
    let mut best = Claim::Output;
    for_each_answer(text, author, |_, stated| best = best.min(stated.claim));

    let mut answers = vec![Stored::Missing; count];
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
        has_too_many = answers.get(next) != Some(&Stored::Missing);
        if !has_too_many {
            let fault = out_of_turn(stated, next, 0..count);
            answers[next] = fault.map_or_else(|| author.read(stated.number), Stored::Unusable);
            next += 1;
        } else if let Some(blamed) = answers.get_mut(next.min(count.saturating_sub(1))) {
            *blamed = author.blame(one_too_many(stated.number, count));
        }
    });

    let is_stray_label = |line: &Line<'_>| line.is_label() && Numbered::of(*line).is_none();
    if !has_too_many
        && (author == Author::Program || next == 0)
        && let Some(label) = Lines::new(text, 1).find(is_stray_label)
    {
        let cause = format!("the answer {} is not a whole number", quoted(label.text));
        answers.fill(author.blame(label.fault(FaultKind::BadAnswer, cause)));
    }
    answers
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
        if let Some(Numbered { number, answer }) = Numbered::of(line) {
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
