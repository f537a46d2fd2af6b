//! The three problems. What each one's statement says lies with its puzzle, as a [`Statement`].

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use ladderpipe_messages::Message;
use serde::{Serialize, Serializer};

use crate::recipe::Recipe;
use crate::{Case, Kind, ladder, pipe};

/// The facts of one problem.
pub struct Statement {
    /// Its number on Baekjoon.
    pub number: u32,
    /// Its Korean title, as Baekjoon spells it.
    pub title: &'static str,
    /// The kind of its cases.
    pub kind: Kind,
    /// The CPU time that a case may take.
    pub time_limit: Duration,
    /// The memory that a case may take, in MiB.
    pub memory_limit_mib: u64,
    /// Whether slow languages get more time and memory than that.
    pub allows_extras: bool,
    /// The bound on N: a ladder's lines, or a grid's side.
    pub largest_n: usize,
    /// The bound on the rows: a ladder's H, or a grid's side again.
    pub most_rows: usize,
    /// The bound on the answer, if the statement promises one.
    pub largest_answer: Option<usize>,
    /// The recipes of its families, in the order of the suite.
    pub(crate) recipes: &'static [&'static [Recipe]],
    /// The features that every set of tests should have: the bounds, the kinds of answer, and a
    /// case that keeps a plain search busy.
    pub(crate) required_features: &'static [&'static str],
}

/// A problem on Baekjoon. It parses from its number, or from `ladder` or `pipe`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
#[error("{}", self.message())]
pub enum OutOfBounds {
    /// The case belongs to the other problem.
    Kind {
        /// What the case is.
        found: Kind,
        /// The statement that it was held to.
        problem: Problem,
    },
    /// A size, or the answer, is past the statement's bound.
    TooLarge {
        /// `N`, `H` or `answer`.
        what: &'static str,
        /// Its value in the case.
        value: usize,
        /// Its bound.
        most: usize,
        /// The statement that sets the bound.
        problem: Problem,
    },
}

impl OutOfBounds {
    /// What is wrong, in a sentence.
    pub fn message(&self) -> Message {
        match *self {
            Self::Kind { found, problem } => Message::new("case-of-other-kind")
                .with("found", found)
                .with("problem", problem)
                .with("kind", problem.kind()),
            Self::TooLarge { what, value, most, problem } => Message::new("case-past-a-bound")
                .with("what", what)
                .with("value", value)
                .with("problem", problem)
                .with("most", most),
        }
    }
}

/// The text names none of the problems.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.message())]
pub struct UnknownProblem;

impl UnknownProblem {
    /// What is wrong, in a sentence.
    pub fn message(&self) -> Message {
        Message::new("case-problem-unknown")
    }
}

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

    /// Its facts.
    #[inline]
    pub const fn statement(self) -> &'static Statement {
        match self {
            Self::Ladder => &ladder::STATEMENT_15684,
            Self::Pipe => &pipe::STATEMENT_17070,
            Self::LargePipe => &pipe::STATEMENT_17069,
        }
    }

    /// Its number on Baekjoon.
    pub fn number(self) -> u32 {
        self.statement().number
    }

    /// The kind of its cases.
    #[inline]
    pub fn kind(self) -> Kind {
        self.statement().kind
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
        let statement = self.statement();
        match case {
            Case::Ladder(ladder) => {
                at_most("N", ladder.lines(), statement.largest_n)?;
                at_most("H", ladder.rows(), statement.most_rows)
            }
            Case::Pipe(grid) => {
                at_most("N", grid.side(), statement.largest_n)?;
                let Some(most) = statement.largest_answer else { return Ok(()) };
                at_most("answer", pipe::count::count_small(grid) as usize, most)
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
