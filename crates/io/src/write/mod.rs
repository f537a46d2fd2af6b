//! From results to tables, pictures and files.

mod answer_file;
mod destination;
mod drafts;
mod file_set;
mod guard;
mod identity;
mod picture;
pub mod report;
mod whole_file;

pub use destination::Destination;
pub use drafts::remove_drafts_before_exit;
pub use file_set::{FileSet, add_new_files};
pub use guard::{Clash, Guard};
pub use picture::*;
pub use whole_file::WholeFile;
