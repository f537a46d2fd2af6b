//! Reading ahead in an archive, so that small files that lie together take one call to the system.

use std::sync::Arc;

use super::extent::Extent;
use super::store::Store;

/// How much is read at once while files are asked for in about the order in which they lie.
const READ_AHEAD_BYTES: usize = 16 << 10;

/// The piece of a store that one thread has read last.
#[derive(Default)]
pub(super) struct Window {
    store: Option<Arc<Store>>,
    /// The place in the store of the buffer's first byte.
    start: u64,
    filled: usize,
    buffer: Vec<u8>,
}

impl Window {
    /// The `length` bytes of `file` from `offset` on, or as many as it has. `None` if it has none
    /// there, or they cannot be read.
    pub(super) fn read(&mut self, file: &Extent, offset: u64, length: usize) -> Option<&[u8]> {
        let length = file.length.checked_sub(offset)?.min(length as u64) as usize;
        let start = file.start + offset;
        let is_same_store = self.store.as_ref().is_some_and(|own| Arc::ptr_eq(own, &file.store));
        let ahead = start.checked_sub(self.start).filter(|_| is_same_store);
        let is_held = ahead.is_some_and(|ahead| ahead + length as u64 <= self.filled as u64);
        if !is_held {
            let reach = (self.filled + READ_AHEAD_BYTES) as u64;
            let is_near = ahead.is_some_and(|ahead| ahead <= reach);
            let wanted = if is_near { length.max(READ_AHEAD_BYTES) } else { length };
            if !is_same_store {
                self.store = Some(Arc::clone(&file.store));
            }
            self.fill(&file.store, start, length, wanted);
        }
        let from = (start - self.start) as usize;
        self.buffer[..self.filled].get(from..from + length)
    }

    /// Reads until it has the `needed` bytes or fails, and takes up to `wanted` on the way.
    fn fill(&mut self, store: &Store, start: u64, needed: usize, wanted: usize) {
        if self.buffer.len() < wanted {
            self.buffer.resize(wanted, 0);
        }
        self.start = start;
        self.filled = 0;
        while self.filled < needed {
            match store.read(&mut self.buffer[self.filled..wanted], start + self.filled as u64) {
                Ok(0) | Err(_) => return,
                Ok(length) => self.filled += length,
            }
        }
    }
}
