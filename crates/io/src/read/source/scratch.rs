//! What a thread keeps from one small file to the next.

/// Nothing is kept.
#[derive(Default)]
pub(crate) struct ReadScratch {}
