//! What a picture of a grid shows: the count at each cell, and one route.

use num_bigint::BigUint;

use super::Grid;
use super::count::sweep;
use crate::Answer;
use crate::clock::Clock;

/// The routes to each cell of a grid, and one route to the goal.
#[derive(Clone, Debug)]
pub struct Survey {
    side: usize,
    counts: Vec<Answer>,
    by_heading: Vec<ByHeading>,
    route: Vec<(usize, usize)>,
}

/// The routes that bring the head to one cell, by the way that the pipe then lies.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ByHeading {
    /// Its last move was to the right.
    pub across: Answer,
    /// Its last move was down.
    pub down: Answer,
    /// Its last move was diagonal.
    pub diagonal: Answer,
}

/// The moves as (rows, columns), in the order across, down, diagonal.
const MOVES: [(usize, usize); 3] = [(0, 1), (1, 0), (1, 1)];
const DIAGONAL: usize = 2;

impl Survey {
    /// The longest side for which counts are kept. Past it they would take hundreds of megabytes.
    const MOST_COUNTED: usize = 64;

    /// O(N²) additions of big integers.
    pub fn of(grid: &Grid) -> Self {
        let side = grid.side();
        let mut counts = Vec::new();
        let mut by_heading = Vec::new();
        let mut reached = Vec::with_capacity(side * side);
        let swept = sweep::<BigUint>(grid, Clock::ENDLESS, |row| {
            for cell in row {
                reached
                    .push([&cell.across, &cell.down, &cell.diagonal].map(|count| count.bits() > 0));
                if side <= Self::MOST_COUNTED {
                    counts.push(Answer::from_count(&cell.total()));
                    by_heading.push(ByHeading {
                        across: Answer::from_count(&cell.across),
                        down: Answer::from_count(&cell.down),
                        diagonal: Answer::from_count(&cell.diagonal),
                    });
                }
            }
        });
        let route = swept.ok().and_then(|_| trace(side, &reached)).unwrap_or_default();
        Self { side, counts, by_heading, route }
    }

    /// The routes that bring the head to a cell. `None` outside the grid, or past 64 × 64.
    pub fn count(&self, row: usize, column: usize) -> Option<&Answer> {
        self.counts.get(self.place(row, column)?)
    }

    /// The three counts that add up to that one.
    pub fn by_heading(&self, row: usize, column: usize) -> Option<&ByHeading> {
        self.by_heading.get(self.place(row, column)?)
    }

    /// The cells of one route as (row, column), from (1, 1) to the goal; empty if there is none.
    pub fn route(&self) -> &[(usize, usize)] {
        &self.route
    }

    fn place(&self, row: usize, column: usize) -> Option<usize> {
        let inside = (1..=self.side).contains(&row) && (1..=self.side).contains(&column);
        inside.then(|| (row - 1) * self.side + column - 1)
    }
}

/// Walks back from the goal, always by a heading with which some route arrives.
fn trace(side: usize, reached: &[[bool; 3]]) -> Option<Vec<(usize, usize)>> {
    let (mut row, mut column, mut leaving) = (side, side, DIAGONAL);
    let mut route = vec![(row, column)];
    while (row, column) != (1, 1) {
        let arrives = reached[(row - 1) * side + column - 1];
        let can_turn = |heading| heading == leaving || heading == DIAGONAL || leaving == DIAGONAL;
        leaving = (0..3).rev().find(|&heading| arrives[heading] && can_turn(heading))?;
        (row, column) = (row - MOVES[leaving].0, column - MOVES[leaving].1);
        route.push((row, column));
    }
    route.reverse();
    Some(route)
}
