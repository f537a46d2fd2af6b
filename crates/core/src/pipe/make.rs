//! The families of grids, and the facts about a grid that the suite tries to cover.
//!
//! Nearly every uniformly random grid answers 0. These have few walls, and most families keep a
//! grid only if it has a route.

use super::{Grid, cells, count_small};
use crate::Case;
use crate::make::{Dice, Marks, Recipe, Size};

pub(crate) const RECIPES: &[Recipe] = &[
    Recipe {
        name: "open",
        about: "no wall, or just one",
        answers: &[],
        picks: (40, 500),
        draw: |dice, (side, _), _| {
            let walls = usize::from(!dice.one_in(3));
            Some(Case::Pipe(scattered(dice, side, walls)))
        },
    },
    Recipe {
        name: "corner",
        about: "a diagonal move past the corner of a wall would change the count",
        answers: &[],
        picks: (16, 150),
        draw: |dice, (side, _), _| bent(dice, side, &[Bend::CutRight, Bend::CutBelow]),
    },
    Recipe {
        name: "sharp-turn",
        about: "a turn of 90° would change the count",
        answers: &[],
        picks: (12, 100),
        draw: |dice, (side, _), _| bent(dice, side, &[Bend::TurnDown, Bend::TurnAcross]),
    },
    Recipe {
        name: "first-row",
        about: "running on through a wall in the first row would change the count",
        answers: &[],
        picks: (10, 80),
        draw: |dice, (side, _), _| bent(dice, side, &[Bend::FirstRow]),
    },
    Recipe {
        name: "goal-wall",
        about: "the goal is a wall or is walled in, though routes come up to it",
        answers: &[0],
        picks: (10, 80),
        draw: |dice, (side, _), _| {
            let mut grid = routed(dice, side)?;
            let around = [(side - 1, side), (side, side - 1)];
            let walls = if dice.one_in(3) { &around[..] } else { &[(side, side)] };
            walls.iter().try_for_each(|&(row, column)| grid.add_wall(row, column)).ok()?;
            Some(Case::Pipe(grid))
        },
    },
    Recipe {
        name: "one-route",
        about: "walls leave a single route, so a search that skips any move misses it",
        answers: &[1],
        picks: (20, 120),
        draw: |dice, (side, _), _| corridor(dice, side).map(Case::Pipe),
    },
    Recipe {
        name: "random",
        about: "a few walls anywhere, and at least one route",
        answers: &[],
        picks: (36, 400),
        draw: |dice, (side, _), _| routed(dice, side).map(Case::Pipe),
    },
];

/// The walls, a row each, of a grid with exactly 1,000,000 routes. About one grid in a million has,
/// which is too few to sift for each time.
const AT_THE_LIMIT: [u16; 16] = [
    0x8000, 0x0001, 0x2000, 0x8002, 0x0003, 0x0002, 0x0000, 0x0001, 0x0000, 0x0002, 0x0000, 0x0000,
    0x202D, 0x041E, 0x0071, 0x3665,
];

pub(crate) const FOR_17070: &[Recipe] = &[
    Recipe {
        name: "at-limit",
        about: "exactly 1,000,000 routes, the most that the statement allows",
        answers: &[1_000_000],
        picks: (1, 1),
        draw: |dice, _, _| {
            // No route comes near the first column, so its walls may vary.
            let mut walls = [0; 32];
            for (row, mask) in AT_THE_LIMIT.into_iter().enumerate() {
                walls[row] = mask ^ u16::from(row > 0 && dice.one_in(4));
            }
            Grid::from_masks(16, &walls).map(Case::Pipe)
        },
    },
    Recipe {
        name: "slow",
        about: "16 × 16 with just under 1,000,000 routes, or as many up to a wall on the goal",
        answers: &[],
        picks: (5, 16),
        draw: |dice, _, _| {
            let walls = dice.between(2, 8);
            let mut grid = scattered(dice, 16, walls);
            let close = (970_000..=1_000_000).contains(&count_small(&grid));
            if dice.one_in(4) {
                grid.add_wall(16, 16).ok()?;
            }
            close.then_some(Case::Pipe(grid))
        },
    },
];

pub(crate) const FOR_17069: &[Recipe] = &[Recipe {
    name: "wide-count",
    about: "the count does not fit a signed 32-bit integer",
    answers: &[],
    picks: (16, 200),
    draw: |dice, _, _| {
        let (side, walls) = (dice.between(21, 32), dice.below(24));
        let grid = scattered(dice, side, walls);
        (count_small(&grid) >= 1 << 31).then_some(Case::Pipe(grid))
    },
}];

pub(crate) fn size(dice: &mut Dice, widest: usize) -> Size {
    let side = match dice.below(8) {
        0 | 1 => dice.between(3, 6),
        2 => widest,
        _ => dice.between(3, widest),
    };
    (side, side)
}

/// Walls dropped on random cells, the rim more often than the rest. The side must be legal.
pub(crate) fn scattered(dice: &mut Dice, side: usize, tries: usize) -> Grid {
    let mut grid = Grid { walls: crate::bits::Bits::new(side, side) };
    let mut place =
        || if dice.one_in(8) { [1, side][dice.below(2)] } else { dice.between(1, side) };
    for _ in 0..tries {
        grid.add_wall(place(), place()).ok();
    }
    grid
}

fn routed(dice: &mut Dice, side: usize) -> Option<Grid> {
    let walls = dice.between(1, side * side / 6 + 1);
    Some(scattered(dice, side, walls)).filter(|grid| count_small(grid) > 0)
}

/// Walls everywhere but along one random route.
fn corridor(dice: &mut Dice, side: usize) -> Option<Grid> {
    let (mut row, mut column, mut heading) = (1, 2, ACROSS);
    let (mut open, straight) = (Vec::new(), dice.between(0, 6));
    while (row, column) != (side, side) {
        if heading == DIAGONAL || dice.one_in(straight) || row == side || column == side {
            heading = if heading == DIAGONAL { dice.below(3) } else { DIAGONAL };
        }
        heading = if row == side {
            ACROSS
        } else if column == side {
            DOWN
        } else {
            heading
        };
        if heading == DIAGONAL {
            open.extend([(row + 1, column), (row, column + 1)]);
        }
        (row, column) =
            (row + usize::from(heading != ACROSS), column + usize::from(heading != DOWN));
        open.push((row, column));
    }
    Grid::walled(side, cells(side).filter(|cell| !open.contains(cell)))
}

const ACROSS: usize = 0;
const DOWN: usize = 1;
const DIAGONAL: usize = 2;

/// A rule that a wrong program forgets.
#[derive(Clone, Copy, PartialEq)]
enum Bend {
    /// A diagonal move ignores the cell to the right of the head.
    CutRight,
    CutBelow,
    /// The pipe may turn from across to down.
    TurnDown,
    TurnAcross,
    /// Every empty cell of the first row counts as reached.
    FirstRow,
}

const BENDS: [Bend; 5] =
    [Bend::CutRight, Bend::CutBelow, Bend::TurnDown, Bend::TurnAcross, Bend::FirstRow];

/// A grid on which one of these bends changes the count.
fn bent(dice: &mut Dice, side: usize, bends: &[Bend]) -> Option<Case> {
    let (bend, walls) = (dice.pick(bends)?, dice.between(1, side * side / 8 + 1));
    let grid = scattered(dice, side, walls);
    let count = count_small(&grid);
    (bent_count(&grid, bend) != count && (count > 0 || dice.one_in(8))).then_some(Case::Pipe(grid))
}

/// The count under a bend, modulo 2⁶⁴: only whether it differs from the true one matters.
fn bent_count(grid: &Grid, bend: Bend) -> u64 {
    let side = grid.side();
    let mut routes = vec![vec![[0u64; 3]; side + 1]; side + 1];
    routes[0][1][ACROSS] = 1;
    for (row, column) in (0..side).flat_map(|row| (1..side).map(move |column| (row, column))) {
        if row == 0 && bend == Bend::FirstRow && grid.is_open(0, column) {
            routes[0][column][ACROSS] = 1;
        }
        let [across, down, diagonal] = routes[row][column];
        let any = across.wrapping_add(down).wrapping_add(diagonal);
        let (right, below) = (grid.is_open(row, column + 1), grid.is_open(row + 1, column));
        if right {
            routes[row][column + 1][ACROSS] =
                if bend == Bend::TurnAcross { any } else { any.wrapping_sub(down) };
        }
        if below {
            routes[row + 1][column][DOWN] =
                if bend == Bend::TurnDown { any } else { any.wrapping_sub(across) };
        }
        if (right || bend == Bend::CutRight)
            && (below || bend == Bend::CutBelow)
            && grid.is_open(row + 1, column + 1)
        {
            routes[row + 1][column + 1][DIAGONAL] = any;
        }
    }
    routes[side - 1][side - 1].into_iter().fold(0, u64::wrapping_add)
}

pub(crate) fn marks(grid: &Grid, answer: i64) -> Marks {
    let mut marks = Marks::default();
    let (side, walls) = (grid.side(), grid.walls().count());
    let (has_route, scale) = (i64::from(answer > 0), side.min(6) as i64);
    marks.add("side", [side as i64, has_route, walls.min(1) as i64]);
    marks.add("bits of the answer", [(64 - answer.leading_zeros()).into()]);
    marks.add("goal", [side as i64, grid.is_wall(side, side).into()]);
    let band =
        |at: usize| if at + 1 >= side { at as i64 - side as i64 - 1 } else { at.min(4) as i64 };
    for (row, column) in grid.walls().filter(|_| walls <= side) {
        marks.add("wall", [band(row), band(column), has_route]);
    }
    for (number, _) in (0..).zip(BENDS).filter(|&(_, bend)| bent_count(grid, bend) != answer as u64)
    {
        marks.add("bend", [number, scale, has_route]);
    }
    marks
}

/// The moves that a plain search makes: every route to every cell.
pub(crate) fn effort(grid: &Grid) -> u64 {
    let mut moves = 0;
    let add = |row: &[super::count::Arrivals<u64>]| {
        moves += row.iter().map(|cell| cell.total()).sum::<u64>()
    };
    super::count::sweep(grid, crate::clock::Clock::ENDLESS, add).ok();
    moves
}
