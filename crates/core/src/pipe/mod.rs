//! The pipe, Baekjoon 17070 and 17069: their statements, the grid and its parser.
//!
//! [`count`] has the solvers of one grid, and [`lanes`] counts many side by side. Cases are drawn
//! from [`shapes`] by [`recipes`], and the wrong solvers are in [`mistakes`].
//!
//! Inside this crate rows and columns count from 0. Only the public methods count from 1.

pub(crate) mod count;
pub(crate) mod lanes;
pub(crate) mod mistakes;
pub(crate) mod recipes;
pub(crate) mod shapes;

use std::fmt::{self, Write};
use std::time::Duration;

use crate::bits::{Bits, low_bits};
use crate::parse::{Flaw, Line, Word};
use crate::{Kind, Statement};
use ladderpipe_messages::{Message, quoted};

pub(crate) const STATEMENT_17070: Statement = Statement {
    number: 17070,
    title: "파이프 옮기기 1",
    kind: Kind::Pipe,
    time_limit: Duration::from_secs(1),
    memory_limit_mib: 512,
    allows_extras: false,
    largest_n: 16,
    most_rows: 16,
    largest_answer: Some(1_000_000),
    recipes: &[recipes::RECIPES, recipes::FOR_17070],
    required_features: &["side-3", "side-16", "count-from-a-million", "heavy"],
};

pub(crate) const STATEMENT_17069: Statement = Statement {
    number: 17069,
    title: "파이프 옮기기 2",
    kind: Kind::Pipe,
    time_limit: Duration::from_millis(500),
    memory_limit_mib: 512,
    allows_extras: false,
    largest_n: 32,
    most_rows: 32,
    largest_answer: None,
    recipes: &[recipes::RECIPES, recipes::FOR_17069],
    required_features: &["side-3", "side-32", "heavy"],
};

/// Why a grid cannot be built.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.message())]
pub enum GridError {
    /// The side is too short or too long.
    Side(usize),
    /// The row and column name no cell.
    Outside(usize, usize),
    /// The wall is on row 1, in this column, where the pipe lies.
    Start(usize),
}

impl GridError {
    /// What is wrong, in a sentence.
    pub fn message(&self) -> Message {
        match *self {
            Self::Side(side) => Message::new("grid-side").with("side", side),
            Self::Outside(row, column) => {
                Message::new("grid-cell-outside").with("row", row).with("column", column)
            }
            Self::Start(column) => Message::new("grid-wall-on-start").with("column", column),
        }
    }
}

/// A square of empty cells and walls. The two cells on which the pipe starts are always empty.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    walls: Bits,
}

impl Grid {
    /// The longest side that the solver takes.
    pub const MAX_SIDE: usize = 1_000;

    /// A grid with no walls.
    pub fn new(side: usize) -> Result<Self, GridError> {
        match side {
            3..=Self::MAX_SIDE => Ok(Self { walls: Bits::new(side, side) }),
            _ => Err(GridError::Side(side)),
        }
    }

    /// For the vector parser: bit `c` of `masks[r]` is a wall on cell (`r + 1`, `c + 1`).
    /// `None` unless the grid is legal and at most 16 × 16.
    #[inline(always)]
    pub fn from_masks(side: usize, masks: &[u16; 32]) -> Option<Self> {
        if !(3..=16).contains(&side) || masks[0] & 0b11 != 0 {
            return None;
        }
        Bits::from_compact(side, side, masks, u16::MAX >> (16 - side)).map(|walls| Self { walls })
    }

    /// For the vector parser: bit `c` of `rows[r]` is a wall on cell (`r + 1`, `c + 1`).
    /// `None` unless there are exactly `side` rows, and the grid is legal and at most 64 × 64.
    #[inline]
    pub fn from_rows(side: usize, rows: &[u64]) -> Option<Self> {
        if !(3..=64).contains(&side) || rows.len() != side || rows[0] & 0b11 != 0 {
            return None;
        }
        Bits::from_words(side, rows, low_bits(side)).map(|walls| Self { walls })
    }

    /// Makes a cell a wall.
    pub fn add_wall(&mut self, row: usize, column: usize) -> Result<(), GridError> {
        if !self.contains(row, column) {
            return Err(GridError::Outside(row, column));
        }
        if row == 1 && column <= 2 {
            return Err(GridError::Start(column));
        }
        if !self.is_wall(row, column) {
            self.walls.flip(row - 1, column - 1);
        }
        Ok(())
    }

    /// The statement's N.
    #[inline]
    pub fn side(&self) -> usize {
        self.walls.width()
    }

    /// Whether this is a cell of the grid and a wall.
    pub fn is_wall(&self, row: usize, column: usize) -> bool {
        self.contains(row, column) && self.walls.get(row - 1, column - 1)
    }

    /// The walls as (row, column), in reading order.
    pub fn walls(&self) -> impl Iterator<Item = (usize, usize)> {
        cells(self.side()).filter(|&(row, column)| self.is_wall(row, column))
    }

    fn contains(&self, row: usize, column: usize) -> bool {
        (1..=self.side()).contains(&row) && (1..=self.side()).contains(&column)
    }

    /// Whether the head may be here, counting from 0.
    #[inline]
    fn is_open(&self, row: usize, column: usize) -> bool {
        row < self.side() && column < self.side() && !self.walls.get(row, column)
    }

    /// A grid with those of the walls that are legal on it. `None` for a side that is not.
    fn walled(side: usize, walls: impl IntoIterator<Item = (usize, usize)>) -> Option<Self> {
        let mut grid = Self::new(side).ok()?;
        for (row, column) in walls {
            grid.add_wall(row, column).ok();
        }
        Some(grid)
    }
}

/// Each (row, column) in reading order, counting from 1.
fn cells(side: usize) -> impl Iterator<Item = (usize, usize)> {
    (1..=side).flat_map(move |row| (1..=side).map(move |column| (row, column)))
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.side())?;
        for row in 0..self.side() {
            for column in 0..self.side() {
                f.write_char(if self.is_open(row, column) { '0' } else { '1' })?;
                f.write_char(if column + 1 == self.side() { '\n' } else { ' ' })?;
            }
        }
        Ok(())
    }
}

/// The three ways in which the pipe can lie.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Heading {
    Across,
    Down,
    Diagonal,
}

impl Heading {
    const ALL: [Self; 3] = [Self::Across, Self::Down, Self::Diagonal];

    /// The cell that a move this way leads to.
    fn step_from(self, (row, column): (usize, usize)) -> (usize, usize) {
        (row + usize::from(self != Self::Across), column + usize::from(self != Self::Down))
    }
}

/// Parses a line with N, and a line for each row.
pub(crate) fn from_lines<'a>(
    header: Line<'a>,
    body: impl Iterator<Item = Line<'a>>,
) -> Result<Grid, Flaw<'a>> {
    let mut grid = empty_grid(header)?;
    let side = grid.side();
    let mut rows = 0;
    for line in body {
        if rows == side {
            let cause = Message::new("grid-too-many-rows").with("side", side);
            return Err(Flaw::at(line.whole(), cause).hint(Message::new("grid-too-many-rows.hint")));
        }
        rows += 1;
        set_row(&mut grid, rows, line)?;
    }
    if rows < side {
        let cause = Message::new("grid-too-few-rows").with("side", side).counting("rows", rows);
        return Err(Flaw::at(header.whole(), cause).hint(Message::new("grid-too-few-rows.hint")));
    }
    Ok(grid)
}

/// Parses N and then N × N cells.
pub(crate) fn from_one_line(line: Line<'_>) -> Result<Grid, Flaw<'_>> {
    let mut grid = empty_grid(line)?;
    let side = grid.side();
    let cells = line.words().count() - 1;
    if cells != side * side {
        let cause = Message::new("grid-cells").with("side", side).counting("cells", cells);
        return Err(Flaw::at(line.whole(), cause.with("needed", side * side)));
    }
    for (index, word) in line.words().skip(1).enumerate() {
        set_cell(&mut grid, index / side + 1, index % side + 1, word)?;
    }
    Ok(grid)
}

fn empty_grid(header: Line<'_>) -> Result<Grid, Flaw<'_>> {
    let Some([side]) = header.first_words() else {
        return Err(Flaw::at(header.whole(), Message::new("grid-start")));
    };
    Grid::new(side.number()?).map_err(|error| Flaw::at(side, error.message()))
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
        let cause = Message::new("grid-row-length")
            .with("line", line.number)
            .counting("cells", cells)
            .with("side", side);
        return Err(Flaw::at(line.whole(), cause).hint(Message::new("grid-row-length.hint")));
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
        b"1" => grid.add_wall(row, column).map_err(|error| {
            Flaw::at(word, error.message()).hint(Message::new("grid-wall-on-start.hint"))
        }),
        other => {
            let cause = Message::new("grid-cell-value").with("found", quoted(other));
            Err(Flaw::at(word, cause).hint(Message::new("grid-cell-value.hint")))
        }
    }
}
