//! The single illegal moves by which recipes sift grids and the suite tags them.

use crate::Grid;
use crate::pipe::heading::Heading::{Across, Down};
use crate::pipe::mistakes::{GridRules, Sides};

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

/// The count is modulo 2⁶⁴, since all that matters is whether it differs from the true one.
pub(super) fn count_allowing(grid: &Grid, illegal: IllegalMove) -> u64 {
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
