//! The twin of [`mod@super::count`] for many small grids at once, a vector lane each.
//!
//! Within one grid each count waits for the one to its left. Different grids have nothing to wait
//! for, so the same steps are taken for sixteen of one size side by side, with masks in place of
//! branches. The code is plain Rust; the compiler makes a copy for each width of vector.

use multiversion::multiversion;

use crate::Case;

const LANES: usize = 16;
/// The empty grid of this side has 3,397,993 routes, so every count fits 32 bits.
const SIDE: usize = 16;

type Lanes = [u32; LANES];

/// Grids of one side that wait to be counted.
#[derive(Clone, Copy)]
struct WaitingGrids<'a> {
    length: usize,
    indices: [usize; LANES],
    walls: [&'a [u16; 32]; LANES],
}

/// Calls `report(index, routes)` for each case that is a grid of at most 16 × 16, in no set order.
pub(crate) fn count_compact(cases: &[Case], mut report: impl FnMut(usize, u32)) {
    let mut queues =
        [WaitingGrids { length: 0, indices: [0; LANES], walls: [&[0; 32]; LANES] }; SIDE + 1];
    let mut flush = |side: usize, queue: &mut WaitingGrids<'_>| {
        let counts = count_together(side, &queue.walls);
        for (&index, count) in queue.indices[..queue.length].iter().zip(counts) {
            report(index, count);
        }
        queue.length = 0;
    };
    for (index, case) in cases.iter().enumerate() {
        let Case::Pipe(grid) = case else { continue };
        let Some(walls) = grid.walls.compact() else { continue };
        let queue = &mut queues[grid.side()];
        (queue.indices[queue.length], queue.walls[queue.length]) = (index, walls);
        queue.length += 1;
        if queue.length == LANES {
            flush(grid.side(), queue);
        }
    }
    for (side, queue) in queues.iter_mut().enumerate().filter(|(_, queue)| queue.length > 0) {
        flush(side, queue);
    }
}

#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl", "x86_64+avx2"))]
fn count_together(side: usize, walls: &[&[u16; 32]; LANES]) -> Lanes {
    count_side_by_side(side, walls)
}

#[inline(always)]
fn count_side_by_side(side: usize, walls: &[&[u16; 32]; LANES]) -> Lanes {
    let side = side.clamp(3, SIDE);
    let mut open_rows = [[0; LANES]; SIDE];
    for (lane, walls) in walls.iter().enumerate() {
        for (open, &walls) in open_rows.iter_mut().zip(*walls) {
            open[lane] = !u32::from(walls);
        }
    }

    // For each column of the row above: all its routes, and those that may go on downwards.
    let (mut total, mut downward) = ([[0; LANES]; SIDE], [[0; LANES]; SIDE]);
    for (row, open) in open_rows[..side].iter().enumerate() {
        // A bit for each cell whose square, up and to the left, lets a diagonal through.
        let mut square = [0; LANES];
        for lane in 0..LANES {
            square[lane] = open[lane] & open[lane] << 1 & open_rows[row.saturating_sub(1)][lane];
        }
        // The only route to column 1 is the pipe as it starts.
        let mut rightward: Lanes = [u32::from(row == 0); LANES];
        let mut corner = std::mem::replace(&mut total[1], rightward);
        for column in 2..side {
            let keep = |count: u32, cells: u32| if cells & 1 << column != 0 { count } else { 0 };
            let (up, mut here) = (total[column], [0; LANES]);
            for lane in 0..LANES {
                let across = keep(rightward[lane], open[lane]);
                let down = keep(downward[column][lane], open[lane]);
                let diagonal = keep(corner[lane], square[lane]);
                rightward[lane] = across + diagonal;
                downward[column][lane] = down + diagonal;
                here[lane] = rightward[lane] + down;
            }
            (total[column], corner) = (here, up);
        }
    }
    total[side - 1]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::make::dice::Dice;
    use crate::pipe::{count_small, make::scattered};

    #[test]
    fn both_twins_agree_with_the_row_by_row_count() {
        let mut dice = Dice::new(3, 0);
        for side in (3..=SIDE).cycle().take(280) {
            let grids: [_; LANES] =
                std::array::from_fn(|lane| scattered(&mut dice, side, lane * side / 6));
            let walls = grids.each_ref().map(|grid| grid.walls.compact().unwrap());
            let expected = grids.each_ref().map(|grid| count_small(grid) as u32);
            assert_eq!(count_together(side, &walls), expected);
            assert_eq!(count_side_by_side(side, &walls), expected);
        }
    }
}
