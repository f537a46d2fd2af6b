//! A plain count of routes that follows whatever rules it is given. Cells count from 1 here.

use crate::pipe::grid::{Grid, cells};
use crate::pipe::heading::Heading::{self, Across, Diagonal, Down};

/// Where the head is, and how the pipe lies.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Pose {
    pub(super) cell: (usize, usize),
    pub(super) heading: Heading,
}

/// Which of the two cells beside a diagonal move must be empty.
#[derive(Clone, Copy)]
pub(in crate::pipe) enum Sides {
    Both,
    Right,
    Below,
    Either,
    Neither,
}

/// How a program goes about a grid. The default is right. Arrays go by heading.
#[derive(Clone)]
pub(crate) struct GridRules {
    pub(super) start: Pose,
    /// Whether a pipe that lies one way may move another.
    turns: [[bool; 3]; 3],
    /// What a diagonal move looks at, by the way that the pipe lay before it.
    pub(in crate::pipe) sides: [Sides; 3],
    /// Whether a move this way may end on a wall.
    pub(super) enters_walls: [bool; 3],
    /// Whether a move this way onto the goal counts though the goal is a wall.
    pub(super) ignores_goal_wall: [bool; 3],
    /// Whether it counts even before the cells beside it are looked at.
    pub(super) ignores_walls_at_goal: bool,
    /// Whether every empty cell of the first row counts as reached.
    pub(in crate::pipe) fills_first_row: bool,
    /// Whether a pipe that reaches the goal this way is counted.
    pub(super) ends: [bool; 3],
    /// What is left of each heading's count in the type that holds it.
    pub(super) kept: fn(i64) -> i64,
    /// What is left of their sum.
    pub(super) summed: fn(i64) -> i64,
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
    pub(in crate::pipe) fn allow(&mut self, from: Heading, to: Heading) {
        self.turns[from as usize][to as usize] = true;
    }

    pub(super) fn forbid(&mut self, from: Heading, to: Heading) {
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
    pub(super) fn moves(&self, grid: &Grid, from: Pose) -> impl Iterator<Item = Pose> {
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
