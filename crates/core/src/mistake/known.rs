//! The known mistakes of every problem.

use std::fmt;

use crate::{Kind, Problem, ladder, pipe};

/// One way in which programs go wrong. A [`WrongSolver`](crate::WrongSolver) makes it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Mistake {
    pub(super) kind: Kind,
    /// Its place in that kind's catalogue.
    pub(crate) index: usize,
}

impl Mistake {
    /// The catalogue. Several mistakes have one name where it is made in several ways.
    pub fn all(kind: Kind) -> impl Iterator<Item = Self> {
        let count = match kind {
            Kind::Ladder => ladder::mistakes::CATALOGUE.len(),
            Kind::Pipe => pipe::mistakes::CATALOGUE.len(),
        };
        (0..count).map(move |index| Self { kind, index })
    }

    /// A name such as `touching-rungs`.
    pub fn name(self) -> &'static str {
        match self.kind {
            Kind::Ladder => ladder::mistakes::CATALOGUE[self.index].name,
            Kind::Pipe => pipe::mistakes::CATALOGUE[self.index].name,
        }
    }

    /// A word for how it is made, such as `left`. Ways that differ only in detail share one.
    pub fn variant(self) -> &'static str {
        match self.kind {
            Kind::Ladder => ladder::mistakes::CATALOGUE[self.index].variant,
            Kind::Pipe => pipe::mistakes::CATALOGUE[self.index].variant,
        }
    }

    /// Whether any case within the statement's bounds can bring it out.
    pub(super) fn can_show_in(self, problem: Problem) -> bool {
        let needs_a_wide_count = match self.kind {
            Kind::Ladder => ladder::mistakes::CATALOGUE[self.index].needs_a_wide_count,
            Kind::Pipe => pipe::mistakes::CATALOGUE[self.index].needs_a_wide_count,
        };
        let statement = problem.statement();
        statement.kind == self.kind && !(needs_a_wide_count && statement.largest_answer.is_some())
    }
}

impl fmt::Debug for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{} ({})", self.name(), self.variant(), self.index)
    }
}
