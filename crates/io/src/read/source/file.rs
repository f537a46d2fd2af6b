//! One file of a source, wherever its bytes are.

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use zip::ZipArchive;

use super::gzip;
use super::magic::{Container, MAGIC_BYTES};
use super::opened::{Opened, Stream};
use super::path::without_ending;
use super::spool::{Spool, Spooled};
use crate::fault::Fault;
use crate::lock::lock;
use crate::read::limits::HEAD_BYTES;

/// Deflate packs by at most this factor.
const MOST_DEFLATION: u64 = 1032;

/// Bytes that can be read in any order, as a zip or a workbook needs.
pub(crate) trait Seekable: Read + Seek + Send {}

impl<T: Read + Seek + Send> Seekable for T {}

pub(super) type SharedZip = Arc<Mutex<ZipArchive<BufReader<Box<dyn Seekable>>>>>;

/// Where some bytes are.
#[derive(Clone)]
pub(crate) enum Place {
    Disk(PathBuf),
    ZipMember {
        zip: SharedZip,
        index: usize,
    },
    Spooled(Box<Spooled>),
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
    /// The bytes in that place. A pipe or a device has no size, and can be read only once.
    pub(crate) size: Option<u64>,
    /// Whether a `.gz` has been taken off its name. It is unpacked by its content in any case.
    pub(crate) is_gzipped: bool,
}

pub(crate) fn is_standard_input(source: &Path) -> bool {
    source.as_os_str() == "-"
}

impl SourceFile {
    pub(crate) fn new(path: String, place: Place, size: Option<u64>) -> Self {
        Self { path, place, size, is_gzipped: false }
    }

    /// The file that a user has named as `source`, to be called `path`.
    pub(crate) fn named(source: &Path, path: String) -> Self {
        if is_standard_input(source) {
            return Self::new(path, Place::StandardInput, None);
        }
        let size = source.metadata().ok().filter(|about| about.is_file()).map(|about| about.len());
        Self::new(path, Place::Disk(source.into()), size)
    }

    pub(crate) fn in_memory(path: &str, bytes: Arc<[u8]>) -> Self {
        let size = bytes.len() as u64;
        Self::new(path.into(), Place::Memory(bytes), Some(size))
    }

    pub(crate) fn spooled(path: String, bytes: Spooled) -> Self {
        let size = bytes.length();
        Self::new(path, Place::Spooled(Box::new(bytes)), Some(size))
    }

    pub(crate) fn broken(path: String, fault: Fault) -> Self {
        Self::new(path, Place::Broken(fault), Some(0))
    }

    /// The same file under the name that `gunzip` would give it.
    pub(crate) fn under_unpacked_name(mut self) -> Self {
        if let Some(unpacked) = without_ending(&self.path, ".gz") {
            self.path.truncate(unpacked.len());
            self.is_gzipped = true;
        }
        self
    }

    pub(crate) fn on_disk(&self) -> Option<&Path> {
        match &self.place {
            Place::Disk(path) => Some(path),
            _ => None,
        }
    }

    /// Whether it might hold more than so many bytes, once it is unpacked.
    pub(crate) fn may_exceed(&self, bytes: u64) -> bool {
        let factor = if self.is_gzipped { MOST_DEFLATION } else { 1 };
        self.size.is_some_and(|size| size.saturating_mul(factor) > bytes)
    }

    /// All of it, as text.
    pub(crate) fn open(&self) -> Result<Opened, Fault> {
        Opened::new(self.stream()?)
    }

    /// Just the start of that text, without unpacking the rest.
    pub(crate) fn head(&self) -> Result<Vec<u8>, Fault> {
        Ok(Opened::new(self.unpacked(2 * HEAD_BYTES as u64, HEAD_BYTES as u64)?)?.head)
    }

    /// What it is inside any gzip, unless that is text or it cannot be read twice.
    pub(crate) fn container(&self) -> Option<Container> {
        self.size?;
        let mut start = Vec::new();
        self.unpacked(HEAD_BYTES as u64, MAGIC_BYTES).ok()?.read_to_end(&mut start).ok()?;
        Container::of(&start)
    }

    /// All its bytes, through any gzip.
    pub(crate) fn stream(&self) -> Result<Stream, Fault> {
        gzip::unpacked(self.stored_bytes(u64::MAX)?).map_err(Fault::unreadable)
    }

    /// The same, to be read in any order. All but a plain file is unpacked for that.
    pub(crate) fn seekable(&self) -> Result<Box<dyn Seekable>, Fault> {
        if let Some(path) = self.on_disk()
            && !self.starts_as_gzip()?
        {
            return Ok(Box::new(File::open(path).map_err(Fault::unreadable)?));
        }
        Ok(Box::new(Spool::default().store(self.stream()?).map_err(Fault::unreadable)?))
    }

    pub(super) fn starts_as_gzip(&self) -> Result<bool, Fault> {
        let mut start = Vec::new();
        self.stored_bytes(2)?.take(2).read_to_end(&mut start).map_err(Fault::unreadable)?;
        Ok(Container::of(&start) == Some(Container::Gzip))
    }

    /// The first `wanted` bytes, of which the first `most_stored` in its place must be enough.
    fn unpacked(&self, most_stored: u64, wanted: u64) -> Result<Stream, Fault> {
        let stream = gzip::unpacked(self.stored_bytes(most_stored)?).map_err(Fault::unreadable)?;
        Ok(Box::new(stream.take(wanted)))
    }

    /// The bytes in its place: all of them, or at least `enough`.
    fn stored_bytes(&self, enough: u64) -> Result<Stream, Fault> {
        Ok(match &self.place {
            Place::Disk(path) => Box::new(File::open(path).map_err(Fault::unreadable)?),
            Place::ZipMember { zip, index } => {
                unpack_member(zip, *index, enough).map_err(Fault::unreadable)?
            }
            Place::Spooled(bytes) => bytes.clone(),
            Place::Memory(bytes) => Box::new(Cursor::new(Arc::clone(bytes))),
            Place::StandardInput => Box::new(io::stdin()),
            Place::DeadLink(fault) | Place::Broken(fault) => return Err(fault.clone()),
        })
    }
}

/// A member is unpacked at once, so that other threads need not wait while it is parsed.
fn unpack_member(zip: &SharedZip, index: usize, enough: u64) -> io::Result<Stream> {
    let mut zip = lock(zip);
    let member = zip.by_index(index)?;
    // The limits were checked on the size in the zip's index, which may be a lie.
    let announced = member.size();
    let bytes = Spool::default().store(member.take(enough.min(announced.saturating_add(1))))?;
    if bytes.length() > announced {
        let cause = "the zip is damaged: this member is larger than its index says";
        return Err(io::Error::new(io::ErrorKind::InvalidData, cause));
    }
    Ok(Box::new(bytes))
}
