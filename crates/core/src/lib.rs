//! Solvers for two Baekjoon problems: the ladder (15684) and the pipe (17070, 17069).
//!
//! ```
//! use ladderpipe_core::{Case, Grid, Ladder, Rung, Solver};
//!
//! // Three lines, two rows, and a rung that makes lines 1 and 2 change places.
//! let ladder = Ladder::with_rungs(3, 2, [Rung::new(1, 1)])?;
//! let solution = Solver::new().witness(true).solve(&Case::Ladder(ladder))?;
//! assert_eq!(solution.answer().to_i64(), Some(1));
//! assert_eq!(solution.witness(), [Rung::new(2, 1)]);
//!
//! let empty = Case::Pipe(Grid::new(16)?);
//! assert_eq!(Solver::new().solve(&empty)?.answer().to_string(), "3397993");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Rows, columns and lines count from 1, as in the statements. This crate is internal to
//! `ladderpipe`, and may change in any release. It reads no files and prints nothing.
//! Its parallel work runs on the current [rayon] pool.

mod answer;
mod bits;
mod case;
mod clock;
mod coverage;
mod family;
mod ladder;
#[cfg(test)]
mod levels;
mod mistake;
mod parse;
mod pipe;
mod problem;
mod recipe;
mod shrink;
mod solver;
mod suite;

pub use answer::{Answer, NotAnAnswer};
pub use case::{Case, Kind};
pub use clock::TimedOut;
pub use coverage::{Coverage, Feature};
pub use family::{Family, Sample, workload_case};
pub use ladder::{Ladder, LadderError, Rung};
pub use mistake::{Misstep, Mistake, WrongSolver, probes};
pub use parse::{Flaw, Line, ParseCaseError, Word, Words, is_blank, space_width};
pub use pipe::count::{ByHeading, Survey};
pub use pipe::{Grid, GridError};
pub use problem::{OutOfBounds, Problem, Statement, UnknownProblem};
pub use shrink::{Probe, shrink};
pub use solver::{Cap, Engine, Solution, Solver};
pub use suite::{fill, suite};
