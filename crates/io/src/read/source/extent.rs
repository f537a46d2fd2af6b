//! One file among the bytes of a store.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::sync::Arc;

use super::store::Store;

/// Each clone reads at a position of its own.
#[derive(Clone)]
pub(crate) struct Extent {
    pub(crate) store: Arc<Store>,
    pub(crate) start: u64,
    pub(crate) length: u64,
    position: u64,
}

impl Extent {
    pub(crate) fn new(store: Arc<Store>, start: u64, length: u64) -> Self {
        Self { store, start, length, position: 0 }
    }

    /// All of a file on the disk.
    pub(crate) fn of_file(file: File) -> io::Result<Self> {
        let length = file.metadata()?.len();
        Ok(Self::new(Arc::new(Store::of_file(file, length)), 0, length))
    }

    pub(crate) fn length(&self) -> u64 {
        self.length
    }

    /// A reader of the same bytes that starts so far into them.
    pub(crate) fn starting_at(&self, position: u64) -> Self {
        Self { position, ..self.clone() }
    }
}

impl Read for Extent {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left = self.length.saturating_sub(self.position);
        if left == 0 {
            return Ok(0);
        }
        let wanted = left.min(buffer.len() as u64) as usize;
        let length = self.store.read(&mut buffer[..wanted], self.start + self.position)?;
        self.position += length as u64;
        Ok(length)
    }
}

impl Seek for Extent {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::End(offset) => self.length.checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}
