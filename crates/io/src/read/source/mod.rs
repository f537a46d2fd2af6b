//! Where bytes come from: the disk, an archive, memory or standard input.

mod archive;
mod disk;
mod file;
mod gzip;
mod lines;
mod magic;
mod opened;
pub(crate) mod path;
mod skipped;
mod spool;

pub(crate) use archive::{Unpacker, is_named_as_archive};
pub(crate) use disk::walk;
pub(crate) use file::{Place, Seekable, SourceFile, is_standard_input};
pub(crate) use lines::{StreamLine, StreamLines};
pub(crate) use magic::Container;
pub(crate) use opened::{Opened, Stream};
pub(crate) use skipped::Skipped;
