//! Finding the cases in a text.

use ladderpipe_core::{Case, Kind};

use super::answers::{self, AnswerLines, AnswerRun};
use super::found::FoundCase;
use super::lines::{Line, Lines, Word};
use super::shape::{self, Shape};
use super::unused::Unused;
use super::wrapping::unwrapped;
use super::{labels, ladder, pipe};
use crate::fault::{Fault, FaultKind};
use crate::read::limits::{CASES_IN_TEXT, FAULTS_IN_TEXT, HEAP_IN_TEXT, heap_bytes};
use crate::read::stored::Stored;
use crate::wording::counted;

const HOW_CASES_START: &str = "a ladder starts with N M H, and a grid with N";

/// What a text holds: at least one case, or a fault.
#[derive(Default)]
pub(crate) struct Scan<'a> {
    pub(crate) cases: Vec<FoundCase<'a>>,
    /// A fault of the whole text, such as a wrong count.
    pub(crate) fault: Option<Fault>,
    pub(crate) unused: Unused,
}

impl Scan<'_> {
    pub(crate) fn failed(fault: Fault) -> Self {
        Self { fault: Some(fault), ..Self::default() }
    }
}

/// What the cases of a text have taken so far, to hold it to the limits.
#[derive(Default)]
struct Load {
    cases: usize,
    faults: usize,
    heap_bytes: usize,
}

impl Load {
    fn add(&mut self, case: &Result<Case, Fault>) {
        self.cases += 1;
        match case {
            Ok(case) => self.heap_bytes += heap_bytes(case),
            Err(_) => self.faults += 1,
        }
    }

    fn is_full(&self) -> bool {
        self.cases == CASES_IN_TEXT
            || self.faults == FAULTS_IN_TEXT
            || self.heap_bytes > HEAP_IN_TEXT
    }
}

/// Every case in `text`, with the answers that stand among them.
pub(crate) fn scan(text: &[u8], first_line: u64) -> Scan<'_> {
    let mut scan = Scan::default();
    let mut lines = Lines::new(text, first_line);
    let mut count = None;
    let mut answers = AnswerRun::default();
    let mut answer_lines = AnswerLines::default();
    let mut load = Load::default();
    let mut is_below_skipped_case = false;
    loop {
        let from_here = lines.clone();
        let Some(line) = lines.next() else { break };
        match Shape::of(line, &lines) {
            Shape::Label if shape::hides_a_case(line) => {
                scan.unused.add_case(line);
                is_below_skipped_case = true;
            }
            Shape::Label => {
                if answers::attach_numbered(line, &mut scan.cases, &mut scan.unused) {
                    continue;
                }
                for stated in answer_lines.in_label(line, &lines) {
                    if is_below_skipped_case {
                        scan.unused.add_answer_to_skipped_case(line);
                    } else {
                        answers.push(stated, scan.cases.len(), &mut scan.unused);
                    }
                }
            }
            Shape::Lone if scan.cases.is_empty() && count.is_none() => count = Some(line),
            Shape::Lone => {
                for number in line.words() {
                    answers.push(answer_lines.bare(number), scan.cases.len(), &mut scan.unused);
                }
            }
            _ if load.is_full() => return Scan::failed(too_many_cases(line)),
            shape => {
                answers.attach(&mut scan.cases);
                answer_lines = AnswerLines::default();
                is_below_skipped_case = false;
                let length = shape::body_length(line, shape, lines.clone());
                let case = parse(line, shape, lines.clone().take(length));
                lines.skip_lines(length);
                load.add(&case);
                scan.cases.push(FoundCase { case, stored: Stored::Missing, lines: from_here });
            }
        }
    }
    answers.finish(&mut scan.cases);
    scan.fault = check_count(count, scan.cases.len()).err();
    scan
}

fn too_many_cases(line: Line<'_>) -> Fault {
    let cause = "past the size limit: too many cases, or faulty ones, for one text file";
    line.fault(FaultKind::TooLarge, cause).hint("split it, or keep the cases in a CSV")
}

/// Holds the number of cases `found` to the line that has announced it, if there is one.
fn check_count(count: Option<Line<'_>>, found: usize) -> Result<(), Fault> {
    let Some(line) = count else {
        if found > 0 {
            return Ok(());
        }
        return Err(Fault::new(FaultKind::NoCase, "no case in the file").hint(HOW_CASES_START));
    };
    let announced = line.words().next().map_or(Ok(0), Word::number)?;
    if announced != found {
        let cause = format!("{} announced, {found} found", counted(announced, "case"));
        let hint = "a lone number is the count, unless a row of 0s and 1s with spaces follows";
        return Err(line.fault(FaultKind::BadCase, cause).hint(hint));
    }
    if found == 0 {
        return Err(line.fault(FaultKind::NoCase, "no case in the file"));
    }
    Ok(())
}

/// The one case that a cell of a table holds.
pub(crate) fn single_case(text: &[u8], first_line: u64) -> Result<Case, Fault> {
    let mut lines = Lines::new(text, first_line);
    let Some(header) = lines.next() else {
        return Err(Fault::new(FaultKind::NoCase, "the input cell is empty").on_line(first_line));
    };
    // Most cells hold just a case, and then there is no need to look for its end.
    let shape = Shape::of(header, &lines);
    let may_be_all = matches!(shape, Shape::Ladder | Shape::Grid) || lines.peek().is_none();
    if may_be_all && let Ok(case) = parse(header, shape, lines) {
        return Ok(case);
    }

    let Scan { cases, unused, .. } = scan(text, first_line);
    let Some(found) = cases.into_iter().next() else {
        let fault = header.fault(FaultKind::NoCase, "the input cell holds no case");
        return Err(fault.hint(HOW_CASES_START));
    };
    let case = found.case?;
    let numbers_in = |text: &[u8]| Lines::new(text, 1).numbers().count();
    if unused.has_case || numbers_in(text) > numbers_in(case.to_string().as_bytes()) {
        let fault = header
            .fault(FaultKind::BadCase, "the input cell holds more than its case")
            .hint("give each case a row, and its answer a cell");
        return Err(fault.in_case_of(case.kind()));
    }
    Ok(case)
}

fn parse<'a>(
    header: Line<'a>,
    shape: Shape,
    body: impl Iterator<Item = Line<'a>> + Clone,
) -> Result<Case, Fault> {
    let as_ladder = |fault: Fault| fault.in_case_of(Kind::Ladder);
    let as_pipe = |fault: Fault| fault.in_case_of(Kind::Pipe);
    Ok(match shape {
        Shape::Ladder => Case::Ladder(ladder::from_lines(header, body).map_err(as_ladder)?),
        Shape::LadderOnOneLine => Case::Ladder(ladder::from_one_line(header).map_err(as_ladder)?),
        Shape::Grid => Case::Pipe(pipe::from_lines(header, body).map_err(as_pipe)?),
        Shape::GridOnOneLine => Case::Pipe(pipe::from_one_line(header).map_err(as_pipe)?),
        Shape::Label | Shape::Lone | Shape::Stray => {
            let cause = "this line starts with a number but opens no case";
            return Err(header.fault(FaultKind::BadCase, cause).hint(HOW_CASES_START));
        }
    })
}

/// Whether a text that holds no case has a label that looks like one, or that states an answer.
pub(crate) fn has_case_or_answer_in_a_label(head: &[u8]) -> bool {
    let is_telling = |label: Line<'_>| {
        shape::hides_a_case(label) || labels::states_an_answer(&String::from_utf8_lossy(label.text))
    };
    answers::is_numbered(head) || Lines::new(head, 1).filter(|line| line.is_label()).any(is_telling)
}

/// Whether a file that starts so is meant to hold cases, be they faulty.
pub(crate) fn looks_like_cases(head: &[u8]) -> bool {
    let mut lines = Lines::new(head, 1);
    while let Some(line) = lines.next() {
        let opens_a_case = match Shape::of(line, &lines) {
            Shape::Label | Shape::Lone | Shape::Stray => false,
            Shape::Grid => true,
            _ => line.words().take(4).all(Word::is_numeric),
        };
        if opens_a_case {
            return true;
        }
    }
    false
}

/// Whether the first case of a file that starts so is sound.
pub(crate) fn opens_with_a_case(head: &[u8]) -> bool {
    scan(&unwrapped(head), 1).cases.first().is_some_and(|first| first.case.is_ok())
}
