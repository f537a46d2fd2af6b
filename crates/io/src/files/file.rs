//! One file, wherever its bytes are, and reading it through any gzip.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use compact_str::CompactString;
use flate2::read::MultiGzDecoder;
use ladderpipe_messages::Message;

use super::archive_formats::OpenZip;
use super::path::without_ending;
use super::store::Extent;
use crate::fault::Fault;
use crate::limits::{HEAD_BYTES, MOST_PACKING, UNPACKED_BYTES_ALWAYS, packed_too_tightly};

/// Deflate packs by at most this factor.
const MOST_DEFLATION: u64 = 1032;
const SMALL_FILE_BYTES: u64 = 4096;

pub(crate) type Stream = Box<dyn Read + Send>;

/// Where some bytes are.
#[derive(Clone)]
pub(crate) enum Place {
    Disk(PathBuf),
    ZipMember {
        zip: Arc<OpenZip>,
        index: usize,
    },
    InStore(Box<Extent>),
    Memory(Arc<[u8]>),
    StandardInput,
    /// A link that leads nowhere.
    DeadLink(Fault),
    /// Nowhere that can be read.
    Broken(Fault),
}

/// A file that a source holds or is, or something in its place that cannot be read or unpacked.
#[derive(Clone)]
pub struct SourceFile {
    /// Below the source, with `/` between folders.
    pub(crate) path: CompactString,
    pub(crate) place: Place,
    /// The bytes in that place. A pipe or a device has no size, and can be read only once.
    pub(crate) size: Option<u64>,
    /// Whether a `.gz` has been taken off its name. It is unpacked by its content in any case.
    pub(crate) is_gzipped: bool,
}

pub(crate) fn is_standard_input(source: &Path) -> bool {
    source.as_os_str() == "-"
}

/// `None` unless the path leads to a plain file.
pub(crate) fn file_size(path: &Path) -> Option<u64> {
    path.metadata().ok().filter(|about| about.is_file()).map(|about| about.len())
}

impl SourceFile {
    pub(crate) fn new(path: impl Into<CompactString>, place: Place, size: Option<u64>) -> Self {
        Self { path: path.into(), place, size, is_gzipped: false }
    }

    /// The file that a user has named as `source`, to be called `path`.
    pub(crate) fn named(source: &Path, path: String) -> Self {
        if is_standard_input(source) {
            return Self::new(path, Place::StandardInput, None);
        }
        Self::new(path, Place::Disk(source.into()), file_size(source))
    }

    /// A file that stands by itself, and whose name does not matter.
    pub fn lone(path: &Path) -> Self {
        Self::named(path, String::new())
    }

    pub(crate) fn in_memory(path: &str, bytes: Arc<[u8]>) -> Self {
        let size = bytes.len() as u64;
        Self::new(path, Place::Memory(bytes), Some(size))
    }

    pub(super) fn in_store(path: CompactString, bytes: Extent) -> Self {
        let size = bytes.length();
        Self::new(path, Place::InStore(Box::new(bytes)), Some(size))
    }

    pub(crate) fn broken(path: CompactString, fault: Fault) -> Self {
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

    /// Below the root, with `/` between folders. It is `.` for a root that cannot be read.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// Its size in bytes, as far as that is known before it is read.
    pub fn size(&self) -> u64 {
        self.size.unwrap_or(0)
    }

    /// Why it cannot be read, if listing it has shown that already.
    pub fn fault(&self) -> Option<&Fault> {
        match &self.place {
            Place::Broken(fault) | Place::DeadLink(fault) => Some(fault),
            _ => None,
        }
    }

    /// Whether it is a link that leads nowhere.
    pub fn is_dead_link(&self) -> bool {
        matches!(self.place, Place::DeadLink(_))
    }

    /// `None` if it is in an archive, or has a [fault](Self::fault).
    pub fn on_disk(&self) -> Option<&Path> {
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

    /// What it is inside any gzip, unless that is text or it cannot be read twice.
    pub(crate) fn container(&self) -> Option<Container> {
        self.size?;
        let mut start = Vec::new();
        self.unpacked(HEAD_BYTES as u64, MAGIC_BYTES).ok()?.read_to_end(&mut start).ok()?;
        Container::of(&start)
    }

    /// All its bytes, through any gzip.
    pub(crate) fn stream(&self) -> Result<Stream, Fault> {
        through_gzip(self.stored_bytes(u64::MAX)?).map_err(Fault::unreadable)
    }

    /// The first `most` of those bytes. It fails if they cannot be read.
    pub fn read(&self, most: usize) -> Result<Vec<u8>, Fault> {
        let mut bytes = Vec::new();
        self.stream()?.take(most as u64).read_to_end(&mut bytes).map_err(Fault::unreadable)?;
        Ok(bytes)
    }

    /// Its bytes for any thread to read from any position, if there is nothing to unpack. `None`
    /// for a pipe, a member of a zip, bytes in memory, and whatever is packed with gzip.
    pub(crate) fn in_place(&self) -> Option<Extent> {
        // The files of `/proc` have a size of 0, whatever they hold.
        self.size.filter(|&size| size > 0)?;
        let bytes = match &self.place {
            Place::InStore(bytes) => Extent::clone(bytes),
            _ => File::open(self.on_disk()?).and_then(Extent::of_file).ok()?,
        };
        (self.starts_as_gzip() == Ok(false)).then_some(bytes)
    }

    /// All its bytes through any gzip, to be read in any order, as a workbook needs.
    pub(crate) fn seekable(&self) -> Result<Extent, Fault> {
        match self.in_place() {
            Some(bytes) => Ok(bytes),
            None => Extent::of_stream(self.stream()?).map_err(Fault::unreadable),
        }
    }

    /// The same file. What comes through a pipe is stored first, since it comes only once.
    pub(crate) fn readable_again(self) -> Result<Self, Fault> {
        if self.size.is_some() {
            return Ok(self);
        }
        Ok(Self::in_store(self.path.clone(), self.seekable()?))
    }

    fn starts_as_gzip(&self) -> Result<bool, Fault> {
        let mut start = Vec::new();
        self.stored_bytes(2)?.take(2).read_to_end(&mut start).map_err(Fault::unreadable)?;
        Ok(Container::of(&start) == Some(Container::Gzip))
    }

    /// The first `wanted` bytes, of which the first `most_stored` in its place must be enough.
    pub(crate) fn unpacked(&self, most_stored: u64, wanted: u64) -> Result<Stream, Fault> {
        let stream = through_gzip(self.stored_bytes(most_stored)?).map_err(Fault::unreadable)?;
        Ok(Box::new(stream.take(wanted)))
    }

    /// The bytes in its place: all of them, or at least `enough`.
    fn stored_bytes(&self, enough: u64) -> Result<Stream, Fault> {
        Ok(match &self.place {
            Place::Disk(path) => open_on_disk(path, self.size).map_err(Fault::unreadable)?,
            Place::ZipMember { zip, index } => {
                zip.unpack(*index, enough).map_err(Fault::unreadable)?
            }
            Place::InStore(bytes) => bytes.clone(),
            Place::Memory(bytes) => Box::new(Cursor::new(Arc::clone(bytes))),
            Place::StandardInput => Box::new(io::stdin()),
            Place::DeadLink(fault) | Place::Broken(fault) => return Err(fault.clone()),
        })
    }
}

/// So many of a file's first bytes tell which container it is, whatever its name.
const MAGIC_BYTES: u64 = 512;

/// A file that holds other files, or a document's parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Container {
    /// An archive, or a workbook.
    Zip,
    Tar,
    Gzip,
    /// An older Office document, or one with a password.
    Office,
    /// An archive of a kind that is not read.
    Other,
}

impl Container {
    pub(crate) fn of(start: &[u8]) -> Option<Self> {
        match start {
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Some(Self::Zip),
            [0x1F, 0x8B, ..] => Some(Self::Gzip),
            [0xD0, 0xCF, 0x11, 0xE0, ..] => Some(Self::Office),
            [b'7', b'z', 0xBC, 0xAF, ..]
            | [b'R', b'a', b'r', b'!', 0x1A, ..]
            | [0xFD, b'7', b'z', b'X', b'Z', ..]
            | [b'B', b'Z', b'h', _, b'1', b'A', b'Y', ..]
            | [0x28, 0xB5, 0x2F, 0xFD, ..] => Some(Self::Other),
            _ if start.get(257..262) == Some(b"ustar") && start.contains(&0) => Some(Self::Tar),
            _ => None,
        }
    }
}

/// A small file that has its listed `size` is read in one call to the system. A stream would take
/// another to learn that it has ended.
fn open_on_disk(path: &Path, size: Option<u64>) -> io::Result<Stream> {
    let mut file = File::open(path)?;
    let Some(size @ ..SMALL_FILE_BYTES) = size else { return Ok(Box::new(file)) };
    let mut bytes = vec![0; size as usize + 1];
    let length = file.read(&mut bytes)?;
    bytes.truncate(length);
    let start = Cursor::new(bytes);
    Ok(if length as u64 == size { Box::new(start) } else { Box::new(start.chain(file)) })
}

/// The stream, unpacked if it starts as gzip does.
fn through_gzip(mut stream: Stream) -> io::Result<Stream> {
    let mut start = Vec::with_capacity(4096);
    stream.by_ref().take(4096).read_to_end(&mut start)?;
    let is_packed = Container::of(&start) == Some(Container::Gzip);
    let whole: Stream = if start.len() < 4096 {
        // A terminal would wait for a second end of input if it were read again.
        Box::new(Cursor::new(start))
    } else {
        Box::new(Cursor::new(start).chain(stream))
    };
    if !is_packed {
        return Ok(whole);
    }
    Ok(Box::new(Gunzip { decoder: MultiGzDecoder::new(whole.take(u64::MAX)), unpacked_bytes: 0 }))
}

/// It fails once it has unpacked more than any real data would give.
struct Gunzip {
    /// The `Take` counts the packed bytes, down from the largest number.
    decoder: MultiGzDecoder<io::Take<Stream>>,
    unpacked_bytes: u64,
}

impl Read for Gunzip {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.decoder.read(buffer).map_err(|error| {
            let cause = Message::new("archive-gzip-damaged").saying("why", Message::of_io(&error));
            io::Error::new(error.kind(), cause)
        })?;
        self.unpacked_bytes += length as u64;
        let packed_bytes = u64::MAX - self.decoder.get_ref().limit();
        let allowed = UNPACKED_BYTES_ALWAYS.max(packed_bytes.saturating_mul(MOST_PACKING));
        if self.unpacked_bytes > allowed {
            return Err(io::Error::other(packed_too_tightly()));
        }
        Ok(length)
    }
}
