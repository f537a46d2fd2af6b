//! From results to tables, pictures and files.

mod guard;
mod picture;
pub mod report;
mod whole_file;

pub use guard::{Clash, Destination, Guard};
pub use picture::*;
pub use whole_file::{FileSet, WholeFile, add_new_files, remove_drafts_before_exit};
