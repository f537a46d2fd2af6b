//! Comparing two runs: match their rows by key, and then classify each pair.
//!
//! A run is just rows. [`Matching`] pairs them, for `diff`, `judge --baseline` and
//! `bench --baseline` alike, and [`ChangeKind`] says how the two rows of a case differ. A
//! [`Comparison`] lists those differences, and an [`EarlierRun`] sums them up for each solution.

mod change;
mod comparison;
mod earlier_run;
mod matching;

pub use change::{Change, ChangeKind};
pub use comparison::Comparison;
pub use earlier_run::{EarlierRun, Shift, SolutionChange};
pub(crate) use matching::Matching;
