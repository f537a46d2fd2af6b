//! Solving the cases of some sources, and grading their stored answers.

mod grader;
mod row;
mod task;
mod totals;
mod verdict;
mod worker;

pub use grader::{Graded, Grader};
pub use row::GradedCase;
pub use task::Task;
pub use totals::{Totals, WriteFailure};
pub(crate) use verdict::TIMED_OUT;
