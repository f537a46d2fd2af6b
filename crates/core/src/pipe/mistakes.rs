//! The mistakes that programs make on grids, and the features of the grids that bring them out.
//!
//! One plain count of routes, which follows whatever rules it is given, stands for every wrong
//! program. Cells count from 1 here.

use std::collections::HashSet;

use self::Sides::{Below, Either, Neither, Right};
use super::Heading::{self, Across, Diagonal, Down};
use super::count::count_small;
use super::recipes::effort;
use super::{Grid, cells};
use crate::coverage::{FeatureEntry, feature};
use crate::mistake::{Misstep, MistakeEntry, entry, on_wide_counts};

/// Where the head is, and how the pipe lies.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Pose {
    cell: (usize, usize),
    heading: Heading,
}

/// Which of the two cells beside a diagonal move must be empty.
#[derive(Clone, Copy)]
pub(super) enum Sides {
    Both,
    Right,
    Below,
    Either,
    Neither,
}

/// How a program goes about a grid. The default is right. Arrays go by heading.
#[derive(Clone)]
pub(crate) struct GridRules {
    start: Pose,
    /// Whether a pipe that lies one way may move another.
    turns: [[bool; 3]; 3],
    /// What a diagonal move looks at, by the way that the pipe lay before it.
    pub(super) sides: [Sides; 3],
    /// Whether a move this way may end on a wall.
    enters_walls: [bool; 3],
    /// Whether a move this way onto the goal counts though the goal is a wall.
    ignores_goal_wall: [bool; 3],
    /// Whether it counts even before the cells beside it are looked at.
    ignores_walls_at_goal: bool,
    /// Whether every empty cell of the first row counts as reached.
    pub(super) fills_first_row: bool,
    /// Whether a pipe that reaches the goal this way is counted.
    ends: [bool; 3],
    /// What is left of each heading's count in the type that holds it.
    kept: fn(i64) -> i64,
    /// What is left of their sum.
    summed: fn(i64) -> i64,
}

impl Default for GridRules {
    fn default() -> Self {
        Self {
            start: Pose { cell: (1, 2), heading: Across },
            turns: [[true, false, true], [false, true, true], [true, true, true]],
            sides: [Sides::Both; 3],
            enters_walls: [false; 3],
            ignores_goal_wall: [false; 3],
            ignores_walls_at_goal: false,
            fills_first_row: false,
            ends: [true; 3],
            kept: |count| count,
            summed: |count| count,
        }
    }
}

impl GridRules {
    pub(super) fn allow(&mut self, from: Heading, to: Heading) {
        self.turns[from as usize][to as usize] = true;
    }

    fn forbid(&mut self, from: Heading, to: Heading) {
        self.turns[from as usize][to as usize] = false;
    }

    /// What the program prints. Sums wrap around at 64 bits, as its own would.
    pub(crate) fn answer(&self, grid: &Grid) -> i64 {
        let side = grid.side();
        let place = |(row, column): (usize, usize)| (row - 1) * side + column - 1;
        let mut routes = vec![[0i64; 3]; side * side];
        routes[place(self.start.cell)][self.start.heading as usize] = 1;
        for cell in cells(side) {
            if self.fills_first_row && cell.0 == 1 && cell.1 > 1 && !grid.is_wall(1, cell.1) {
                routes[place(cell)][Across as usize] = 1;
            }
            for heading in Heading::ALL {
                let here = routes[place(cell)][heading as usize];
                if here == 0 {
                    continue;
                }
                for next in self.moves(grid, Pose { cell, heading }) {
                    let there = &mut routes[place(next.cell)][next.heading as usize];
                    *there = there.wrapping_add(here);
                }
            }
        }
        let at_goal = routes[place((side, side))].into_iter().zip(self.ends);
        let counted = at_goal.filter(|&(_, counts)| counts).map(|(count, _)| (self.kept)(count));
        (self.summed)(counted.fold(0, i64::wrapping_add))
    }

    /// Where one move can lead.
    fn moves(&self, grid: &Grid, from: Pose) -> impl Iterator<Item = Pose> {
        let next = move |heading: Heading| Pose { cell: heading.step_from(from.cell), heading };
        Heading::ALL.into_iter().map(next).filter(move |&to| self.permits(grid, from, to))
    }

    fn permits(&self, grid: &Grid, from: Pose, to: Pose) -> bool {
        let side = grid.side();
        let (row, column) = to.cell;
        if row > side || column > side || !self.turns[from.heading as usize][to.heading as usize] {
            return false;
        }
        let is_goal = to.cell == (side, side);
        if is_goal && self.ignores_walls_at_goal {
            return true;
        }
        let may_enter = !grid.is_wall(row, column)
            || self.enters_walls[to.heading as usize]
            || (is_goal && self.ignores_goal_wall[to.heading as usize]);
        may_enter && (to.heading != Diagonal || self.has_room_beside(grid, from))
    }

    fn has_room_beside(&self, grid: &Grid, from: Pose) -> bool {
        let is_empty = |heading: Heading| {
            let (row, column) = heading.step_from(from.cell);
            !grid.is_wall(row, column)
        };
        match self.sides[from.heading as usize] {
            Sides::Both => is_empty(Across) && is_empty(Down),
            Sides::Right => is_empty(Across),
            Sides::Below => is_empty(Down),
            Sides::Either => is_empty(Across) || is_empty(Down),
            Sides::Neither => true,
        }
    }
}

const GOAL: &str = "goal-wall";
const PAST: &str = "diagonal-past-wall";
const TURN: &str = "sharp-turn";
const OVERFLOW: &str = "overflow";
const ENTERS: &str = "enters-a-wall";
const MISSES: &str = "misses-a-move";
const START: &str = "wrong-start";
const MODULUS: &str = "modulus";

/// Of two mistakes that fit alike, the earlier is told.
pub(crate) const CATALOGUE: &[MistakeEntry<GridRules>] = &[
    entry(GOAL, "ignored", |rules| rules.ignores_goal_wall = [true; 3]),
    entry(GOAL, "ignored", |rules| rules.ignores_goal_wall = [true, true, false]),
    entry(GOAL, "ignored", |rules| rules.ignores_goal_wall = [false, false, true]),
    entry(GOAL, "tested-first", |rules| rules.ignores_walls_at_goal = true),
    entry(PAST, "both", |rules| rules.sides = [Neither; 3]),
    entry(PAST, "right", |rules| rules.sides = [Below; 3]),
    entry(PAST, "below", |rules| rules.sides = [Right; 3]),
    entry(PAST, "either", |rules| rules.sides = [Either; 3]),
    entry(PAST, "some-headings", |rules| only_after(rules, Across, Neither)),
    entry(PAST, "some-headings", |rules| only_after(rules, Across, Right)),
    entry(PAST, "some-headings", |rules| only_after(rules, Across, Below)),
    entry(PAST, "some-headings", |rules| only_after(rules, Down, Neither)),
    entry(PAST, "some-headings", |rules| only_after(rules, Down, Right)),
    entry(PAST, "some-headings", |rules| only_after(rules, Down, Below)),
    entry(PAST, "some-headings", |rules| only_after(rules, Diagonal, Neither)),
    entry(PAST, "some-headings", |rules| only_after(rules, Diagonal, Right)),
    entry(PAST, "some-headings", |rules| only_after(rules, Diagonal, Below)),
    entry(TURN, "both", |rules| {
        rules.allow(Across, Down);
        rules.allow(Down, Across);
    }),
    entry(TURN, "down", |rules| rules.allow(Across, Down)),
    entry(TURN, "across", |rules| rules.allow(Down, Across)),
    on_wide_counts(entry(OVERFLOW, "32-bits", |rules| rules.summed = |sum| (sum as i32).into())),
    on_wide_counts(entry(OVERFLOW, "32-bits", |rules| rules.summed = |sum| (sum as u32).into())),
    on_wide_counts(entry(OVERFLOW, "32-bits", |rules| rules.kept = |count| (count as i32).into())),
    on_wide_counts(entry(OVERFLOW, "32-bits", |rules| rules.kept = |count| (count as u32).into())),
    entry(OVERFLOW, "16-bits", |rules| rules.summed = |sum| (sum as i16).into()),
    entry(OVERFLOW, "16-bits", |rules| rules.summed = |sum| (sum as u16).into()),
    entry(OVERFLOW, "16-bits", |rules| rules.kept = |count| (count as i16).into()),
    entry(OVERFLOW, "16-bits", |rules| rules.kept = |count| (count as u16).into()),
    entry(ENTERS, "first-row", |rules| rules.fills_first_row = true),
    entry(ENTERS, "diagonal", |rules| rules.enters_walls[Diagonal as usize] = true),
    entry(ENTERS, "straight", |rules| rules.enters_walls[Across as usize] = true),
    entry(ENTERS, "straight", |rules| rules.enters_walls[Down as usize] = true),
    entry(ENTERS, "straight", |rules| rules.enters_walls = [true, true, false]),
    entry(MISSES, "from-diagonal", |rules| rules.forbid(Diagonal, Across)),
    entry(MISSES, "from-diagonal", |rules| rules.forbid(Diagonal, Down)),
    entry(MISSES, "from-diagonal", |rules| rules.forbid(Diagonal, Diagonal)),
    entry(MISSES, "from-straight", |rules| rules.forbid(Across, Across)),
    entry(MISSES, "from-straight", |rules| rules.forbid(Down, Down)),
    entry(MISSES, "from-straight", |rules| rules.forbid(Down, Diagonal)),
    entry(MISSES, "at-goal", |rules| rules.ends[Across as usize] = false),
    entry(MISSES, "at-goal", |rules| rules.ends[Down as usize] = false),
    entry(MISSES, "at-goal", |rules| rules.ends[Diagonal as usize] = false),
    entry(START, "heading", |rules| rules.start.heading = Diagonal),
    entry(START, "heading", |rules| rules.start.heading = Down),
    entry(START, "cell", |rules| rules.start.cell = (1, 1)),
    entry(START, "transposed", |rules| rules.start = Pose { cell: (2, 1), heading: Down }),
    on_wide_counts(entry(MODULUS, "taken", |rules| rules.summed = |sum| sum % 1_000_000_007)),
    entry(MODULUS, "taken", |rules| rules.summed = |sum| sum % 10_007),
];

/// The branch for one heading looks at other cells than the two others do.
fn only_after(rules: &mut GridRules, heading: Heading, sides: Sides) {
    rules.sides[heading as usize] = sides;
}

/// A route that a wrong program counts and the statement does not.
///
/// `None` if these rules allow no illegal move on the way from the true start to the goal.
pub(crate) fn illegal_route(rules: &GridRules, grid: &Grid) -> Option<Misstep> {
    let right = GridRules::default();
    if rules.start.cell != right.start.cell {
        return None;
    }
    let mut search =
        RouteSearch { rules, right: &right, grid, cells: vec![(1, 1)], seen: HashSet::new() };
    let wrong_move = search.go_on(rules.start, right.start, None)?;
    Some(Misstep::Route { cells: search.cells, wrong_move })
}

struct RouteSearch<'a> {
    rules: &'a GridRules,
    right: &'a GridRules,
    grid: &'a Grid,
    cells: Vec<(usize, usize)>,
    /// Each pose that was reached, and whether an illegal move had been made by then.
    seen: HashSet<(Pose, bool)>,
}

impl RouteSearch<'_> {
    /// Extends `cells` to the goal, and gives the index of the cell that the first illegal move
    /// leads to. The program may take the pipe to lie otherwise than it `truly` does.
    fn go_on(&mut self, taken: Pose, truly: Pose, wrong_move: Option<usize>) -> Option<usize> {
        if !self.seen.insert((taken, wrong_move.is_some())) {
            return None;
        }
        self.cells.push(taken.cell);
        let side = self.grid.side();
        if taken.cell == (side, side) && wrong_move.is_some() {
            return wrong_move;
        }
        for next in self.rules.moves(self.grid, taken) {
            let is_legal = self.right.moves(self.grid, truly).any(|legal| legal == next);
            let wrong_move = wrong_move.or((!is_legal).then_some(self.cells.len()));
            if let Some(found) = self.go_on(next, next, wrong_move) {
                return Some(found);
            }
        }
        self.cells.pop();
        None
    }
}

/// A plain search that makes this many moves can be too slow.
const HEAVY: u64 = 200_000;

/// What the grids on which a program fails may have in common.
pub(crate) const FEATURES: &[FeatureEntry<Grid>] = &[
    feature("side-3", |grid| grid.side() == 3),
    feature("side-16", |grid| grid.side() == 16),
    feature("side-32", |grid| grid.side() == 32),
    feature("side-from-16", |grid| grid.side() >= 16),
    feature("side-past-16", |grid| grid.side() > 16),
    feature("wall-on-goal", |grid| grid.is_wall(grid.side(), grid.side())),
    feature("no-route", |grid| count_small(grid) == 0),
    feature("some-route", |grid| count_small(grid) > 0),
    feature("count-past-31-bits", |grid| count_small(grid) >= 1 << 31),
    feature("count-from-a-million", |grid| count_small(grid) >= 1_000_000),
    feature("no-wall", |grid| grid.walls().next().is_none()),
    feature("some-wall", |grid| grid.walls().next().is_some()),
    feature("wall-before-goal", |grid| grid.is_wall(grid.side() - 1, grid.side() - 1)),
    feature("wall-in-first-row", |grid| grid.walls().any(|(row, _)| row == 1)),
    feature("wall-in-last-row", |grid| grid.walls().any(|(row, _)| row == grid.side())),
    feature("wall-in-last-column", |grid| grid.walls().any(|(_, column)| column == grid.side())),
    feature("heavy", |grid| effort(grid) >= HEAVY),
];
