//! A plain count of routes in which one illegal move is allowed.

use std::num::Wrapping;

use crate::Grid;

/// A move that a wrong program allows.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum IllegalMove {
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

/// The routes that bring the head to a cell, by its heading there.
#[derive(Clone, Copy, Default)]
struct WrappingRoutes {
    across: Wrapping<u64>,
    down: Wrapping<u64>,
    diagonal: Wrapping<u64>,
}

impl WrappingRoutes {
    fn total(self) -> Wrapping<u64> {
        self.across + self.down + self.diagonal
    }
}

/// The count is modulo 2⁶⁴, since all that matters is whether it differs from the true one.
pub(super) fn count_allowing(grid: &Grid, illegal: IllegalMove) -> u64 {
    let side = grid.side();
    let mut routes = vec![vec![WrappingRoutes::default(); side]; side];
    routes[0][1].across = Wrapping(1);
    for row in 0..side {
        for column in 1..side {
            if row == 0 && illegal == IllegalMove::ThroughFirstRow && grid.is_open(0, column) {
                routes[0][column].across = Wrapping(1);
            }
            let here = routes[row][column];
            let right_is_open = grid.is_open(row, column + 1);
            let below_is_open = grid.is_open(row + 1, column);
            if right_is_open {
                routes[row][column + 1].across = match illegal {
                    IllegalMove::TurnAcross => here.total(),
                    _ => here.across + here.diagonal,
                };
            }
            if below_is_open {
                routes[row + 1][column].down = match illegal {
                    IllegalMove::TurnDown => here.total(),
                    _ => here.down + here.diagonal,
                };
            }
            if (right_is_open || illegal == IllegalMove::CutRight)
                && (below_is_open || illegal == IllegalMove::CutBelow)
                && grid.is_open(row + 1, column + 1)
            {
                routes[row + 1][column + 1].diagonal = here.total();
            }
        }
    }
    routes[side - 1][side - 1].total().0
}
