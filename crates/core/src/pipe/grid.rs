//! A square of empty cells and walls.

use std::fmt::{self, Write};

use crate::bits::{Bits, low_bits};

/// Why a grid cannot be built.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GridError {
    /// The side is too short or too long.
    #[error("N is {0}, past the size limit: a grid has 3 to 1,000 rows")]
    Side(usize),
    /// The row and column name no cell.
    #[error("cell ({0}, {1}) is outside the grid")]
    Outside(usize, usize),
    /// The wall is on row 1, in this column, where the pipe lies.
    #[error("cell (1, {0}) is a wall, but the pipe starts on this cell")]
    Start(usize),
}

/// A square of empty cells and walls. The two cells on which the pipe starts are always empty.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    pub(super) walls: Bits,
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
    pub(super) fn is_open(&self, row: usize, column: usize) -> bool {
        row < self.side() && column < self.side() && !self.walls.get(row, column)
    }

    /// A grid with those of the walls that are legal on it. `None` for a side that is not.
    pub(super) fn walled(
        side: usize,
        walls: impl IntoIterator<Item = (usize, usize)>,
    ) -> Option<Self> {
        let mut grid = Self::new(side).ok()?;
        for (row, column) in walls {
            grid.add_wall(row, column).ok();
        }
        Some(grid)
    }
}

/// Each (row, column) in reading order, counting from 1.
pub(super) fn cells(side: usize) -> impl Iterator<Item = (usize, usize)> {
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
