//! Where bytes come from: the disk, an archive, memory or standard input.

mod archive;
mod case_file;
mod disk;
mod file;
mod gzip;
mod magic;
mod open_zip;
pub(crate) mod path;
mod plain;
mod scratch;
mod skipped;
mod store;

pub(crate) use archive::{Unpacker, is_named_as_archive};
pub use case_file::{AnswerFile, CaseFile};
pub(crate) use case_file::{Content, Form};
pub(crate) use disk::walk;
pub use file::SourceFile;
pub(crate) use file::{Place, Seekable, Stream, file_size, is_standard_input};
pub(crate) use magic::Container;
pub(crate) use scratch::ReadScratch;
pub(crate) use skipped::{Skip, Skipped};
pub(crate) use store::{Extent, Store};
