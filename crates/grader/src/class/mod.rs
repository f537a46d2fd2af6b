//! From the verdicts of solutions to a row and a page for each student.

mod feedback;
mod gradebook;
mod notes;
mod score;
mod table;
mod tries;

pub use feedback::check_feedback_folder;
pub use gradebook::{Gradebook, StudentMark, StudentRow};
