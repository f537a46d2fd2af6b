//! The ways to cut a piece out of a grid.

use super::grid::{Grid, cells};

/// Past this side only the large cuts are offered: there would be too many small ones.
const SIDE_FOR_SMALL_CUTS: usize = 32;

pub(crate) fn cuts(grid: &Grid) -> Vec<Grid> {
    let (side, walls): (usize, Vec<_>) = (grid.side(), grid.walls().collect());
    // The grid less `count` rows from `row` on and as many columns from `column` on.
    let less = |row: usize, column: usize, count: usize| {
        let close_up = |at: usize, from: usize| match at.checked_sub(from) {
            None => Some(at),
            Some(past) => (past >= count).then(|| at - count),
        };
        let kept = walls.iter().filter_map(|&(r, c)| close_up(r, row).zip(close_up(c, column)));
        Grid::walled(side - count, kept)
    };
    let mut cuts = Vec::new();
    for smaller in (3..side).filter(|smaller| *smaller <= 6 || smaller.is_power_of_two()) {
        let count = side - smaller;
        let starts = [1, smaller / 2 + 1, smaller + 1];
        cuts.extend(starts.into_iter().filter_map(|from| less(from, from, count)));
    }
    cuts.extend(Grid::walled(side, []));
    if side <= SIDE_FOR_SMALL_CUTS {
        let crosses = cells(side).filter(|&(row, column)| side <= 8 || row.abs_diff(column) <= 1);
        cuts.extend(crosses.filter_map(|(row, column)| less(row, column, 1)));
        let mut sizes = vec![walls.len().div_ceil(2), walls.len().div_ceil(8), 1];
        sizes.dedup();
        for gone in sizes.into_iter().flat_map(|size| walls.chunks(size.max(1))) {
            cuts.extend(Grid::walled(
                side,
                walls.iter().copied().filter(|wall| !gone.contains(wall)),
            ));
        }
    }
    cuts
}
