//! From a text file of cases, and the file of its answers, to entries.
//!
//! A small file is one part, read whole. A large one is read in slabs, and twice if its answers are
//! wanted: they may stand at its end, so a first pass notes them, at eight bytes for each case.

mod cutter;
mod entries;
mod large;
mod pieces;
mod small;

pub(crate) use large::slabs;
pub(crate) use small::{SMALL_TEXT_BYTES, SmallText};
