//! What a problem declares about each of its families.

use super::dice::Dice;
use crate::Case;

/// How a family's cases are made.
pub(crate) struct Recipe {
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
    /// The answers that its cases take in turn. If there are none, any answer will do.
    pub(crate) answers: &'static [i64],
    /// The most cases that the suite takes.
    pub(crate) quota: usize,
    /// The number of cases that the suite draws to choose them from.
    pub(crate) pool: usize,
    /// Draws a candidate, or `None` if this draw does not belong in the family.
    pub(crate) draw: fn(&mut Dice, Aim) -> Option<Case>,
}

/// What a draw is asked for. It need not hit either the size or the answer.
#[derive(Clone, Copy)]
pub(crate) struct Aim {
    pub(crate) size: Size,
    pub(crate) answer: i64,
}

/// The size of a ladder, or of a grid, which is a square.
#[derive(Clone, Copy)]
pub(crate) struct Size {
    pub(crate) lines: usize,
    pub(crate) rows: usize,
}

impl Size {
    pub(crate) fn square(side: usize) -> Self {
        Self { lines: side, rows: side }
    }

    /// The side of a square.
    pub(crate) fn side(self) -> usize {
        self.lines
    }

    pub(crate) fn area(self) -> usize {
        self.lines * self.rows
    }
}
