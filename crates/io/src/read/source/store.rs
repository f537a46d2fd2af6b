//! Bytes that any number of threads read by position. They may be added to, but never change.

use std::fs::File;
use std::io;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Release};
use std::sync::{OnceLock, PoisonError, RwLock};

use super::positioned;
use crate::read::limits::MIB;

/// Up to this much stays in memory.
const BYTES_IN_MEMORY: usize = 4 * MIB;

/// The earlier bytes are in a file, and the latest in memory.
#[derive(Default)]
pub(crate) struct Store {
    file: OnceLock<File>,
    /// It changes only while `latest` is locked for writing.
    bytes_in_file: AtomicU64,
    latest: RwLock<Vec<u8>>,
}

impl Store {
    /// A file of so many bytes, which is not to be added to.
    pub(crate) fn of_file(file: File, length: u64) -> Self {
        Self { file: file.into(), bytes_in_file: length.into(), latest: RwLock::default() }
    }

    /// It fails, and adds nothing, if a temporary file is needed and cannot be written.
    pub(crate) fn append(&self, bytes: &[u8]) -> io::Result<()> {
        let mut latest = self.latest.write().unwrap_or_else(PoisonError::into_inner);
        if latest.len() + bytes.len() > BYTES_IN_MEMORY {
            self.append_to_file(&latest)?;
            latest.clear();
        }
        latest.extend_from_slice(bytes);
        Ok(())
    }

    fn append_to_file(&self, bytes: &[u8]) -> io::Result<()> {
        let file = match self.file.get() {
            Some(file) => file,
            None => {
                let file = tempfile::tempfile()?;
                self.file.get_or_init(|| file)
            }
        };
        positioned::write_all(file, bytes, self.bytes_in_file.load(Acquire))?;
        self.bytes_in_file.fetch_add(bytes.len() as u64, Release);
        Ok(())
    }

    /// Reads some of the bytes from `position` on, and returns how many. It is 0 past the end.
    pub(crate) fn read(&self, buffer: &mut [u8], position: u64) -> io::Result<usize> {
        if position >= self.bytes_in_file.load(Acquire) {
            let latest = self.latest.read().unwrap_or_else(PoisonError::into_inner);
            // The bytes may have moved to the file before the lock was taken.
            if let Some(start) = position.checked_sub(self.bytes_in_file.load(Acquire)) {
                let bytes = &latest[start.min(latest.len() as u64) as usize..];
                let length = bytes.len().min(buffer.len());
                buffer[..length].copy_from_slice(&bytes[..length]);
                return Ok(length);
            }
        }
        let Some(file) = self.file.get() else { return Ok(0) };
        let left = self.bytes_in_file.load(Acquire) - position;
        let length = left.min(buffer.len() as u64) as usize;
        positioned::read(file, &mut buffer[..length], position)
    }
}
