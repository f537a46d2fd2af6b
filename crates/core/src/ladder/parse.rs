//! A ladder from its words, with every flaw named.

use super::{Ladder, LadderError, Rung};
use crate::parse::{Flaw, Line, Word};
use crate::wording::{counted, quoted};

/// The two words of a rung.
#[derive(Clone, Copy)]
struct RungWords<'a> {
    row: Word<'a>,
    column: Word<'a>,
}

impl<'a> RungWords<'a> {
    fn flaw(self, cause: String) -> Flaw<'a> {
        Flaw::at(self.row.through(self.column), cause)
    }

    fn spell(self, rung: Rung) -> bool {
        self.row.value() == Some(rung.row) && self.column.value() == Some(rung.column)
    }
}

/// A header line, and a line for each rung.
pub(crate) fn from_lines<'a>(
    header: Line<'a>,
    body: impl Iterator<Item = Line<'a>> + Clone,
) -> Result<Ladder, Flaw<'a>> {
    build(header, body.map(rung_on_line))
}

fn rung_on_line(line: Line<'_>) -> Result<RungWords<'_>, Flaw<'_>> {
    let Some([row, column]) = line.exactly() else {
        let found = quoted(line.text);
        let cause = format!("a rung is two numbers, but line {} is {found}", line.number);
        return Err(Flaw::at(line.whole(), cause).hint("write its row and its column"));
    };
    Ok(RungWords { row, column })
}

pub(crate) fn from_one_line(line: Line<'_>) -> Result<Ladder, Flaw<'_>> {
    let mut words = line.words().skip(3);
    let rungs = std::iter::from_fn(move || {
        let row = words.next()?;
        Some(match words.next() {
            Some(column) => Ok(RungWords { row, column }),
            None => Err(Flaw::at(row, "the last rung has a row but no column")),
        })
    });
    build(line, rungs)
}

fn build<'a>(
    header: Line<'a>,
    rungs: impl Iterator<Item = Result<RungWords<'a>, Flaw<'a>>> + Clone,
) -> Result<Ladder, Flaw<'a>> {
    let Some([lines, count, rows]) = header.first_words() else {
        return Err(Flaw::at(header.whole(), "a ladder starts with N M H"));
    };
    let width = lines.number()?;
    let announced = count.number()?;
    let height = rows.number()?;
    let mut ladder = Ladder::new(width, height).map_err(|error| match error {
        LadderError::Lines(_) => Flaw::at(lines, error),
        _ => Flaw::at(rows, error),
    })?;
    let mut found = 0;
    for words in rungs.clone() {
        let words = words?;
        if found == announced {
            let flaw = words.flaw(format!("M is {announced}, but more rungs follow"));
            return Err(flaw.hint("take this rung out, or raise M"));
        }
        if let Err(error) = ladder.add(Rung::new(words.row.number()?, words.column.number()?)) {
            return Err(refusal(error, words, rungs.flatten()));
        }
        found += 1;
    }
    if found < announced {
        let follow = if found == 1 { "follows" } else { "follow" };
        let cause = format!("M is {announced}, but {} {follow}", counted(found, "rung"));
        return Err(Flaw::at(count, cause).hint("add the missing rungs, or lower M"));
    }
    Ok(ladder)
}

/// Points at the number to blame, and finds the line of the other rung in a clash.
fn refusal<'a>(
    error: LadderError,
    refused: RungWords<'a>,
    mut all: impl Iterator<Item = RungWords<'a>>,
) -> Flaw<'a> {
    let mut line_of =
        |rung| all.find(|words| words.spell(rung)).unwrap_or(refused).row.line_number();
    match error {
        LadderError::Row(..) => Flaw::at(refused.row, error).hint("rows count from 1 to H"),
        LadderError::Repeats(rung) => {
            let cause = format!("rung {rung} repeats the rung on line {}", line_of(rung));
            refused.flaw(cause).hint("a rung is listed once")
        }
        LadderError::Touches(rung, other) => {
            let shared = rung.column.max(other.column);
            let hint = format!("two rungs on row {} would share line {shared}", rung.row);
            refused.flaw(format!("{error} on line {}", line_of(other))).hint(hint)
        }
        _ => Flaw::at(refused.column, error).hint("columns count from 1 to N - 1"),
    }
}
