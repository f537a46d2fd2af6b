//! A case of either problem.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::{Grid, Ladder};

/// One input of one of the problems.
///
/// It displays in the statement's form, with a final new line and the rungs from the top down.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Case {
    /// An input of 15684.
    Ladder(Ladder),
    /// An input of 17070 or 17069.
    Pipe(Grid),
}

/// What a case is, whichever statement's bounds it keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// See [`Ladder`].
    Ladder,
    /// See [`Grid`].
    Pipe,
}

impl Case {
    /// Ladder or pipe.
    #[inline]
    pub fn kind(&self) -> Kind {
        match self {
            Self::Ladder(_) => Kind::Ladder,
            Self::Pipe(_) => Kind::Pipe,
        }
    }

    /// The statement's form with the rungs out of order, as the statement allows, to catch
    /// programs that count on sorted input. A case always gives the same text.
    pub fn to_scrambled_string(&self) -> String {
        match self {
            Self::Ladder(ladder) => ladder.to_scrambled_string(),
            Self::Pipe(grid) => grid.to_string(),
        }
    }

    /// Lines × rows, or cells.
    pub(crate) fn area(&self) -> usize {
        match self {
            Self::Ladder(ladder) => ladder.lines() * ladder.rows(),
            Self::Pipe(grid) => grid.side() * grid.side(),
        }
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ladder(ladder) => ladder.fmt(f),
            Self::Pipe(grid) => grid.fmt(f),
        }
    }
}

/// A string in the statement's form.
impl Serialize for Case {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl Kind {
    /// `ladder` or `pipe`.
    #[inline]
    pub fn name(self) -> &'static str {
        match self {
            Self::Ladder => "ladder",
            Self::Pipe => "pipe",
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Its [name](Kind::name).
impl Serialize for Kind {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}
