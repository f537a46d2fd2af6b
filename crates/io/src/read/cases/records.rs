//! What the reader asks of a file of cases, whatever its format.

use super::batch::Batch;
use super::context::Context;
use crate::read::bytes::{PendingSlab, Slab, Slabs};
use crate::read::text::vector::VectorParser;

/// The records that have been cut from one slab, and can be parsed on any thread.
pub(super) trait Records: Send {
    /// Adds the next entries to the batch, until that is full. `false` if there are no more.
    fn add_entries(
        &mut self,
        slab: &Slab,
        context: &Context,
        parser: &mut VectorParser,
        batch: &mut Batch,
    ) -> bool;
}

pub(super) type AnyRecords = Box<dyn Records>;

/// A file that is handed out in slabs.
pub(super) trait Supply: Send {
    /// The next slab, which may take the memory of `buffer`. `None` once the file has ended.
    fn next_slab(&mut self, buffer: &mut Vec<u8>) -> Option<PendingSlab<AnyRecords>>;
}

impl Supply for Slabs<AnyRecords> {
    fn next_slab(&mut self, buffer: &mut Vec<u8>) -> Option<PendingSlab<AnyRecords>> {
        self.next(buffer)
    }
}

impl Supply for std::vec::IntoIter<PendingSlab<AnyRecords>> {
    fn next_slab(&mut self, _: &mut Vec<u8>) -> Option<PendingSlab<AnyRecords>> {
        self.next()
    }
}
