//! Which files of a source hold cases, which hold their answers, and which are litter.

mod case_files;
mod content;
mod folder;
mod handiwork;
mod ids;
mod listed_file;
mod listing;
mod litter;
mod lone_file;
mod markers;
pub(super) mod natural_order;
mod new_answers;
mod new_cases;
mod package;
mod pairing;
mod program_outputs;
mod table_names;
mod twin_folder;

pub use super::source::{AnswerFile, CaseFile, SourceFile};
pub(crate) use case_files::CaseFiles;
pub(crate) use content::is_table_of_cases;
pub use handiwork::Handiwork;
pub(crate) use listing::{Listing, list};
pub use litter::files_in_order;
pub use lone_file::{answer_files_beside, has_room_for_answers};
pub use natural_order::natural_order;
pub use new_cases::{NewCase, NewCaseNames};
pub(crate) use program_outputs::ProgramOutputs;
