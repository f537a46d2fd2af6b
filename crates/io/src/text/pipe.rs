//! A grid from its words, with every fault named.

use ladderpipe_core::Grid;

use super::lines::{Line, Word};
use crate::Fault;
use crate::fault::{counted, quoted};

/// A line with N, and a line for each row.
pub(super) fn from_lines<'a>(
    header: Line<'a>,
    body: impl Iterator<Item = Line<'a>>,
) -> Result<Grid, Fault> {
    let mut grid = empty(header)?;
    let (side, mut rows) = (grid.side(), 0);
    for line in body {
        if rows == side {
            return Err(line
                .fault(format_args!("N is {side}, but more rows follow"))
                .hint("take this row out"));
        }
        rows += 1;
        let mut words = line.words();
        let mut cells = 0;
        for word in words.by_ref().take(side) {
            cells += 1;
            set(&mut grid, rows, cells, word)?;
        }
        cells += words.count();
        if cells != side {
            let fault = line.fault(format_args!(
                "line {} has {}, not {side}",
                line.number,
                counted(cells, "cell")
            ));
            return Err(fault.hint("each row has N cells"));
        }
    }
    if rows < side {
        let follow = if rows == 1 { "follows" } else { "follow" };
        return Err(header
            .fault(format_args!("N is {side}, but {} {follow}", counted(rows, "row")))
            .hint("add the missing rows"));
    }
    Ok(grid)
}

pub(super) fn from_one_line(line: Line<'_>) -> Result<Grid, Fault> {
    let mut grid = empty(line)?;
    let (side, cells) = (grid.side(), line.words().count() - 1);
    if cells != side * side {
        return Err(line.fault(format_args!(
            "N is {side}, but {} follow, not {}",
            counted(cells, "cell"),
            side * side
        )));
    }
    for (index, word) in line.words().skip(1).enumerate() {
        set(&mut grid, index / side + 1, index % side + 1, word)?;
    }
    Ok(grid)
}

fn empty(header: Line<'_>) -> Result<Grid, Fault> {
    let side = header.words().next().ok_or_else(|| header.fault("a grid starts with N"))?;
    Grid::new(side.number()?).map_err(|error| side.fault(error))
}

#[inline]
fn set(grid: &mut Grid, row: usize, column: usize, word: Word<'_>) -> Result<(), Fault> {
    match word.bytes() {
        b"0" => Ok(()),
        b"1" => grid.add_wall(row, column).map_err(|error| word.fault(error).hint("make it 0")),
        other => Err(word
            .fault(format_args!("a cell is 0 or 1, not {}", quoted(other)))
            .hint("0 is empty and 1 is a wall, with spaces between")),
    }
}
