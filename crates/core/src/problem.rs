//! The three statements: their numbers, bounds and limits.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use serde::{Serialize, Serializer};

use crate::{Case, Kind, pipe};

/// A statement on Baekjoon. It parses from its number, or from `ladder` or `pipe`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Problem {
    /// 15684: ladders of up to 10 lines and 30 rows.
    Ladder,
    /// 17070: grids up to 16 × 16 whose answer is at most 1,000,000.
    Pipe,
    /// 17069: grids up to 32 × 32.
    LargePipe,
}

/// A case is legal, but not one that the statement allows.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OutOfBounds {
    /// The case belongs to the other problem.
    #[error("this is a {found} case, but the problem is {problem} ({})", problem.kind())]
    #[non_exhaustive]
    Kind {
        /// What the case is.
        found: Kind,
        /// The statement that it was held to.
        problem: Problem,
    },
    /// A size, or the answer, is past the statement's bound.
    #[error("{what} is {value}, but {problem} allows at most {most}")]
    #[non_exhaustive]
    TooLarge {
        /// `N`, `H` or `the answer`.
        what: &'static str,
        /// Its value in the case.
        value: usize,
        /// Its bound.
        most: usize,
        /// The statement that sets the bound.
        problem: Problem,
    },
}

/// The text names none of the problems.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the problems are 15684 (ladder), 17070 (pipe) and 17069")]
#[non_exhaustive]
pub struct UnknownProblem;

impl Problem {
    /// Every statement, the tighter of the two pipes first.
    pub const ALL: &[Self] = &[Self::Ladder, Self::Pipe, Self::LargePipe];

    /// The statement that a case of this kind is held to when none is named.
    pub fn usual_for(kind: Kind) -> Self {
        match kind {
            Kind::Ladder => Self::Ladder,
            Kind::Pipe => Self::Pipe,
        }
    }

    /// Its number on Baekjoon.
    pub fn number(self) -> u32 {
        match self {
            Self::Ladder => 15684,
            Self::Pipe => 17070,
            Self::LargePipe => 17069,
        }
    }

    /// The kind of its cases.
    #[inline]
    pub fn kind(self) -> Kind {
        match self {
            Self::Ladder => Kind::Ladder,
            Self::Pipe | Self::LargePipe => Kind::Pipe,
        }
    }

    /// The CPU time that the statement allows for a case.
    pub fn time_limit(self) -> Duration {
        Duration::from_millis(match self {
            Self::Ladder => 2000,
            Self::Pipe => 1000,
            Self::LargePipe => 500,
        })
    }

    /// The memory that the statement allows, in MiB.
    pub fn memory_limit_mib(self) -> u64 {
        512
    }

    /// Whether slow languages get more time and memory than the statement's.
    pub fn allows_extras(self) -> bool {
        self == Self::Ladder
    }

    /// The largest N.
    pub(crate) fn widest(self) -> usize {
        match self {
            Self::Ladder => 10,
            Self::Pipe => 16,
            Self::LargePipe => 32,
        }
    }

    /// Holds a case to the kind alone, whatever its size.
    #[inline]
    pub fn check_kind(self, case: &Case) -> Result<(), OutOfBounds> {
        if case.kind() == self.kind() {
            Ok(())
        } else {
            Err(OutOfBounds::Kind { found: case.kind(), problem: self })
        }
    }

    /// Holds a case to every bound of the statement.
    pub fn check(self, case: &Case) -> Result<(), OutOfBounds> {
        self.check_kind(case)?;
        let at_most = |what, value, most| match value <= most {
            true => Ok(()),
            false => Err(OutOfBounds::TooLarge { what, value, most, problem: self }),
        };
        match case {
            Case::Ladder(ladder) => {
                at_most("N", ladder.lines(), self.widest())?;
                at_most("H", ladder.rows(), 30)
            }
            Case::Pipe(grid) => {
                at_most("N", grid.side(), self.widest())?;
                match self {
                    Self::Pipe => {
                        at_most("the answer", pipe::count_small(grid) as usize, 1_000_000)
                    }
                    _ => Ok(()),
                }
            }
        }
    }
}

impl FromStr for Problem {
    type Err = UnknownProblem;

    fn from_str(text: &str) -> Result<Self, UnknownProblem> {
        let named = |problem: &&Self| {
            text.parse() == Ok(problem.number()) || text.eq_ignore_ascii_case(problem.kind().name())
        };
        Self::ALL.iter().find(named).copied().ok_or(UnknownProblem)
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

/// Its [number](Problem::number).
impl Serialize for Problem {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(self.number())
    }
}
