//! Comparing two result tables.

mod change;
mod comparison;
mod earlier_run;
mod groups;
mod matching;
mod report;
mod result;
mod table;

pub use change::{Change, ChangeKind};
pub use comparison::Comparison;
pub use earlier_run::{EarlierRun, Shift, SolutionChange};
pub use result::{Diff, diff};
