//! How much input is held in memory at once. `docs/input.md` states the same figures.

use ladderpipe_core::Case;
use ladderpipe_messages::Message;

use crate::fault::{Fault, FaultKind};

pub(crate) const MIB: usize = 1 << 20;

/// A row of a table. The largest case, 1,000 × 1,000, takes 2 MiB.
pub(crate) const ROW_BYTES: usize = 16 * MIB;
/// A JSON document is read whole. JSON Lines are not, and may be of any size.
pub(crate) const JSON_BYTES: usize = 128 * MIB;

/// An archive, with the archives inside it, may unpack to this much whatever its own size.
pub(crate) const UNPACKED_BYTES_ALWAYS: u64 = 1 << 30;
/// Past that it may unpack to this many times its size. Cases pack by a factor of 5 to 20.
pub(crate) const MOST_PACKING: u64 = 200;
/// It may never unpack to more than this.
pub(crate) const UNPACKED_BYTES_AT_MOST: u64 = 16 << 30;
/// Its entries, and the files that links to its folders repeat.
pub(crate) const FILES_IN_ARCHIVE: usize = 500_000;
/// The paths of those, since all are kept in memory.
pub(crate) const PATH_BYTES_IN_ARCHIVE: usize = 64 * MIB;
pub(crate) const ARCHIVES_IN_ARCHIVE: usize = 10_000;
pub(crate) const ARCHIVE_DEPTH: usize = 8;

/// A workbook has limits of the same kind, but lower ones, since much of it is held in memory.
pub(crate) const WORKBOOK_BYTES_ALWAYS: u64 = 64 << 20;
pub(crate) const WORKBOOK_BYTES_AT_MOST: u64 = 1 << 30;
/// The text of the cells that are read from it.
pub(crate) const WORKBOOK_TEXT_BYTES: usize = 256 * MIB;

/// The work that a thread takes at a time. It stays in the second-level cache until it is parsed.
pub(crate) const CHUNK_BYTES: usize = 256 << 10;
/// The start of a file, from which its header and kind are told.
pub(crate) const HEAD_BYTES: usize = 64 << 10;

/// What is held of a text after so many cases: four cases and the lines around them, or a file of
/// answers. The answers to all those cases may stand there.
pub(crate) fn room_in_text(cases: usize) -> usize {
    ROW_BYTES.saturating_add(cases.saturating_mul(32))
}

/// The memory that a case may take out of all proportion to its text: `2 0 10000` asks for 80 kB.
pub(crate) fn heap_bytes(case: &Case) -> usize {
    match case {
        Case::Ladder(ladder) if ladder.rows() > 32 || ladder.lines() > 16 => 8 * ladder.rows(),
        _ => 0,
    }
}

pub(crate) fn past_the_limit(rule: Message) -> Fault {
    Fault::new(FaultKind::TooLarge, Message::new("size-limit").saying("rule", rule))
}

pub(crate) fn packed_too_tightly() -> Fault {
    let rule = Message::new("size-of-unpacked")
        .with("always", UNPACKED_BYTES_ALWAYS >> 30)
        .with("times", MOST_PACKING)
        .with("most", UNPACKED_BYTES_AT_MOST >> 30);
    past_the_limit(rule).hint(Message::new("size-of-unpacked.hint"))
}

/// The `rule` is given the limit as `$mib`.
pub(crate) fn too_large(rule: Message, limit: usize) -> Fault {
    past_the_limit(rule.with("mib", limit / MIB))
}
