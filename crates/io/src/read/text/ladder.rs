//! A ladder from its words, with every fault named.

use ladderpipe_core::{Ladder, LadderError, Rung};

use super::lines::{Line, Word};
use crate::fault::{Fault, FaultKind::BadCase};
use crate::wording::{counted, quoted};

/// The two words of a rung.
#[derive(Clone, Copy)]
struct RungWords<'a> {
    row: Word<'a>,
    column: Word<'a>,
}

impl RungWords<'_> {
    fn fault(self, cause: String) -> Fault {
        self.row.fault_through(self.column, BadCase, cause)
    }

    fn spell(self, rung: Rung) -> bool {
        self.row.value() == Some(rung.row) && self.column.value() == Some(rung.column)
    }
}

/// A header line, and a line for each rung.
pub(super) fn from_lines<'a>(
    header: Line<'a>,
    body: impl Iterator<Item = Line<'a>> + Clone,
) -> Result<Ladder, Fault> {
    build(header, body.map(rung_on_line))
}

fn rung_on_line(line: Line<'_>) -> Result<RungWords<'_>, Fault> {
    let Some([row, column]) = line.exactly() else {
        let found = quoted(line.text);
        let cause = format!("a rung is two numbers, but line {} is {found}", line.number);
        return Err(line.fault(BadCase, cause).hint("write its row and its column"));
    };
    Ok(RungWords { row, column })
}

pub(super) fn from_one_line(line: Line<'_>) -> Result<Ladder, Fault> {
    let mut words = line.words().skip(3);
    let rungs = std::iter::from_fn(move || {
        let row = words.next()?;
        Some(match words.next() {
            Some(column) => Ok(RungWords { row, column }),
            None => Err(row.fault(BadCase, "the last rung has a row but no column")),
        })
    });
    build(line, rungs)
}

fn build<'a>(
    header: Line<'a>,
    rungs: impl Iterator<Item = Result<RungWords<'a>, Fault>> + Clone,
) -> Result<Ladder, Fault> {
    let Some([lines, count, rows]) = header.first_words() else {
        return Err(header.fault(BadCase, "a ladder starts with N M H"));
    };
    let width = lines.number()?;
    let announced = count.number()?;
    let height = rows.number()?;
    let mut ladder = Ladder::new(width, height).map_err(|error| match error {
        LadderError::Lines(_) => lines.fault(BadCase, error),
        _ => rows.fault(BadCase, error),
    })?;
    let mut found = 0;
    for words in rungs.clone() {
        let words = words?;
        if found == announced {
            let fault = words.fault(format!("M is {announced}, but more rungs follow"));
            return Err(fault.hint("take this rung out, or raise M"));
        }
        if let Err(error) = ladder.add(Rung::new(words.row.number()?, words.column.number()?)) {
            return Err(refusal(error, words, rungs.flatten()));
        }
        found += 1;
    }
    if found < announced {
        let follow = if found == 1 { "follows" } else { "follow" };
        let cause = format!("M is {announced}, but {} {follow}", counted(found, "rung"));
        return Err(count.fault(BadCase, cause).hint("add the missing rungs, or lower M"));
    }
    Ok(ladder)
}

/// Points at the number to blame, and finds the line of the other rung in a clash.
fn refusal<'a>(
    error: LadderError,
    refused: RungWords<'a>,
    mut all: impl Iterator<Item = RungWords<'a>>,
) -> Fault {
    let mut line_of = |rung| all.find(|words| words.spell(rung)).unwrap_or(refused).row.line.number;
    match error {
        LadderError::Row(..) => refused.row.fault(BadCase, error).hint("rows count from 1 to H"),
        LadderError::Repeats(rung) => {
            let cause = format!("rung {rung} repeats the rung on line {}", line_of(rung));
            refused.fault(cause).hint("a rung is listed once")
        }
        LadderError::Touches(rung, other) => {
            let shared = rung.column.max(other.column);
            let hint = format!("two rungs on row {} would share line {shared}", rung.row);
            refused.fault(format!("{error} on line {}", line_of(other))).hint(hint)
        }
        _ => refused.column.fault(BadCase, error).hint("columns count from 1 to N - 1"),
    }
}
