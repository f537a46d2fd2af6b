//! Which files of a source hold cases, which hold their answers, and which are skipped.
//!
//! `listing` takes each source through the same steps. `litter` drops what its path rules out,
//! `sorting` finds the inputs and the tables among the rest, and `answers` gives each input the
//! file whose name has the same key, by the rule in `markers`. The result is a [`CaseFiles`].
//! `new_names` applies that rule the other way round, to name files that are yet to be written.

mod answers;
mod case_files;
mod listing;
mod litter;
mod markers;
mod new_names;
mod sorting;

pub(crate) use answers::ProgramOutputs;
pub use answers::has_room_for_answers;
pub(crate) use case_files::CaseFiles;
pub(crate) use listing::{Listing, list};
pub(crate) use litter::KEPT_MARK;
pub use new_names::{NewCase, NewCaseNames};
pub(crate) use sorting::has_input_name;
