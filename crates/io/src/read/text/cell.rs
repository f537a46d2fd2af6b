//! A text that must hold just one case.

use std::fmt::Write;

use ladderpipe_core::Case;

use super::lines::{Lines, Word};
use super::sections::{HOW_CASES_START, parse, sections};
use super::shape::{Shape, hides_a_case};
use crate::fault::{Fault, FaultKind};

/// The one case that a cell of a table holds.
pub(crate) fn single_case(text: &[u8], first_line: u64) -> Result<Case, Fault> {
    let mut lines = Lines::new(text, first_line);
    let Some(header) = lines.next() else {
        return Err(Fault::new(FaultKind::NoCase, "the input cell is empty").on_line(first_line));
    };
    // Most cells hold just a case, and then there is no need to look for its end.
    let shape = Shape::of(header, &lines);
    let may_be_all = matches!(shape, Shape::Header(_)) || lines.peek().is_none();
    if may_be_all && let Ok(case) = parse(header, shape, lines.take(usize::MAX)) {
        return Ok(case);
    }

    let Some(section) = sections(text).next() else {
        let fault = Fault::at(header.whole(), FaultKind::NoCase, "the input cell holds no case");
        return Err(fault.hint(HOW_CASES_START));
    };
    let case = section.case(text, first_line)?;
    let numbers_in = |text: &[u8]| Lines::new(text, 1).numbers().count();
    let hides_another = Lines::new(text, 1).any(|line| line.is_label() && hides_a_case(line));
    if hides_another || numbers_in(text) > numbers_in(case.to_string().as_bytes()) {
        let fault = Fault::at(
            header.whole(),
            FaultKind::BadCase,
            "the input cell holds more than its case",
        )
        .hint("give each case a row, and its answer a cell");
        return Err(fault.in_case_of(case.kind()));
    }
    Ok(case)
}

/// The case in the statement's form, with its rungs in the order in which `lines` lists them.
pub(crate) fn in_statement_form(case: &Case, lines: Lines<'_>) -> String {
    let ladder = match case {
        Case::Ladder(ladder) => ladder,
        Case::Pipe(grid) => return grid.to_string(),
    };
    let count = ladder.rungs().count();
    let mut text = format!("{} {count} {}\n", ladder.lines(), ladder.rows());
    let mut numbers = lines.numbers().filter_map(Word::value).skip(3).take(2 * count);
    while let Some(row) = numbers.next()
        && let Some(column) = numbers.next()
    {
        writeln!(text, "{row} {column}").ok();
    }
    text
}
