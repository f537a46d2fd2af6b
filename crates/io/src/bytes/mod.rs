//! From the bytes of one file to slabs of whole records.
//!
//! `opened` reads a file's start, from which its format and its encoding are told. `blocks` deals
//! the rest out to the threads, and `slabs` has a [`RecordFormat`] cut those where its records end.

mod blocks;
mod opened;
mod slabs;

pub(crate) use blocks::Blocks;
pub(crate) use opened::Opened;
pub(crate) use slabs::{PendingSlab, RecordFormat, Slab, SlabEnd, Slabs};
