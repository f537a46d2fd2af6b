//! The three ways in which the pipe can lie.

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Heading {
    Across,
    Down,
    Diagonal,
}

impl Heading {
    pub(super) const ALL: [Self; 3] = [Self::Across, Self::Down, Self::Diagonal];

    /// The cell that a move this way leads to.
    pub(super) fn step_from(self, (row, column): (usize, usize)) -> (usize, usize) {
        (row + usize::from(self != Self::Across), column + usize::from(self != Self::Down))
    }
}
