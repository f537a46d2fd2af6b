//! The bytes of a zip's members, which any number of threads unpack at once.

use std::io::{self, Read};
use std::sync::Arc;

use zip::ZipReadOptions;
use zip::read::ZipArchiveMetadata;

use super::store::Extent;

/// A zip whose index has been read. Any number of threads may unpack its members at once.
pub(crate) struct OpenZip {
    pub(super) bytes: Extent,
    pub(super) index: Arc<ZipArchiveMetadata>,
}

impl OpenZip {
    /// The first `most` bytes of the member at this place in the index.
    ///
    /// The library fails on a member that is larger than the index says, so the limits that were
    /// checked on the index hold.
    pub(super) fn unpack(&self, place: usize, most: u64) -> io::Result<Extent> {
        let mut zip = self.bytes.clone();
        let member = self.index.entry(place)?.with_reader(&mut zip, ZipReadOptions::new())?;
        Extent::of_stream(member.take(most))
    }
}
