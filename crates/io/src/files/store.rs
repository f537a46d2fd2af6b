//! Bytes that any number of threads read by position: a file on the disk, or what has been unpacked.
//!
//! What is unpacked goes to one temporary file that has no name, so nothing is left behind and no
//! name in an archive can reach the disk.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::{Arc, PoisonError, RwLock};

use ladderpipe_messages::Message;

use crate::limits::MIB;

/// Up to this much stays in memory.
const BYTES_IN_MEMORY: usize = 4 * MIB;

/// Bytes that may be added to, but never change.
#[derive(Default)]
pub(super) struct Store(RwLock<StoredBytes>);

/// The earlier bytes are in a file, and the latest in memory.
#[derive(Default)]
struct StoredBytes {
    file: Option<File>,
    bytes_in_file: u64,
    latest: Vec<u8>,
}

/// One file among the bytes of a store. Each clone reads at a position of its own.
#[derive(Clone)]
pub(crate) struct Extent {
    store: Arc<Store>,
    start: u64,
    length: u64,
    position: u64,
}

impl Store {
    /// Adds all of `stream`, which may itself be reading from this store. Only one thread may add
    /// at a time.
    pub(super) fn add(self: &Arc<Self>, mut stream: impl Read) -> io::Result<Extent> {
        let start = self.length();
        let mut piece = Vec::with_capacity(1024);
        loop {
            piece.clear();
            stream.by_ref().take(MIB as u64).read_to_end(&mut piece)?;
            self.append(&piece).map_err(|error| {
                let cause = Message::new("archive-no-temporary-folder")
                    .saying("why", Message::of_io(&error));
                io::Error::new(error.kind(), cause)
            })?;
            if piece.len() < MIB {
                return Ok(Extent::new(Arc::clone(self), start, self.length() - start));
            }
        }
    }

    /// It fails, and adds nothing, if a temporary file is needed and cannot be written.
    fn append(&self, bytes: &[u8]) -> io::Result<()> {
        let mut stored = self.0.write().unwrap_or_else(PoisonError::into_inner);
        let StoredBytes { file, bytes_in_file, latest } = &mut *stored;
        if latest.len() + bytes.len() > BYTES_IN_MEMORY {
            let file = match file {
                Some(file) => file,
                None => file.insert(tempfile::tempfile()?),
            };
            // On Windows a read by position moves the file's own position.
            file.seek(SeekFrom::Start(*bytes_in_file))?;
            file.write_all(latest)?;
            *bytes_in_file += latest.len() as u64;
            latest.clear();
        }
        latest.extend_from_slice(bytes);
        Ok(())
    }

    fn length(&self) -> u64 {
        let stored = self.0.read().unwrap_or_else(PoisonError::into_inner);
        stored.bytes_in_file + stored.latest.len() as u64
    }

    /// Reads some of the bytes from `position` on, and returns how many. It is 0 past the end.
    fn read(&self, buffer: &mut [u8], position: u64) -> io::Result<usize> {
        let stored = self.0.read().unwrap_or_else(PoisonError::into_inner);
        if let Some(file) = &stored.file
            && position < stored.bytes_in_file
        {
            let length = (stored.bytes_in_file - position).min(buffer.len() as u64);
            return read_at(file, &mut buffer[..length as usize], position);
        }
        let start = (position - stored.bytes_in_file) as usize;
        stored.latest.get(start..).unwrap_or_default().read(buffer)
    }
}

#[cfg(unix)]
fn read_at(file: &File, buffer: &mut [u8], position: u64) -> io::Result<usize> {
    std::os::unix::fs::FileExt::read_at(file, buffer, position)
}

#[cfg(windows)]
fn read_at(file: &File, buffer: &mut [u8], position: u64) -> io::Result<usize> {
    std::os::windows::fs::FileExt::seek_read(file, buffer, position)
}

impl Extent {
    fn new(store: Arc<Store>, start: u64, length: u64) -> Self {
        Self { store, start, length, position: 0 }
    }

    /// All of a file on the disk.
    pub(super) fn of_file(file: File) -> io::Result<Self> {
        let length = file.metadata()?.len();
        let bytes = StoredBytes { file: Some(file), bytes_in_file: length, latest: Vec::new() };
        Ok(Self::new(Arc::new(Store(bytes.into())), 0, length))
    }

    /// All of a stream, in a store of its own.
    pub(super) fn of_stream(stream: impl Read) -> io::Result<Self> {
        Arc::<Store>::default().add(stream)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_read_the_same_from_memory_and_from_the_disk() {
        let sizes = [0, 5, MIB, 3 * MIB - 6, 2, 9 * MIB + 1, 7];
        let files = sizes.map(|size| (0..size).map(|at| (at % 251) as u8).collect::<Vec<u8>>());
        let store = Arc::<Store>::default();
        let stored = files.each_ref().map(|file| store.add(&file[..]).unwrap());
        for (file, extent) in files.iter().zip(stored) {
            let mut copy = Vec::new();
            store.add(extent).unwrap().read_to_end(&mut copy).unwrap();
            assert!(copy == *file, "the file of {} bytes differs", file.len());
        }
    }
}
