//! The three ways in which the pipe can lie.

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Heading {
    Across,
    Down,
    Diagonal,
}

impl Heading {
    pub(super) const ALL: [Self; 3] = [Self::Across, Self::Down, Self::Diagonal];
}
