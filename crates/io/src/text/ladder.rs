//! A ladder from its words, with every fault named.

use ladderpipe_core::{Ladder, LadderError, Rung};

use super::lines::{Line, Word};
use crate::Fault;
use crate::fault::{counted, quoted};

type Pair<'a> = Result<[Word<'a>; 2], Fault>;

/// A header line, and a line for each rung.
pub(super) fn from_lines<'a>(
    header: Line<'a>,
    body: impl Iterator<Item = Line<'a>> + Clone,
) -> Result<Ladder, Fault> {
    let pair = |line: Line<'a>| {
        line.exactly().ok_or_else(|| {
            let cause = format_args!(
                "a rung is two numbers, but line {} is {}",
                line.number,
                quoted(line.text)
            );
            line.fault(cause).hint("write its row and its column")
        })
    };
    build(header, body.map(pair))
}

pub(super) fn from_one_line(line: Line<'_>) -> Result<Ladder, Fault> {
    let mut words = line.words().skip(3);
    let pairs = std::iter::from_fn(move || {
        let row = words.next()?;
        Some(
            words
                .next()
                .map(|column| [row, column])
                .ok_or_else(|| row.fault("the last rung has a row but no column")),
        )
    });
    build(line, pairs)
}

fn build<'a>(
    header: Line<'a>,
    pairs: impl Iterator<Item = Pair<'a>> + Clone,
) -> Result<Ladder, Fault> {
    let mut words = header.words();
    let (Some(lines), Some(count), Some(rows)) = (words.next(), words.next(), words.next()) else {
        return Err(header.fault("a ladder starts with N M H"));
    };
    let (width, announced, height) = (lines.number()?, count.number()?, rows.number()?);
    let mut ladder = Ladder::new(width, height).map_err(|error| match error {
        LadderError::Lines(_) => lines.fault(error),
        _ => rows.fault(error),
    })?;
    let mut found = 0;
    for pair in pairs.clone() {
        let [row, column] = pair?;
        if found == announced {
            let fault =
                row.fault_through(column, format_args!("M is {announced}, but more rungs follow"));
            return Err(fault.hint("take this rung out, or raise M"));
        }
        let added = ladder.add(Rung::new(row.number()?, column.number()?));
        added.map_err(|error| refusal(error, [row, column], pairs.clone()))?;
        found += 1;
    }
    if found < announced {
        let follow = if found == 1 { "follows" } else { "follow" };
        let fault =
            count.fault(format_args!("M is {announced}, but {} {follow}", counted(found, "rung")));
        return Err(fault.hint("add the missing rungs, or lower M"));
    }
    Ok(ladder)
}

/// Points at the number to blame, and finds the line of the other rung in a clash.
fn refusal<'a>(
    error: LadderError,
    [row, column]: [Word<'a>; 2],
    mut earlier: impl Iterator<Item = Pair<'a>>,
) -> Fault {
    let mut line_of = |rung: Rung| {
        let is_it =
            |words: &[Word<'a>; 2]| words.map(Word::value) == [Some(rung.row), Some(rung.column)];
        earlier.by_ref().flatten().find(is_it).unwrap_or([row, column])[0].line.number
    };
    match error {
        LadderError::Row(..) => row.fault(error).hint("rows count from 1 to H"),
        LadderError::Repeats(rung) => {
            let cause = format_args!("rung {rung} repeats the rung on line {}", line_of(rung));
            row.fault_through(column, cause).hint("a rung is listed once")
        }
        LadderError::Touches(rung, other) => {
            let fault =
                row.fault_through(column, format_args!("{error} on line {}", line_of(other)));
            fault.hint(format_args!(
                "two rungs on row {} would share line {}",
                rung.row,
                rung.column.max(other.column)
            ))
        }
        _ => column.fault(error).hint("columns count from 1 to N - 1"),
    }
}
