//! Putting files on the disk, so that nothing is lost.
//!
//! `guard` sees that no output is an input. `output_file` holds the one rule for what an output may
//! replace. It knows a file for ours by its start, through `kind`, or by the `record` of what was
//! written on this machine. `whole_file` writes a file whole or not at all, and `file_set` does the
//! same for many.

mod file_set;
mod guard;
mod kind;
mod output_file;
mod record;
mod whole_file;

pub use file_set::FileSet;
pub use guard::{Destination, Guard};
pub use kind::OutputKind;
pub use output_file::{KeptCopy, OutputFile};
pub use whole_file::{WholeFile, add_new_files, remove_drafts_before_exit};
