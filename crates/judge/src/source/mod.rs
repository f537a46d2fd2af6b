//! Pointing at the lines of a student's source that are to blame.

pub(crate) mod bad_index;
mod file_call;
pub(crate) mod file_use;
pub(crate) mod listing;
mod preprocessor;
mod targets;
pub(crate) mod tokens;
