//! The twin of [`mod@super::count`] for many grids at once, a vector lane each.
//!
//! Within one grid each count waits for the one to its left. Different grids have nothing to wait
//! for, so the same steps are taken for several of one size side by side, with masks in place of
//! branches. A vector of 512 bits, which may be several registers, holds sixteen grids of up to
//! 16 × 16 or eight of up to 32 × 32. Each cell costs about ten operations on such a vector.
//!
//! Tested against `count` on seeded grids of every side, with each set of instructions.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i32x16, i64x8};

use super::Grid;
use crate::Case;

/// The empty grid of this side has 3,397,993 routes, so every count fits 32 bits.
const SIDE_FOR_32_BITS: usize = 16;
/// The bound of 17069. The empty grid of this side has fewer than 2⁵¹ routes.
const MAX_SIDE: usize = 32;
const MAX_LANES: usize = 16;

/// How many grids of a side are counted together.
fn lanes(side: usize) -> usize {
    if side <= SIDE_FOR_32_BITS { MAX_LANES } else { MAX_LANES / 2 }
}

/// Grids of one side that wait to be counted.
#[derive(Clone, Copy)]
struct WaitingGrids<'a> {
    length: usize,
    indices: [usize; MAX_LANES],
    grids: [Option<&'a Grid>; MAX_LANES],
}

/// Calls `report(index, routes)` for each case that is a grid of at most 32 × 32, in no set order.
pub(crate) fn count_all(cases: &[Case], report: impl FnMut(usize, i64)) {
    count_all_at(Level::new(), cases, report);
}

fn count_all_at(level: Level, cases: &[Case], mut report: impl FnMut(usize, i64)) {
    let empty = WaitingGrids { length: 0, indices: [0; MAX_LANES], grids: [None; MAX_LANES] };
    let mut queues = [empty; MAX_SIDE + 1];
    let mut flush = |side: usize, queue: &mut WaitingGrids<'_>| {
        let counts = count_together(level, side, &queue.grids);
        for (&index, count) in queue.indices[..queue.length].iter().zip(counts) {
            report(index, count);
        }
        queue.length = 0;
    };
    for (index, case) in cases.iter().enumerate() {
        let Case::Pipe(grid) = case else { continue };
        let Some(queue) = queues.get_mut(grid.side()) else { continue };
        queue.indices[queue.length] = index;
        queue.grids[queue.length] = Some(grid);
        queue.length += 1;
        if queue.length == lanes(grid.side()) {
            flush(grid.side(), queue);
        }
    }
    for (side, queue) in queues.iter_mut().enumerate().filter(|(_, queue)| queue.length > 0) {
        flush(side, queue);
    }
}

/// The routes of the first [`lanes`] grids, which all have this side.
fn count_together(
    level: Level,
    side: usize,
    grids: &[Option<&Grid>; MAX_LANES],
) -> [i64; MAX_LANES] {
    let mut counts = [0; MAX_LANES];
    if side <= SIDE_FOR_32_BITS {
        dispatch!(level, simd => {
            count_side_by_side::<_, i32x16<_>, SIDE_FOR_32_BITS>(simd, side, grids, &mut counts);
        });
    } else {
        dispatch!(level, simd => {
            count_side_by_side::<_, i64x8<_>, MAX_SIDE>(simd, side, grids, &mut counts);
        });
    }
    counts
}

/// What a lane holds: a count, or a bit for each cell of a row.
trait Lane: Copy + Into<i64> {
    /// The low bits of `word`.
    fn of(word: u64) -> Self;
}

impl Lane for i32 {
    fn of(word: u64) -> Self {
        word as i32
    }
}

impl Lane for i64 {
    fn of(word: u64) -> Self {
        word as i64
    }
}

#[inline(always)]
fn count_side_by_side<S, V, const SIDE: usize>(
    simd: S,
    side: usize,
    grids: &[Option<&Grid>; MAX_LANES],
    counts: &mut [i64; MAX_LANES],
) where
    S: Simd,
    V: SimdInt<S, Element: Lane, Mask: SimdMask<S, Ints = V>>,
{
    let side = side.clamp(3, SIDE);
    let zero = V::splat(simd, Lane::of(0));
    let one = V::splat(simd, Lane::of(1));

    let mut wall_rows = [zero; SIDE];
    for (lane, grid) in grids[..V::LEN].iter().enumerate() {
        let Some(grid) = grid else { break };
        grid.walls.for_each_word::<SIDE>(|row, walls| wall_rows[row][lane] = Lane::of(walls));
    }

    // For each column of the row above: all its routes, and those that may go on downwards.
    let mut total = [zero; SIDE];
    let mut downward = [zero; SIDE];
    for row in 0..side {
        let walls = wall_rows[row];
        // A bit for each cell whose square, up and to the left, stops a diagonal.
        let blocked = walls | (walls << 1) | wall_rows[row.saturating_sub(1)];
        // The only route to column 1 is the pipe as it starts.
        let mut rightward = if row == 0 { one } else { zero };
        let mut corner = std::mem::replace(&mut total[1], rightward);
        for column in 2..side {
            let cell = V::splat(simd, Lane::of(1 << column));
            let is_open = (walls & cell).simd_eq(zero).to_vector();
            let is_clear = (blocked & cell).simd_eq(zero).to_vector();
            let across = rightward & is_open;
            let down = downward[column] & is_open;
            let diagonal = corner & is_clear;
            rightward = across + diagonal;
            downward[column] = down + diagonal;
            corner = std::mem::replace(&mut total[column], rightward + down);
        }
    }
    for (count, &routes) in counts.iter_mut().zip(total[side - 1].as_slice()) {
        *count = routes.into();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::levels;
    use crate::pipe::{count::count_small, shapes::scattered};
    use crate::recipe::Dice;

    #[test]
    fn twins_count_the_same_routes_at_every_level() {
        let mut dice = Dice::new(3, 0);
        let mut cases = Vec::new();
        let mut expected = Vec::new();
        // The empty grids, which have the largest counts, come first.
        let empty: Vec<_> = (3..=MAX_SIDE + 1).map(|side| Grid::new(side).unwrap()).collect();
        let walled = (0..3_000).map(|_| {
            let side = dice.between(3, MAX_SIDE + 1);
            let walls = dice.below(3 * side);
            scattered(&mut dice, side, walls)
        });
        for grid in empty.into_iter().chain(walled) {
            expected.push((grid.side() <= MAX_SIDE).then(|| count_small(&grid) as i64));
            cases.push(Case::Pipe(grid));
        }
        for level in levels::supported() {
            let mut counts = vec![None; cases.len()];
            count_all_at(level, &cases, |index, count| counts[index] = Some(count));
            for (index, case) in cases.iter().enumerate() {
                assert_eq!(counts[index], expected[index], "{level:?} {case}");
            }
        }
    }
}
