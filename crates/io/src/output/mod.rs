//! Putting files on the disk: `guard` sees that no output is an input, and `whole_file` that a file
//! is written whole or not at all.

mod guard;
mod whole_file;

pub use guard::{Clash, Destination, Guard};
pub use whole_file::{FileSet, WholeFile, add_new_files, remove_drafts_before_exit};
