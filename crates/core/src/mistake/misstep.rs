//! The illegal step that a wrong solver takes on a case.

use crate::Rung;

/// A step that a [`WrongSolver`](crate::WrongSolver) takes on a case, though the statement forbids it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Misstep {
    /// It adds these rungs. One may touch another, or lie in column 0, or past the last line or row.
    Rungs(Vec<Rung>),
    /// It counts a route with an illegal move.
    Route {
        /// Each (row, column), from (1, 1) to the goal.
        cells: Vec<(usize, usize)>,
        /// The index of the cell that the first illegal move leads to.
        wrong_move: usize,
    },
}
