//! Where bytes come from: the disk, an archive, memory or standard input.

mod archive;
mod case_file;
mod disk;
mod file;
mod gzip;
mod magic;
mod open_zip;
pub(crate) mod path;
mod skipped;
mod store;

pub(crate) use archive::{Unpacker, is_named_as_archive};
pub use case_file::{AnswerFile, CaseFile};
pub(crate) use case_file::{Content, Form};
pub(crate) use disk::walk;
pub use file::SourceFile;
pub(crate) use file::{Place, Stream, file_size, is_standard_input};
pub(crate) use magic::Container;
pub(crate) use skipped::{Skip, Skipped};
pub(crate) use store::Extent;
