//! Solving the cases of some sources, and grading their stored answers.

mod answer_writer;
mod decide_verdict;
mod grader;
mod row;
mod task;
mod totals;
mod worker;

pub(crate) use decide_verdict::TIMED_OUT;
pub use grader::{Graded, Grader};
pub use row::GradedCase;
pub use task::Task;
pub use totals::{Totals, WriteFailure};
