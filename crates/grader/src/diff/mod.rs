//! Comparing two result tables.

mod change;
mod matching;
mod result;

pub use change::{Change, ChangeKind};
pub use matching::diff;
pub use result::Diff;
