//! Comparing two result tables.

mod change;
mod comparison;
mod groups;
mod matching;
mod report;
mod result;
mod table;

pub use change::{Change, ChangeKind};
pub use comparison::Comparison;
pub use result::{Diff, diff};
