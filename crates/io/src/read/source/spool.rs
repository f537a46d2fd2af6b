//! Room for what has to be unpacked before it is read.
//!
//! It is one temporary file that has no name, so nothing is left behind and no name in an archive
//! can reach the disk.

use std::io::{self, Read};
use std::sync::Arc;

use super::extent::Extent;
use super::store::Store;
use crate::read::limits::MIB;

#[derive(Default)]
pub(crate) struct Spool {
    store: Arc<Store>,
    length: u64,
    /// What is on its way in. The store is not locked while this is being filled.
    buffer: Vec<u8>,
}

impl Spool {
    /// Stores all of `source`, which may itself be reading from this spool.
    pub(super) fn store(&mut self, mut source: impl Read) -> io::Result<Extent> {
        let start = self.length;
        loop {
            self.buffer.clear();
            let length = source.by_ref().take(MIB as u64).read_to_end(&mut self.buffer)?;
            self.store.append(&self.buffer).map_err(|error| {
                io::Error::new(error.kind(), format!("the temporary folder is no use: {error}"))
            })?;
            self.length += length as u64;
            if length < MIB {
                return Ok(Extent::new(Arc::clone(&self.store), start, self.length - start));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_read_the_same_from_memory_and_from_the_disk() {
        let sizes = [0, 5, MIB, 3 * MIB - 6, 2, 9 * MIB + 1, 7];
        let files = sizes.map(|size| (0..size).map(|at| (at % 251) as u8).collect::<Vec<u8>>());
        let mut spool = Spool::default();
        let stored = files.each_ref().map(|file| spool.store(&file[..]).unwrap());
        for (file, extent) in files.iter().zip(stored) {
            let mut copy = Vec::new();
            spool.store(extent).unwrap().read_to_end(&mut copy).unwrap();
            assert!(copy == *file, "the file of {} bytes differs", file.len());
        }
    }
}
