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
//! Tested against `backtrack` on every grid up to 4 × 4 and on seeded larger ones.

use std::ops::AddAssign;

use num_bigint::BigUint;

use super::Grid;
use crate::clock::Clock;
use crate::{Answer, TimedOut};

/// Walls only take routes away, so no count is above the empty grid's. There the goal's is the
/// largest, and it is below 2⁶⁴ up to this side; a test holds that to big integers.
const SIDE_FOR_64_BITS: usize = 40;

/// The routes that bring the head to a cell, by its heading there.
#[derive(Clone, Default)]
pub(super) struct Arrivals<N> {
    pub(super) across: N,
    pub(super) down: N,
    pub(super) diagonal: N,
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
