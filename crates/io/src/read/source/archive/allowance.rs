//! What an archive, with all the archives inside it, may still take.

use crate::fault::Fault;
use crate::read::limits::{
    ARCHIVES_IN_ARCHIVE, FILES_IN_ARCHIVE, MOST_PACKING, PATH_BYTES_IN_ARCHIVE,
    UNPACKED_BYTES_ALWAYS, UNPACKED_BYTES_AT_MOST, packed_too_tightly, past_the_limit, too_large,
};
use crate::wording::grouped;

pub(super) struct Allowance {
    bytes: u64,
    files: usize,
    path_bytes: usize,
    archives: usize,
}

impl Allowance {
    /// For an archive of so many bytes.
    pub(super) fn new(packed_bytes: u64) -> Self {
        let in_proportion = packed_bytes.saturating_mul(MOST_PACKING);
        Self {
            bytes: in_proportion.clamp(UNPACKED_BYTES_ALWAYS, UNPACKED_BYTES_AT_MOST),
            files: FILES_IN_ARCHIVE,
            path_bytes: PATH_BYTES_IN_ARCHIVE,
            archives: ARCHIVES_IN_ARCHIVE,
        }
    }

    pub(super) fn bytes_left(&self) -> u64 {
        self.bytes
    }

    /// If there are not so many left, it takes none.
    pub(super) fn take_bytes(&mut self, bytes: u64) -> Result<(), Fault> {
        self.bytes = self.bytes.checked_sub(bytes).ok_or_else(packed_too_tightly)?;
        Ok(())
    }

    /// Takes room for one file with a path of so many bytes.
    pub(super) fn take_file(&mut self, path_bytes: usize) -> Result<(), Fault> {
        self.files =
            self.files.checked_sub(1).ok_or_else(|| too_many(FILES_IN_ARCHIVE, "files"))?;
        let refusal = || too_large("the names in an archive", PATH_BYTES_IN_ARCHIVE);
        self.path_bytes = self.path_bytes.checked_sub(path_bytes).ok_or_else(refusal)?;
        Ok(())
    }

    pub(super) fn take_archive(&mut self) -> Result<(), Fault> {
        let refusal = || too_many(ARCHIVES_IN_ARCHIVE, "other archives");
        self.archives = self.archives.checked_sub(1).ok_or_else(refusal)?;
        Ok(())
    }
}

fn too_many(most: usize, things: &str) -> Fault {
    past_the_limit(format_args!("an archive may hold {} {things}", grouped(most as u64)))
}
