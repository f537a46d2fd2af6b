//! Cases from text: one or several, with a count, labels and answers around them.
//!
//! This is the plain parser, which takes every form and names every fault. [`quick`] is its vector
//! twin for clean cases.

pub(crate) mod answers;
mod ladder;
pub(crate) mod lines;
mod pipe;
pub(crate) mod quick;
mod shape;

use std::fmt::Write;

use ladderpipe_core::{Case, Kind};

use crate::fault::counted;
use crate::limits::{CASES_IN_TEXT, FAULTS_IN_TEXT, HEAP_IN_TEXT, heap_bytes};
use crate::{Fault, Stored};
use lines::{Line, Lines, Word};
use shape::Shape;

const HOW_CASES_START: &str = "a ladder starts with N M H, and a grid with N";

/// A case in a text, or what is wrong with it.
pub(crate) struct Found<'a> {
    pub(crate) case: Result<Case, Fault>,
    pub(crate) stored: Stored,
    /// The text from its header on.
    pub(crate) lines: Lines<'a>,
}

#[derive(Default)]
pub(crate) struct Scan<'a> {
    pub(crate) cases: Vec<Found<'a>>,
    /// A fault of the whole text, such as a wrong count.
    pub(crate) fault: Option<Fault>,
    /// The number of the first line that is skipped as a label although a case stands in it.
    pub(crate) hidden_case: Option<u64>,
}

/// Every case in `text`. It gives at least one case or a fault.
pub(crate) fn scan(text: &[u8], first_line: u64) -> Scan<'_> {
    let (mut scan, mut lines) = (Scan::default(), Lines::new(text, first_line));
    let (mut count, mut answers) = (None, answers::Inline::default());
    let (mut faults, mut heap) = (0, 0);
    while let (start, Some(line)) = (lines.clone(), lines.next()) {
        match Shape::of(line, &lines) {
            Shape::Label if shape::hides_a_case(line) => {
                scan.hidden_case.get_or_insert(line.number);
            }
            Shape::Label => answers::attach_numbered(line, &mut scan.cases),
            Shape::Lone if scan.cases.is_empty() => count = count.or(Some(line)),
            Shape::Lone => answers.push(start),
            _ if scan.cases.len() == CASES_IN_TEXT
                || faults == FAULTS_IN_TEXT
                || heap > HEAP_IN_TEXT =>
            {
                let cause =
                    "past the size limit: too many cases, or faulty ones, for one text file";
                let fault = line.fault(cause).hint("split it, or keep the cases in a CSV");
                return Scan { fault: Some(fault), ..Scan::default() };
            }
            shape => {
                answers.attach(&mut scan.cases);
                let length = shape::body_length(line, shape, lines.clone());
                let case = parse(line, shape, lines.clone().take(length));
                lines.by_ref().take(length).for_each(drop);
                faults += usize::from(case.is_err());
                heap += case.as_ref().map_or(0, heap_bytes);
                scan.cases.push(Found { case, stored: Stored::Missing, lines: start });
            }
        }
    }
    answers.attach(&mut scan.cases);
    scan.fault = match (count, scan.cases.len()) {
        (Some(count), found) => check_count(count, found).err(),
        (None, 0) => Some(Fault::new("no case in the file").hint(HOW_CASES_START)),
        (None, _) => None,
    };
    scan
}

fn check_count(line: Line<'_>, found: usize) -> Result<(), Fault> {
    match line.words().next().map_or(Ok(0), Word::number)? {
        0 if found == 0 => Err(line.fault("no case in the file")),
        announced if announced == found => Ok(()),
        announced => {
            let fault =
                line.fault(format_args!("{} announced, {found} found", counted(announced, "case")));
            Err(fault
                .hint("a lone number is the count, unless a row of 0s and 1s with spaces follows"))
        }
    }
}

/// The one case that a cell of a table holds.
pub(crate) fn single(text: &[u8], first_line: u64) -> Result<Case, Fault> {
    // Most cells hold just a case, and then there is no need to look for its end.
    let mut lines = Lines::new(text, first_line);
    let Some(header) = lines.next() else {
        return Err(Fault::new("the input cell is empty").on_line(first_line));
    };
    let shape = Shape::of(header, &lines);
    if (matches!(shape, Shape::Ladder | Shape::Grid) || lines.peek().is_none())
        && let Ok(case) = parse(header, shape, lines)
    {
        return Ok(case);
    }
    let Scan { cases, hidden_case, .. } = scan(text, first_line);
    let Some(found) = cases.into_iter().next() else {
        return Err(header.fault("the input cell holds no case").hint(HOW_CASES_START));
    };
    let case = found.case?;
    let numbers = |text: &[u8]| Lines::new(text, 1).numbers().count();
    if hidden_case.is_some() || numbers(text) > numbers(case.to_string().as_bytes()) {
        let fault = header
            .fault("the input cell holds more than its case")
            .hint("give each case a row, and its answer a cell");
        return Err(fault.of_kind(case.kind()));
    }
    Ok(case)
}

fn parse<'a>(
    header: Line<'a>,
    shape: Shape,
    body: impl Iterator<Item = Line<'a>> + Clone,
) -> Result<Case, Fault> {
    let as_ladder = |fault: Fault| fault.of_kind(Kind::Ladder);
    let as_pipe = |fault: Fault| fault.of_kind(Kind::Pipe);
    match shape {
        Shape::Ladder => ladder::from_lines(header, body).map(Case::Ladder).map_err(as_ladder),
        Shape::LadderOnOneLine => {
            ladder::from_one_line(header).map(Case::Ladder).map_err(as_ladder)
        }
        Shape::Grid => pipe::from_lines(header, body).map(Case::Pipe).map_err(as_pipe),
        Shape::GridOnOneLine => pipe::from_one_line(header).map(Case::Pipe).map_err(as_pipe),
        Shape::Label | Shape::Lone | Shape::Stray => {
            let fault = header.fault("this line starts with a number but opens no case");
            Err(fault.hint(HOW_CASES_START))
        }
    }
}

/// Whether a file that starts so is meant to hold cases, be they faulty.
pub(crate) fn looks_like_cases(head: &[u8]) -> bool {
    let mut lines = Lines::new(head, 1);
    while let Some(line) = lines.next() {
        let opens = match Shape::of(line, &lines) {
            Shape::Label | Shape::Lone | Shape::Stray => false,
            shape => shape == Shape::Grid || line.words().take(4).all(Word::is_numeric),
        };
        if opens {
            return true;
        }
    }
    false
}

/// The case in the statement's form, with its rungs in the order in which `lines` lists them.
pub(crate) fn clean(case: &Case, lines: Lines<'_>) -> String {
    let Case::Ladder(ladder) = case else { return case.to_string() };
    let count = ladder.rungs().count();
    let mut text = format!("{} {count} {}\n", ladder.lines(), ladder.rows());
    let numbers = lines.numbers().filter_map(Word::value);
    for (number, end) in numbers.skip(3).take(2 * count).zip([' ', '\n'].into_iter().cycle()) {
        write!(text, "{number}{end}").ok();
    }
    text
}
