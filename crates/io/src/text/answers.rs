//! Which answer goes with which case: in a text of cases, and in a file of answers beside it.
//!
//! An answer is never given to a case that may not be its own. A line that looks like a case or an
//! answer and is not used as one gets a warning.

use std::ops::Range;

use ladderpipe_messages::{Message, quoted};

use super::gap::{self, AnswerLines, GapItem, GapSpan, Numbered, ShortGap};
use super::labels::{Claim, Stated};
use super::lines::{Line, Lines, Word};
use super::wrapping::unwrapped;
use crate::fault::{Fault, FaultKind};
use crate::stored::{self, DecimalMark, Stored, StoredList};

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

    /// Takes a gap of the usual kind, whose text is `text`, below the last case. It returns
    /// `false`, and does nothing, if something is amiss that only [`Self::read_gap`] can name.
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
            return Err(Fault::new(FaultKind::NoCase, Message::new("text-has-no-case"))
                .hint(Message::new("text-how-cases-start")));
        };
        let line = Line { number: *number, text };
        let announced = line.words().next().map_or(Ok(0), Word::number)?;
        if announced != self.cases {
            let cause = Message::new("text-count")
                .counting("announced", announced)
                .with("found", self.cases);
            let hint = Message::new("text-count.hint");
            return Err(Fault::at(line.whole(), FaultKind::BadCase, cause).hint(hint));
        }
        if self.cases == 0 {
            return Err(Fault::at(
                line.whole(),
                FaultKind::NoCase,
                Message::new("text-has-no-case"),
            ));
        }
        Ok(())
    }

    fn note_above_first_case(&mut self, answer: Word<'_>) {
        let fault = Fault::at(answer, FaultKind::BadAnswer, Message::new("stored-above"));
        self.above_first_case = Some(fault.hint(Message::new("stored-above.hint")));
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
        let cause =
            Message::new("stored-count").with("answers", run.length).counting("cases", waiting);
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
            let cause = Message::new("stored-not-plain").with("answer", quoted(word.bytes()));
            return self.blame(Fault::at(word, FaultKind::BadAnswer, cause));
        }
        stored
    }
}

fn one_too_many(answer: Word<'_>, cases: usize) -> Fault {
    let cause = Message::new("stored-one-too-many")
        .with("answer", quoted(answer.bytes()))
        .counting("cases", cases);
    Fault::at(answer, FaultKind::BadAnswer, cause)
}

/// The fault of an answer that stands as that of the case in `place`, while its label names another
/// of the `rivals`. Posts number their examples as they like, so neither is to be trusted.
fn out_of_turn(stated: Stated<'_>, place: usize, rivals: Range<usize>) -> Option<Fault> {
    let named = stated.named?.value()?;
    let is_a_rival = named != place + 1 && rivals.contains(&named.wrapping_sub(1));
    is_a_rival.then(|| {
        let cause =
            Message::new("stored-out-of-turn").with("named", named).with("place", place + 1);
        let hint = Message::new("stored-out-of-turn.hint").with("named", named);
        Fault::at(stated.number, FaultKind::BadAnswer, cause).hint(hint)
    })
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
        let cause = Message::new("stored-not-whole").with("answer", quoted(label.text));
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

/// A file gets at most this many such warnings. The rest are counted.
const MOST_WARNINGS: usize = 10;

/// The lines that look like a case or an answer, and are not used as one.
#[derive(Default)]
pub(crate) struct Unused {
    first: Vec<UnusedLine>,
    more: usize,
}

struct UnusedLine {
    number: u64,
    warning: Message,
}

impl Unused {
    fn add_case(&mut self, line: Line<'_>) {
        self.add(line, Message::new("unused-case"));
    }

    /// An answer that another outranks, or that is never used.
    fn add_answer(&mut self, stated: Stated<'_>) {
        let why = match stated.claim {
            Claim::Wrong => Message::new("unused-called-wrong"),
            Claim::Unknown => Message::new("unused-unknown"),
            _ => Message::new("unused-outranked"),
        };
        self.add(stated.number.line, why);
    }

    fn add_answer_without_case(&mut self, line: Line<'_>) {
        self.add(line, Message::new("unused-without-case"));
    }

    fn add_answer_to_skipped_case(&mut self, line: Line<'_>) {
        self.add(line, Message::new("unused-below-skipped-case"));
    }

    fn add(&mut self, line: Line<'_>, why: Message) {
        if self.first.len() == MOST_WARNINGS {
            self.more += 1;
            return;
        }
        let warning = why.with("line", quoted(line.text.trim_ascii()));
        self.first.push(UnusedLine { number: line.number, warning });
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.first.is_empty()
    }

    /// The warnings, in the order of the lines, for the file of this name.
    pub(crate) fn warnings(mut self, file: &str) -> Vec<Message> {
        self.first.sort_by_key(|line| line.number);
        let warning = |line: UnusedLine| line.warning.about(format_args!("{file}:{}", line.number));
        let mut warnings: Vec<Message> = self.first.into_iter().map(warning).collect();
        if self.more > 0 {
            warnings.push(Message::new("unused-more").counting("lines", self.more).about(file));
        }
        warnings
    }
}
