//! Where bytes come from: the disk, an archive, memory or standard input.
//!
//! A *source* is what a user names: a file, a folder or an archive. `walk` lists a folder, and
//! `archive` puts the members of each archive in its place. Either gives [`SourceFile`]s, which
//! know their path below the source and where their bytes are, and read them only when asked.
//! What must be unpacked first waits in a `store`. Nothing here knows what a case looks like.

mod archive;
mod archive_formats;
mod archive_tree;
mod case_file;
mod file;
pub(crate) mod path;
mod store;
mod walk;

pub(crate) use archive::{Unpacker, is_named_as_archive};
pub use case_file::{AnswerFile, CaseFile};
pub(crate) use case_file::{Content, Form};
pub use file::SourceFile;
pub(crate) use file::{Container, Place, Stream, file_size, is_standard_input};
pub use path::natural_order;
pub(crate) use store::Extent;
pub use walk::{FileTree, files_in_order};
pub(crate) use walk::{Skip, Skipped, walk, walk_sizing};
