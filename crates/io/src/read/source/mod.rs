//! Where bytes come from: the disk, an archive, memory or standard input.

mod disk;
mod file;
mod opened;
pub(crate) mod path;
mod skipped;
mod zip;

pub(crate) use disk::walk;
pub(crate) use file::{Place, SourceFile, is_standard_input};
pub(crate) use opened::{Opened, Stream, WORKBOOK};
pub(crate) use skipped::Skipped;
pub(crate) use zip::{is_zip, members};
