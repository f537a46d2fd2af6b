//! A recipe for each family of grids.
//!
//! Nearly every uniformly random grid answers 0. These have few walls, and most families keep a
//! grid only if it has a route.

use super::illegal_moves::{IllegalMove, count_allowing};
use super::shapes::{corridor, routed, scattered};
use crate::make::dice::Dice;
use crate::make::recipe::{Aim, Recipe};
use crate::pipe::count_small;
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
