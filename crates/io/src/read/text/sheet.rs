//! Which answer in a text goes with which of its cases.

use super::answers::{Author, one_too_many, out_of_turn};
use super::gap::{self, GapItem, Numbered};
use super::gap_patterns::{GapSpan, ShortGap};
use super::labels::Stated;
use super::lines::{Line, Lines, Word};
use super::sections::HOW_CASES_START;
use super::unused::Unused;
use crate::fault::{Fault, FaultKind};
use crate::read::stored::{self, Stored, StoredList};
use ladderpipe_core::counted;

/// It is told of each case and each gap in order, and so learns all but the cases themselves.
#[derive(Default)]
pub(crate) struct AnswerSheet {
    pub(crate) cases: usize,
    /// `None` if the answers are not wanted.
    pub(crate) answers: Option<StoredList>,
    pub(crate) unused: Unused,
    /// The cases before this one have had their turn.
    first_waiting: usize,
    count: Option<CountLine>,
    /// What to report if the answers turn out to stand above their cases.
    above_first_case: Option<Fault>,
}

/// The line that announces the number of cases.
struct CountLine {
    number: u64,
    text: Vec<u8>,
}

/// The answers of one gap that have the best claim. The others are not used.
#[derive(Clone, Copy)]
struct AnswerRun<'a> {
    first: Stated<'a>,
    length: usize,
}

impl AnswerSheet {
    pub(crate) fn new(keeps_answers: bool) -> Self {
        Self { answers: keeps_answers.then(StoredList::default), ..Self::default() }
    }

    /// Takes a gap of the usual kind, whose text is `text`, below the last case. It returns `false`,
    /// and does nothing, if something is amiss that only [`Self::read_gap`] can name.
    #[inline]
    pub(crate) fn take_short_gap(&mut self, gap: ShortGap, text: &[u8]) -> bool {
        let Some(answers) = &mut self.answers else { return gap != ShortGap::Other };
        let number = |span: GapSpan| stored::plain_number(span.bytes(text));
        let (case, answer) = match gap {
            ShortGap::Empty => return true,
            ShortGap::One { answer, named }
                if named.is_none_or(|named| number(named) == Some(self.cases as i64)) =>
            {
                (self.cases, answer)
            }
            ShortGap::Numbered { number: named, answer } => {
                (number(named).map_or(0, |named| named as usize), answer)
            }
            ShortGap::One { .. } | ShortGap::Other => return false,
        };
        let is_waiting = (1..=self.cases).contains(&case) && !answers.has(case - 1);
        let Some(answer) = number(answer).filter(|_| is_waiting) else { return false };
        answers.set(case - 1, Stored::Exact(answer.into()));
        if matches!(gap, ShortGap::One { .. }) {
            self.first_waiting = self.cases;
        }
        true
    }

    /// Reads any gap: the lines up to the next case.
    pub(crate) fn read_gap(&mut self, lines: Lines<'_>) {
        let may_have_count = self.cases == 0;
        let mut run: Option<AnswerRun<'_>> = None;
        let mut rivals = 0;
        gap::read(lines.clone(), may_have_count, |item| match item {
            GapItem::Count(line) => {
                self.count = Some(CountLine { number: line.number, text: line.text.to_vec() })
            }
            GapItem::SkippedCase(line) => self.unused.add_case(line),
            GapItem::AnswerToSkippedCase(line) => self.unused.add_answer_to_skipped_case(line),
            GapItem::Numbered(numbered) => self.give_numbered(numbered),
            GapItem::Answer(stated) if !stated.claim.may_be_used() => {
                self.unused.add_answer(stated)
            }
            GapItem::Answer(stated) if self.cases == 0 => self.note_above_first_case(stated.number),
            GapItem::Answer(stated) => {
                rivals += 1;
                match &mut run {
                    Some(run) if stated.claim > run.first.claim => {}
                    Some(run) if stated.claim == run.first.claim => run.length += 1,
                    _ => run = Some(AnswerRun { first: stated, length: 1 }),
                }
            }
        });
        let Some(run) = run else { return };

        // A run may hold an answer for every case, so it is read again, and not kept.
        let mut next = self.first_case_of(run);
        let mut take = |stated: Stated<'_>| {
            if stated.claim > run.first.claim {
                self.unused.add_answer(stated);
            } else if let Some(case) = &mut next {
                self.give_in_turn(stated, *case, run.length);
                *case += 1;
            }
        };
        if rivals == 1 {
            take(run.first);
        } else {
            gap::read(lines, may_have_count, |item| match item {
                GapItem::Answer(stated) if stated.claim.may_be_used() => take(stated),
                _ => {}
            });
        }
        self.first_waiting = self.cases;
    }

    /// Ends the text, and fails if it has no case, or not as many as it announces.
    ///
    /// With an answer above the first case and none below the last, every answer may belong to the
    /// case below it, so none is used.
    pub(crate) fn finish(&mut self) -> Result<(), Fault> {
        if let Some(fault) = self.above_first_case.take()
            && let Some(answers) = &mut self.answers
            && self.cases.checked_sub(1).is_some_and(|last| !answers.has(last))
        {
            answers.replace_all(Stored::Unusable(fault));
        }
        let Some(CountLine { number, text }) = &self.count else {
            if self.cases > 0 {
                return Ok(());
            }
            return Err(Fault::new(FaultKind::NoCase, "no case in the file").hint(HOW_CASES_START));
        };
        let line = Line { number: *number, text };
        let announced = line.words().next().map_or(Ok(0), Word::number)?;
        if announced != self.cases {
            let cause = format!("{} announced, {} found", counted(announced, "case"), self.cases);
            let hint = "a lone number is the count, unless a row of 0s and 1s with spaces follows";
            return Err(Fault::at(line.whole(), FaultKind::BadCase, cause).hint(hint));
        }
        if self.cases == 0 {
            return Err(Fault::at(line.whole(), FaultKind::NoCase, "no case in the file"));
        }
        Ok(())
    }

    fn note_above_first_case(&mut self, answer: Word<'_>) {
        let fault =
            Fault::at(answer, FaultKind::BadAnswer, "the answers seem to stand above their cases");
        self.above_first_case = Some(fault.hint("put each below its case"));
        self.unused.add_answer_without_case(answer.line);
    }

    /// One number belongs to the case above it, and several to as many cases that have none yet.
    /// If there are more or fewer such cases, they all get a fault, and it gives `None`.
    fn first_case_of(&mut self, run: AnswerRun<'_>) -> Option<usize> {
        let first = if run.length == 1 { self.cases - 1 } else { self.first_waiting };
        let waiting = self.cases - first;
        if waiting == run.length {
            return Some(first);
        }
        let cause = format!("{} answers follow {}", run.length, counted(waiting, "case"));
        let fault = Fault::at(run.first.number, FaultKind::BadAnswer, cause);
        self.answers.as_mut()?.fill(first..self.cases, Stored::Unusable(fault));
        None
    }

    fn give_in_turn(&mut self, stated: Stated<'_>, case: usize, run_length: usize) {
        let Some(answers) = &mut self.answers else { return };
        match out_of_turn(stated, case, self.first_waiting..self.cases) {
            Some(fault) => answers.set(case, Stored::Unusable(fault)),
            None => give(answers, case, stated.number, run_length),
        }
    }

    /// `#1 41` is the answer to that case, which must stand above it.
    fn give_numbered(&mut self, Numbered { number, answer, .. }: Numbered<'_>) {
        if self.cases == 0 {
            return self.unused.add_answer_without_case(answer.line);
        }
        let Some(answers) = &mut self.answers else { return };
        if (1..=self.cases).contains(&number) {
            give(answers, number - 1, answer, self.cases);
        } else {
            answers.set(self.cases - 1, Stored::Unusable(one_too_many(answer, self.cases)));
        }
    }
}

/// Gives one of so many `cases` its answer, unless it already has one.
fn give(answers: &mut StoredList, case: usize, answer: Word<'_>, cases: usize) {
    if answers.has(case) {
        answers.set(case, Stored::Unusable(one_too_many(answer, cases)));
    } else {
        answers.set(case, Author::Person.read(answer));
    }
}
