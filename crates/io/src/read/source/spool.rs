//! Room for what has to be unpacked before it is read.
//!
//! It is one temporary file that has no name, so nothing is left behind and no name in an archive
//! can reach the disk.

use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::{Arc, Mutex};

use tempfile::SpooledTempFile;

use crate::lock::lock;
use crate::read::limits::MIB;

/// Up to this much stays in memory.
const BYTES_IN_MEMORY: usize = 4 * MIB;

pub(crate) struct Spool {
    file: Arc<Mutex<SpooledTempFile>>,
    length: u64,
    /// What is on its way in. The file is not locked while this is being filled.
    buffer: Vec<u8>,
}

impl Default for Spool {
    fn default() -> Self {
        let file = Arc::new(Mutex::new(SpooledTempFile::new(BYTES_IN_MEMORY)));
        Self { file, length: 0, buffer: Vec::new() }
    }
}

impl Spool {
    /// Stores all of `source`, which may itself be reading from this spool.
    pub(super) fn store(&mut self, mut source: impl Read) -> io::Result<Spooled> {
        let start = self.length;
        loop {
            self.buffer.clear();
            if source.by_ref().take(MIB as u64).read_to_end(&mut self.buffer)? == 0 {
                break;
            }
            let mut file = lock(&self.file);
            file.seek(SeekFrom::Start(self.length))?;
            file.write_all(&self.buffer).map_err(|error| {
                io::Error::new(error.kind(), format!("the temporary folder is no use: {error}"))
            })?;
            self.length += self.buffer.len() as u64;
        }
        Ok(Spooled {
            file: Arc::clone(&self.file),
            start,
            length: self.length - start,
            position: 0,
        })
    }
}

/// One stored file. Each clone reads at a position of its own.
#[derive(Clone)]
pub(crate) struct Spooled {
    file: Arc<Mutex<SpooledTempFile>>,
    start: u64,
    length: u64,
    position: u64,
}

impl Spooled {
    pub(super) fn length(&self) -> u64 {
        self.length
    }
}

impl Read for Spooled {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left = self.length.saturating_sub(self.position);
        if left == 0 {
            return Ok(0);
        }
        let mut file = lock(&self.file);
        file.seek(SeekFrom::Start(self.start + self.position))?;
        let length = Read::take(&mut *file, left).read(buffer)?;
        self.position += length as u64;
        Ok(length)
    }
}

impl Seek for Spooled {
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
