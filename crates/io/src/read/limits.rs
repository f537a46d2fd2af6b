//! How much input is held in memory at once. `docs/input.md` states the same figures.

use ladderpipe_core::Case;

use crate::fault::{Fault, FaultKind};

pub(crate) const MIB: usize = 1 << 20;

/// A row of a table. The largest case, 1,000 × 1,000, takes 2 MiB.
pub(crate) const ROW_BYTES: usize = 16 * MIB;
/// A text file is read whole, since its answers may stand at its end.
pub(crate) const TEXT_BYTES: usize = 128 * MIB;
/// A zip member is unpacked whole.
pub(crate) const MEMBER_BYTES: usize = 64 * MIB;
pub(crate) const CASES_IN_TEXT: usize = 1_000_000;
pub(crate) const FAULTS_IN_TEXT: usize = 10_000;
/// The memory that the cases of one text may take.
pub(crate) const HEAP_IN_TEXT: usize = 128 * MIB;
/// The work that a thread takes at a time. It stays in the second-level cache until it is parsed.
pub(crate) const CHUNK_BYTES: usize = 256 << 10;
/// The start of a file, from which its header and kind are told.
pub(crate) const HEAD_BYTES: usize = 64 << 10;

/// The memory that a case may take out of all proportion to its text: `2 0 10000` asks for 80 kB.
pub(crate) fn heap_bytes(case: &Case) -> usize {
    match case {
        Case::Ladder(ladder) if ladder.rows() > 32 || ladder.lines() > 16 => 8 * ladder.rows(),
        _ => 0,
    }
}

pub(crate) fn too_large(what: &str, limit: usize) -> Fault {
    let cause = format!("past the size limit: {what} may take {} MiB", limit / MIB);
    Fault::new(FaultKind::TooLarge, cause)
}
