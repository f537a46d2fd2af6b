//! A route that a wrong program counts and the statement does not.

use std::collections::HashSet;

use super::rules::{GridRules, Pose};
use crate::mistake::misstep::Misstep;
use crate::pipe::grid::Grid;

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
