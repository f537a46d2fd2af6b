//! A grid from its words, with every flaw named.

use super::Grid;
use crate::parse::{Flaw, Line, Word};
use crate::wording::{counted, quoted};

/// A line with N, and a line for each row.
pub(crate) fn from_lines<'a>(
    header: Line<'a>,
    body: impl Iterator<Item = Line<'a>>,
) -> Result<Grid, Flaw<'a>> {
    let mut grid = empty_grid(header)?;
    let side = grid.side();
    let mut rows = 0;
    for line in body {
        if rows == side {
            let cause = format!("N is {side}, but more rows follow");
            return Err(Flaw::at(line.whole(), cause).hint("take this row out"));
        }
        rows += 1;
        set_row(&mut grid, rows, line)?;
    }
    if rows < side {
        let follow = if rows == 1 { "follows" } else { "follow" };
        let cause = format!("N is {side}, but {} {follow}", counted(rows, "row"));
        return Err(Flaw::at(header.whole(), cause).hint("add the missing rows"));
    }
    Ok(grid)
}

pub(crate) fn from_one_line(line: Line<'_>) -> Result<Grid, Flaw<'_>> {
    let mut grid = empty_grid(line)?;
    let side = grid.side();
    let cells = line.words().count() - 1;
    if cells != side * side {
        let cause =
            format!("N is {side}, but {} follow, not {}", counted(cells, "cell"), side * side);
        return Err(Flaw::at(line.whole(), cause));
    }
    for (index, word) in line.words().skip(1).enumerate() {
        set_cell(&mut grid, index / side + 1, index % side + 1, word)?;
    }
    Ok(grid)
}

fn empty_grid(header: Line<'_>) -> Result<Grid, Flaw<'_>> {
    let Some([side]) = header.first_words() else {
        return Err(Flaw::at(header.whole(), "a grid starts with N"));
    };
    Grid::new(side.number()?).map_err(|error| Flaw::at(side, error))
}

fn set_row<'a>(grid: &mut Grid, row: usize, line: Line<'a>) -> Result<(), Flaw<'a>> {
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
        return Err(Flaw::at(line.whole(), cause).hint("each row has N cells"));
    }
    Ok(())
}

#[inline]
fn set_cell<'a>(
    grid: &mut Grid,
    row: usize,
    column: usize,
    word: Word<'a>,
) -> Result<(), Flaw<'a>> {
    match word.bytes() {
        b"0" => Ok(()),
        b"1" => grid.add_wall(row, column).map_err(|error| Flaw::at(word, error).hint("make it 0")),
        other => {
            let cause = format!("a cell is 0 or 1, not {}", quoted(other));
            Err(Flaw::at(word, cause).hint("0 is empty and 1 is a wall, with spaces between"))
        }
    }
}
