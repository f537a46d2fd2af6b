//! A grid from its words, with every fault named.

use ladderpipe_core::Grid;

use super::lines::{Line, Word};
use crate::fault::{Fault, FaultKind::BadCase};
use crate::wording::{counted, quoted};

/// A line with N, and a line for each row.
pub(super) fn from_lines<'a>(
    header: Line<'a>,
    body: impl Iterator<Item = Line<'a>>,
) -> Result<Grid, Fault> {
    let mut grid = empty_grid(header)?;
    let side = grid.side();
    let mut rows = 0;
    for line in body {
        if rows == side {
            let cause = format!("N is {side}, but more rows follow");
            return Err(line.fault(BadCase, cause).hint("take this row out"));
        }
        rows += 1;
        set_row(&mut grid, rows, line)?;
    }
    if rows < side {
        let follow = if rows == 1 { "follows" } else { "follow" };
        let cause = format!("N is {side}, but {} {follow}", counted(rows, "row"));
        return Err(header.fault(BadCase, cause).hint("add the missing rows"));
    }
    Ok(grid)
}

pub(super) fn from_one_line(line: Line<'_>) -> Result<Grid, Fault> {
    let mut grid = empty_grid(line)?;
    let side = grid.side();
    let cells = line.words().count() - 1;
    if cells != side * side {
        let cause =
            format!("N is {side}, but {} follow, not {}", counted(cells, "cell"), side * side);
        return Err(line.fault(BadCase, cause));
    }
    for (index, word) in line.words().skip(1).enumerate() {
        set_cell(&mut grid, index / side + 1, index % side + 1, word)?;
    }
    Ok(grid)
}

fn empty_grid(header: Line<'_>) -> Result<Grid, Fault> {
    let Some([side]) = header.first_words() else {
        return Err(header.fault(BadCase, "a grid starts with N"));
    };
    Grid::new(side.number()?).map_err(|error| side.fault(BadCase, error))
}

fn set_row(grid: &mut Grid, row: usize, line: Line<'_>) -> Result<(), Fault> {
    let side = grid.side();
    let mut cells = 0;
    for word in line.words() {
        cells += 1;
        if cells <= side {
            set_cell(grid, row, cells, word)?;
        }
    }
    if cells != side {
        let cause = format!("line {} has {}, not {side}", line.number, counted(cells, "cell"));
        return Err(line.fault(BadCase, cause).hint("each row has N cells"));
    }
    Ok(())
}

#[inline]
fn set_cell(grid: &mut Grid, row: usize, column: usize, word: Word<'_>) -> Result<(), Fault> {
    match word.bytes() {
        b"0" => Ok(()),
        b"1" => {
            grid.add_wall(row, column).map_err(|error| word.fault(BadCase, error).hint("make it 0"))
        }
        other => {
            let cause = format!("a cell is 0 or 1, not {}", quoted(other));
            Err(word.fault(BadCase, cause).hint("0 is empty and 1 is a wall, with spaces between"))
        }
    }
}
