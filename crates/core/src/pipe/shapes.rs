//! Grids from dice, and grids from other grids: what recipes build on, and the cuts that make a
//! failing case small. Sides must be legal ones.

use super::count::count_small;
use super::{Grid, Heading, cells};
use crate::bits::Bits;
use crate::recipe::{Dice, Size};

/// Sides are small, or the statement's longest, far more often than by chance.
pub(crate) fn size(dice: &mut Dice, widest: usize) -> Size {
    let side = match dice.below(8) {
        0 | 1 => dice.between(3, 6),
        2 => widest,
        _ => dice.between(3, widest),
    };
    Size::square(side)
}

/// A grid on which `tries` walls were dropped, on the rim more often than on the rest.
pub(crate) fn scattered(dice: &mut Dice, side: usize, tries: usize) -> Grid {
    let mut grid = Grid { walls: Bits::new(side, side) };
    for _ in 0..tries {
        let row = row_or_column(dice, side);
        let column = row_or_column(dice, side);
        grid.add_wall(row, column).ok();
    }
    grid
}

fn row_or_column(dice: &mut Dice, side: usize) -> usize {
    if !dice.one_in(8) {
        dice.between(1, side)
    } else if dice.one_in(2) {
        1
    } else {
        side
    }
}

/// A grid with a few walls, or `None` if they happen to leave no route.
pub(super) fn routed(dice: &mut Dice, side: usize) -> Option<Grid> {
    let walls = dice.between(1, side * side / 6 + 1);
    let grid = scattered(dice, side, walls);
    if count_small(&grid) > 0 { Some(grid) } else { None }
}

/// A grid with walls everywhere but along one random route.
pub(super) fn corridor(dice: &mut Dice, side: usize) -> Option<Grid> {
    let straightness = dice.between(0, 6);
    let mut row = 1;
    let mut column = 2;
    let mut heading = Heading::Across;
    let mut open = Vec::new();
    while row < side || column < side {
        heading = next_heading(dice, heading, straightness);
        if row == side {
            heading = Heading::Across;
        } else if column == side {
            heading = Heading::Down;
        }
        match heading {
            Heading::Across => column += 1,
            Heading::Down => row += 1,
            Heading::Diagonal => {
                open.push((row + 1, column));
                open.push((row, column + 1));
                row += 1;
                column += 1;
            }
        }
        open.push((row, column));
    }
    Grid::walled(side, cells(side).filter(|cell| !open.contains(cell)))
}

/// A diagonal pipe turns any way, and a straight one turns once in `straightness` moves.
fn next_heading(dice: &mut Dice, heading: Heading, straightness: usize) -> Heading {
    if heading == Heading::Diagonal {
        Heading::ALL[dice.below(3)]
    } else if dice.one_in(straightness) {
        Heading::Diagonal
    } else {
        heading
    }
}

/// Past this side only the large cuts are offered: there would be too many small ones.
const SIDE_FOR_SMALL_CUTS: usize = 32;

/// The ways to cut a piece out of a grid.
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
