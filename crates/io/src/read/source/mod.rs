//! Where bytes come from: the disk, an archive, memory or standard input.

mod archive;
mod disk;
mod disk_folder;
mod extent;
mod file;
mod gzip;
mod in_place;
mod lines;
mod magic;
mod open_zip;
mod opened;
pub(crate) mod path;
mod plain;
mod positioned;
mod recording;
mod scratch;
mod skipped;
mod spool;
mod store;
mod window;

pub(crate) use archive::{Unpacker, is_named_as_archive};
pub(crate) use disk::walk;
pub(crate) use file::{Place, Seekable, SourceFile, file_size, is_standard_input};
pub(crate) use in_place::InPlace;
pub(crate) use lines::{StreamLine, StreamLines};
pub(crate) use magic::Container;
pub(crate) use opened::{Opened, Stream};
pub(crate) use recording::{Failing, Recording};
pub(crate) use scratch::ReadScratch;
pub(crate) use skipped::{Skip, Skipped};
