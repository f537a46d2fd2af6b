//! What a wrong solver does on a case that the statement forbids.

use crate::Rung;

/// What a [`WrongSolver`](crate::WrongSolver) does on a case that the statement forbids.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Misstep {
    /// It adds these rungs. One may touch another, or lie in column 0, or past the last line or row.
    Rungs(Vec<Rung>),
    /// It counts a route with an illegal move.
    #[non_exhaustive]
    Route {
        /// Each (row, column), from (1, 1) to the goal.
        cells: Vec<(usize, usize)>,
        /// The index of the cell that the first illegal move leads to.
        wrong_move: usize,
    },
}
