//! A recipe for each family of grids, and the tags by which the suite chooses among them.
//!
//! Nearly every uniformly random grid answers 0. These have few walls, and most families keep a
//! grid only if it has a route.

use super::Heading::{Across, Down};
use super::count::{count_small, sweep};
use super::mistakes::{GridRules, Sides};
use super::shapes::{corridor, routed, scattered};
use crate::clock::Clock;
use crate::recipe::{Aim, Dice, Recipe, Tags};
use crate::{Case, Grid};

pub(crate) const RECIPES: &[Recipe] = &[
    Recipe {
        name: "open",
        about: "no wall, or just one",
        answers: &[],
        quota: 40,
        pool: 500,
        draw: open,
    },
    Recipe {
        name: "corner",
        about: "a diagonal move past the corner of a wall would change the count",
        answers: &[],
        quota: 16,
        pool: 150,
        draw: corner,
    },
    Recipe {
        name: "sharp-turn",
        about: "a turn of 90° would change the count",
        answers: &[],
        quota: 12,
        pool: 100,
        draw: sharp_turn,
    },
    Recipe {
        name: "first-row",
        about: "running on through a wall in the first row would change the count",
        answers: &[],
        quota: 10,
        pool: 80,
        draw: first_row,
    },
    Recipe {
        name: "goal-wall",
        about: "the goal is a wall or is walled in, though routes come up to it",
        answers: &[0],
        quota: 10,
        pool: 80,
        draw: goal_wall,
    },
    Recipe {
        name: "one-route",
        about: "walls leave a single route, so a search that skips any move misses it",
        answers: &[1],
        quota: 20,
        pool: 120,
        draw: one_route,
    },
    Recipe {
        name: "random",
        about: "a few walls anywhere, and at least one route",
        answers: &[],
        quota: 36,
        pool: 400,
        draw: random,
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
        quota: 1,
        pool: 1,
        draw: at_limit,
    },
    Recipe {
        name: "slow",
        about: "16 × 16 with just under 1,000,000 routes, or as many up to a wall on the goal",
        answers: &[],
        quota: 5,
        pool: 16,
        draw: slow,
    },
];

pub(crate) const FOR_17069: &[Recipe] = &[Recipe {
    name: "wide-count",
    about: "the count does not fit a signed 32-bit integer",
    answers: &[],
    quota: 16,
    pool: 200,
    draw: wide_count,
}];

fn open(dice: &mut Dice, aim: Aim) -> Option<Case> {
    let walls = if dice.one_in(3) { 0 } else { 1 };
    Some(Case::Pipe(scattered(dice, aim.size.side(), walls)))
}

fn corner(dice: &mut Dice, aim: Aim) -> Option<Case> {
    changed_by_one_of(dice, aim.size.side(), &[IllegalMove::CutRight, IllegalMove::CutBelow])
}

fn sharp_turn(dice: &mut Dice, aim: Aim) -> Option<Case> {
    changed_by_one_of(dice, aim.size.side(), &[IllegalMove::TurnDown, IllegalMove::TurnAcross])
}

fn first_row(dice: &mut Dice, aim: Aim) -> Option<Case> {
    changed_by_one_of(dice, aim.size.side(), &[IllegalMove::ThroughFirstRow])
}

fn goal_wall(dice: &mut Dice, aim: Aim) -> Option<Case> {
    let side = aim.size.side();
    let mut grid = routed(dice, side)?;
    if dice.one_in(3) {
        grid.add_wall(side - 1, side).ok()?;
        grid.add_wall(side, side - 1).ok()?;
    } else {
        grid.add_wall(side, side).ok()?;
    }
    Some(Case::Pipe(grid))
}

fn one_route(dice: &mut Dice, aim: Aim) -> Option<Case> {
    corridor(dice, aim.size.side()).map(Case::Pipe)
}

fn random(dice: &mut Dice, aim: Aim) -> Option<Case> {
    routed(dice, aim.size.side()).map(Case::Pipe)
}

fn at_limit(dice: &mut Dice, _: Aim) -> Option<Case> {
    let mut walls = [0; 32];
    walls[..16].copy_from_slice(&AT_THE_LIMIT);
    // No route comes near the first column, so its walls may vary.
    for row in &mut walls[1..16] {
        if dice.one_in(4) {
            *row ^= 1;
        }
    }
    Grid::from_masks(16, &walls).map(Case::Pipe)
}

fn slow(dice: &mut Dice, _: Aim) -> Option<Case> {
    let walls = dice.between(2, 8);
    let mut grid = scattered(dice, 16, walls);
    let is_near_the_limit = (970_000..=1_000_000).contains(&count_small(&grid));
    if dice.one_in(4) {
        grid.add_wall(16, 16).ok()?;
    }
    keep_if(is_near_the_limit, grid)
}

fn wide_count(dice: &mut Dice, _: Aim) -> Option<Case> {
    let side = dice.between(21, 32);
    let walls = dice.below(24);
    let grid = scattered(dice, side, walls);
    keep_if(count_small(&grid) >= 1 << 31, grid)
}

/// A grid on which one of these moves would change the count.
fn changed_by_one_of(dice: &mut Dice, side: usize, moves: &[IllegalMove]) -> Option<Case> {
    let illegal = dice.pick(moves)?;
    let walls = dice.between(1, side * side / 8 + 1);
    let grid = scattered(dice, side, walls);
    let count = count_small(&grid);
    keep_if(count_allowing(&grid, illegal) != count && (count > 0 || dice.one_in(8)), grid)
}

fn keep_if(belongs: bool, grid: Grid) -> Option<Case> {
    if belongs { Some(Case::Pipe(grid)) } else { None }
}

/// A move that a wrong program allows.
#[derive(Clone, Copy, PartialEq)]
enum IllegalMove {
    /// A diagonal move ignores the cell to the right of the head.
    CutRight,
    /// A diagonal move ignores the cell below the head.
    CutBelow,
    /// The pipe turns from across to down.
    TurnDown,
    /// The pipe turns from down to across.
    TurnAcross,
    /// Every empty cell of the first row counts as reached.
    ThroughFirstRow,
}

impl IllegalMove {
    pub(super) const ALL: &[Self] =
        &[Self::CutRight, Self::CutBelow, Self::TurnDown, Self::TurnAcross, Self::ThroughFirstRow];
}

/// The count is modulo 2⁶⁴, since all that matters is whether it differs from the true one.
fn count_allowing(grid: &Grid, illegal: IllegalMove) -> u64 {
    let mut rules = GridRules::default();
    match illegal {
        IllegalMove::CutRight => rules.sides = [Sides::Below; 3],
        IllegalMove::CutBelow => rules.sides = [Sides::Right; 3],
        IllegalMove::TurnDown => rules.allow(Across, Down),
        IllegalMove::TurnAcross => rules.allow(Down, Across),
        IllegalMove::ThroughFirstRow => rules.fills_first_row = true,
    }
    rules.answer(grid) as u64
}

/// The facts about a grid that the suite tries to cover.
pub(crate) fn tags(grid: &Grid, answer: i64) -> Tags {
    let side = grid.side();
    let walls = grid.walls().count();
    let has_route = i64::from(answer > 0);
    let mut tags = Tags::default();
    tags.add("side", [side as i64, has_route, walls.min(1) as i64]);
    tags.add("bits of the answer", [(64 - answer.leading_zeros()).into()]);
    tags.add("goal", [side as i64, grid.is_wall(side, side).into()]);
    if walls <= side {
        for (row, column) in grid.walls() {
            tags.add("wall", [band(row, side), band(column, side), has_route]);
        }
    }
    for &illegal in IllegalMove::ALL {
        if count_allowing(grid, illegal) != answer as u64 {
            tags.add("illegal move", [illegal as i64, side.min(6) as i64, has_route]);
        }
    }
    tags
}

/// Further tags, by which a few cases are chosen to do the work of a suite.
pub(crate) fn tag_traps(tags: &mut Tags, grid: &Grid, answer: i64) {
    let side = grid.side();
    let has_route = i64::from(answer > 0);
    let has_open_goal = i64::from(!grid.is_wall(side, side));
    let digits_of_effort = i64::from(effort(grid).checked_ilog10().unwrap_or(0));
    if digits_of_effort >= 6 {
        tags.add("very heavy", [has_route, has_open_goal, (digits_of_effort >= 10).into()]);
    }
    let tenths_of_walls = 10 * grid.walls().count() / (side * side);
    tags.add("share of walls", [tenths_of_walls as i64, has_route]);
    if [3, 16, 32].contains(&side) {
        let has_wall = i64::from(grid.walls().next().is_some());
        tags.add("at a bound", [side as i64, has_route, has_wall]);
    }
}

/// Numbers a row or a column: the last two are -2 and -1, the first three 1 to 3, and the rest 4.
fn band(place: usize, side: usize) -> i64 {
    if place + 1 >= side { place as i64 - side as i64 - 1 } else { place.min(4) as i64 }
}

/// The moves that a plain search makes: every route to every cell.
pub(crate) fn effort(grid: &Grid) -> u64 {
    let mut moves = 0;
    // An endless clock never runs out, so the sweep cannot fail.
    let _ = sweep::<u64>(grid, Clock::ENDLESS, |row| {
        for cell in row {
            moves += cell.total();
        }
    });
    moves
}
