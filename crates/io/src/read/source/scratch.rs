//! What a thread keeps from one small file to the next.

use std::path::PathBuf;

/// The buffers of `SourceFile::read_if_small`. Keep one for each thread.
#[derive(Default)]
pub(crate) struct ReadScratch {
    pub(super) path: PathBuf,
}
