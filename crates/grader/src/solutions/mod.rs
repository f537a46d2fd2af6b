//! Finding the solutions in whatever was given: files, folders, archives, a course's download.
//!
//! `listing` turns the paths into items, less the `litter`. `students` says whose each item is, and
//! `assignment` which problem it is for, from the `naming` of its path. `projects` joins each
//! program with its helpers, and `sorting` settles what is judged.

mod assignment;
mod finder;
mod helper_users;
mod item;
mod listing;
mod litter;
mod naming;
mod projects;
mod sorting;
mod students;
mod submission;
mod submissions;

pub use finder::Finder;
pub use submission::Submission;
pub use submissions::Submissions;
pub(crate) use submissions::{LeftOut, Reason};
