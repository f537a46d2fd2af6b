//! Counting routes row by row.
//!
//! The head reaches an empty cell in one of three ways, each from one neighbour:
//!
//! ```text
//!   any heading   down or diagonal
//!              ╲  │
//!   across or ─── ●       the diagonal also needs the two other cells of its square empty
//!   diagonal
//! ```
//!
//! So three counts a cell, and the row above, are all there is to keep: O(N²) additions.
//!
//! Tested against [`backtrack`] on every grid up to 4 × 4 and on seeded larger ones.

use std::ops::AddAssign;

use num_bigint::BigUint;

use super::{Grid, Heading};
use crate::clock::{Clock, Halt, StepCounter};
use crate::{Answer, TimedOut};

/// Walls only take routes away, so no count is above the empty grid's. There the goal's is the
/// largest, and it is below 2⁶⁴ up to this side; a test holds that to big integers.
const SIDE_FOR_64_BITS: usize = 40;

/// The routes that bring the head to a cell, by its heading there.
#[derive(Clone, Default)]
pub(super) struct Arrivals<N> {
    across: N,
    down: N,
    diagonal: N,
}

pub(super) trait Count: Clone + Default + From<u8> + for<'a> AddAssign<&'a Self> {}
impl Count for u64 {}
impl Count for BigUint {}

impl<N: Count> Arrivals<N> {
    pub(super) fn total(&self) -> N {
        let mut total = self.across.clone();
        total += &self.down;
        total += &self.diagonal;
        total
    }
}

pub(crate) fn count(grid: &Grid, clock: Clock) -> Result<Answer, TimedOut> {
    if grid.side() <= SIDE_FOR_64_BITS {
        let count = count_small(grid);
        return Ok(
            i64::try_from(count).map_or_else(|_| Answer::from_count(&count.into()), Answer::from)
        );
    }
    sweep(grid, clock, |_| ()).map(|count| Answer::from_count(&count))
}

/// The answer for a side of at most 40.
pub(crate) fn count_small(grid: &Grid) -> u64 {
    sweep(grid, Clock::ENDLESS, |_| ()).unwrap_or_default()
}

/// Shows each row's counts to `visit`, and returns the goal's.
pub(super) fn sweep<N: Count>(
    grid: &Grid,
    clock: Clock,
    mut visit: impl FnMut(&[Arrivals<N>]),
) -> Result<N, TimedOut> {
    let side = grid.side();
    let mut above = vec![Arrivals::<N>::default(); side];
    let mut here = above.clone();
    let zero = N::default();
    // `clone_from` and `+=` reuse the memory of a big integer.
    let set = |count: &mut N, allowed: bool, first: &N, more: &[&N]| {
        count.clone_from(if allowed { first } else { &zero });
        more.iter().filter(|_| allowed).for_each(|term| *count += term);
    };
    for row in 0..side {
        clock.check()?;
        // The head starts in column 1 and never moves left.
        for column in 1..side {
            let (left, rest) = here.split_at_mut(column);
            let cell = &mut rest[0];
            let left = &left[column - 1];
            let up = &above[column];
            let corner = &above[column - 1];
            let open = grid.is_open(row, column);
            let square =
                open && row > 0 && grid.is_open(row - 1, column) && grid.is_open(row, column - 1);
            set(&mut cell.across, open, &left.across, &[&left.diagonal]);
            set(&mut cell.down, open, &up.down, &[&up.diagonal]);
            set(&mut cell.diagonal, square, &corner.across, &[&corner.down, &corner.diagonal]);
            if (row, column) == (0, 1) {
                cell.across = N::from(1);
            }
        }
        visit(&here);
        std::mem::swap(&mut above, &mut here);
    }
    Ok(above[side - 1].total())
}

/// The textbook method: walk every route of the pipe, one move at a time.
///
/// Its time grows with the number of routes, dead ends included. It is the oracle and the baseline.
pub(crate) fn backtrack(grid: &Grid, clock: Clock) -> Result<Answer, TimedOut> {
    let routes = walk(grid, 0, 1, Heading::Across, &mut clock.step_counter(u64::MAX));
    routes.map(Answer::from).map_err(|_| TimedOut)
}

/// The routes from here. They are counted one by one, so they cannot outgrow 63 bits in a lifetime.
fn walk(
    grid: &Grid,
    row: usize,
    column: usize,
    heading: Heading,
    counter: &mut StepCounter<'_>,
) -> Result<i64, Halt> {
    counter.step()?;
    if row + 1 == grid.side() && column + 1 == grid.side() {
        return Ok(1);
    }
    let (right, below) = (grid.is_open(row, column + 1), grid.is_open(row + 1, column));
    let mut routes = 0;
    if right && heading != Heading::Down {
        routes += walk(grid, row, column + 1, Heading::Across, counter)?;
    }
    if below && heading != Heading::Across {
        routes += walk(grid, row + 1, column, Heading::Down, counter)?;
    }
    if right && below && grid.is_open(row + 1, column + 1) {
        routes += walk(grid, row + 1, column + 1, Heading::Diagonal, counter)?;
    }
    Ok(routes)
}

/// What a picture of a grid shows: the routes to each cell, and one route to the goal.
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_fit_64_bits_up_to_the_stated_side_and_no_further() {
        let largest = |side| {
            let mut bits = 0;
            let note = |row: &[Arrivals<BigUint>]| {
                bits = row.iter().fold(bits, |bits, cell| bits.max(cell.total().bits()));
            };
            sweep(&Grid::new(side).unwrap(), Clock::ENDLESS, note).unwrap();
            bits
        };
        assert!(largest(16) < 32);
        assert!(largest(32) <= 51);
        assert!(largest(SIDE_FOR_64_BITS) <= 64);
        assert!(largest(SIDE_FOR_64_BITS + 1) > 64);
    }
}
