//! Which answer goes with which case: in the text of the cases, or in a file beside it.

use super::Found;
use super::lines::{Line, Lines, Word};
use crate::fault::{counted, quoted};
use crate::{Fault, Stored};

fn stored(word: Word<'_>) -> Stored {
    Stored::parse(word.bytes(), false).placed(|fault| fault.on_line(word.line.number))
}

fn too_many(answer: Word<'_>, cases: usize) -> Fault {
    answer.fault(format_args!(
        "{} is one answer too many for {}",
        quoted(answer.bytes()),
        counted(cases, "case")
    ))
}

/// Gives one of so many `cases` its answer, unless that is not its own or it already has one.
fn settle(found: &mut Found<'_>, answer: Word<'_>, is_own: bool, cases: usize) {
    let is_wanted = is_own && found.stored == Stored::Missing;
    found.stored =
        if is_wanted { stored(answer) } else { Stored::Unusable(too_many(answer, cases)) };
}

/// A run of lone numbers between cases, or after the last.
#[derive(Default)]
pub(super) struct Inline<'a> {
    run: Option<(Lines<'a>, usize)>,
    /// The cases before this one have had their turn.
    settled: usize,
}

impl<'a> Inline<'a> {
    pub(super) fn push(&mut self, from: Lines<'a>) {
        self.run.get_or_insert((from, 0)).1 += 1;
    }

    /// One number belongs to the case above it, and several to as many cases that have none yet.
    pub(super) fn attach(&mut self, cases: &mut [Found<'_>]) {
        let Some((lines, length)) = self.run.take() else { return };
        let from = std::mem::replace(&mut self.settled, cases.len());
        let waiting = if length == 1 { cases.len() - 1 } else { from };
        let waiting = &mut cases[waiting..];
        let mut words = lines.numbers();
        if waiting.len() == length {
            waiting
                .iter_mut()
                .zip(words)
                .for_each(|(found, word)| settle(found, word, true, length));
        } else if let Some(word) = words.next() {
            let fault = word
                .fault(format_args!("{length} answers follow {}", counted(waiting.len(), "case")));
            waiting.iter_mut().for_each(|found| found.stored = Stored::Unusable(fault.clone()));
        }
    }
}

/// The case number and the answer of `#1 41` or `Case #1: 41`.
fn numbered(line: Line<'_>) -> Option<(usize, Word<'_>)> {
    let [tag, answer] = line.exactly().or_else(|| {
        let [case, tag, answer] = line.exactly()?;
        case.bytes().eq_ignore_ascii_case(b"case").then_some([tag, answer])
    })?;
    let tag = str::from_utf8(tag.bytes()).ok()?;
    let number = tag.strip_prefix('#')?.trim_end_matches(':').parse().ok()?;
    answer.is_numeric().then_some((number, answer))
}

/// Takes a label such as `#1 41` as the answer to that case, which must stand above it.
pub(super) fn attach_numbered(line: Line<'_>, cases: &mut [Found<'_>]) {
    let Some((number, answer)) = numbered(line) else { return };
    let count = cases.len();
    if let Some(found) = cases.get_mut(number.wrapping_sub(1).min(count.wrapping_sub(1))) {
        settle(found, answer, (1..=count).contains(&number), count);
    }
}

/// Whether an answer file that starts so writes `#1 41`.
pub(crate) fn is_numbered(head: &[u8]) -> bool {
    Lines::new(head, 1).next().and_then(numbered).is_some()
}

/// The answers of a file for `count` cases. Cases past its end have none.
///
/// Labels are skipped, unless the file `is_output` of a program, which must print nothing else.
pub(crate) fn from_file(text: &[u8], count: usize, is_output: bool) -> Vec<Stored> {
    let mut answers = vec![Stored::Missing; count];
    let blame =
        |fault: Fault| if is_output { Stored::Garbled(fault) } else { Stored::Unusable(fault) };
    let (mut next, mut label) = (0, None);
    for line in Lines::new(text, 1) {
        let mut words = line.words();
        if let Some((number, _)) = numbered(line) {
            next = number.wrapping_sub(1);
            words.nth(line.words().count() - 2);
        } else if line.is_label() {
            label = label.or(Some(line));
            continue;
        }
        for word in words {
            let taken = next.min(count.saturating_sub(1));
            let Some(answer) = answers.get_mut(taken) else { return answers };
            if next >= count || *answer != Stored::Missing {
                *answer = blame(too_many(word, count));
                return answers;
            }
            *answer = match stored(word) {
                Stored::Unusable(fault) => blame(fault),
                stored
                    if is_output
                        && stored.answer().is_some_and(|answer| {
                            answer.to_string().as_bytes() != word.bytes()
                        }) =>
                {
                    blame(word.fault(format_args!(
                        "the answer {} is not in plain digits",
                        quoted(word.bytes())
                    )))
                }
                stored => stored,
            };
            next += 1;
        }
    }
    if let Some(line) = label.filter(|_| is_output || next == 0) {
        answers.fill(blame(
            line.fault(format_args!("the answer {} is not a whole number", quoted(line.text))),
        ));
    }
    answers
}
