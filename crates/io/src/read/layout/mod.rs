//! Which files of a source hold cases, which hold their answers, and which are litter.

mod case_file;
mod content;
mod folder;
mod ids;
mod listing;
mod litter;
mod lone_file;
mod markers;
mod new_answers;
mod outputs;
mod pairing;

pub use case_file::AnswerFile;
pub(crate) use case_file::{CaseFile, Form};
pub(crate) use listing::{Listing, list};
pub use litter::files_in_order;
pub(crate) use outputs::Outputs;
