//! One file of a source, wherever its bytes are.

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use zip::ZipArchive;

use super::opened::{Opened, Stream};
use crate::fault::Fault;
use crate::lock::lock;
use crate::read::limits::{HEAD_BYTES, MEMBER_BYTES, too_large};

pub(super) type SharedZip = Arc<Mutex<ZipArchive<BufReader<File>>>>;

/// Where some bytes are.
#[derive(Clone)]
pub(crate) enum Place {
    Disk(PathBuf),
    ZipMember {
        zip: SharedZip,
        index: usize,
    },
    Memory(Arc<[u8]>),
    StandardInput,
    /// A link that leads nowhere.
    DeadLink(Fault),
    /// Nowhere that can be read.
    Broken(Fault),
}

/// A file that a source holds, or is.
#[derive(Clone)]
pub(crate) struct SourceFile {
    /// Below the source, with `/` between folders.
    pub(crate) path: String,
    pub(crate) place: Place,
    /// In bytes, where that is known.
    pub(crate) size: Option<u64>,
}

pub(crate) fn is_standard_input(source: &Path) -> bool {
    source.as_os_str() == "-"
}

impl SourceFile {
    /// The file that a user has named as `source`, to be called `path`.
    pub(crate) fn named(source: &Path, path: String) -> Self {
        if is_standard_input(source) {
            return Self { path, place: Place::StandardInput, size: None };
        }
        let size = source.metadata().ok().filter(|about| about.is_file()).map(|about| about.len());
        Self { path, place: Place::Disk(source.into()), size }
    }

    pub(crate) fn in_memory(path: &str, bytes: Arc<[u8]>) -> Self {
        Self { path: path.into(), size: Some(bytes.len() as u64), place: Place::Memory(bytes) }
    }

    pub(crate) fn on_disk(&self) -> Option<&Path> {
        match &self.place {
            Place::Disk(path) => Some(path),
            _ => None,
        }
    }

    pub(crate) fn open(&self) -> Result<Opened, Fault> {
        if matches!(self.place, Place::ZipMember { .. }) && self.size > Some(MEMBER_BYTES as u64) {
            return Err(too_large("a zip member", MEMBER_BYTES).hint("unpack the zip"));
        }
        Opened::new(self.stream(MEMBER_BYTES + 1)?)
    }

    /// Just the start, without unpacking the rest.
    pub(crate) fn head(&self) -> Result<Vec<u8>, Fault> {
        Ok(Opened::new(self.stream(HEAD_BYTES)?)?.head)
    }

    fn stream(&self, most_unpacked: usize) -> Result<Stream, Fault> {
        Ok(match &self.place {
            Place::Disk(path) => Box::new(File::open(path).map_err(Fault::unreadable)?),
            Place::ZipMember { zip, index } => {
                Box::new(Cursor::new(unpack(zip, *index, most_unpacked)?))
            }
            Place::Memory(bytes) => Box::new(Cursor::new(Arc::clone(bytes))),
            Place::StandardInput => Box::new(io::stdin()),
            Place::DeadLink(fault) | Place::Broken(fault) => return Err(fault.clone()),
        })
    }
}

fn unpack(zip: &SharedZip, index: usize, most_bytes: usize) -> Result<Vec<u8>, Fault> {
    let mut zip = lock(zip);
    let member = zip.by_index(index).map_err(|error| Fault::unreadable(error.into()))?;
    let mut bytes = Vec::new();
    member.take(most_bytes as u64).read_to_end(&mut bytes).map_err(Fault::unreadable)?;
    // The size in the zip's index may be a lie.
    if bytes.len() > MEMBER_BYTES {
        return Err(too_large("a zip member", MEMBER_BYTES));
    }
    Ok(bytes)
}
