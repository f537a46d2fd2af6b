//! The entries of a zip or a tar, and their names.
//!
//! A zip is read in place, and a member is unpacked by the thread that needs it. A tar can be read
//! only from start to end, so its files go to the store at once.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeSet, HashMap, HashSet};
use std::io::{self, BufReader, Cursor, Read, Seek, SeekFrom};
use std::sync::Arc;

use flate2::{Crc, Decompress, FlushDecompress, Status};
use ladderpipe_messages::Message;
use tar::{Archive, Entry};
use zip::read::{Config, ZipArchiveMetadata, ZipFileEntry};
use zip::result::{ZipError, ZipResult};
use zip::unstable::read::ZipIterable;
use zip::{CompressionMethod, ZipArchive, ZipReadOptions};

use super::archive::Allowance;
use super::archive_tree::{ArchiveTree, Member};
use super::file::{Place, Stream};
use super::path::text_of;
use super::store::{Extent, Store};
use crate::decode::decode;
use crate::fault::{Fault, FaultKind, damage};
use crate::limits::{MIB, too_large};

/// A zip with one of these is a workbook, or some other document.
const DOCUMENT_PARTS: &[&str] =
    &["xl/workbook.xml", "xl/workbook.bin", "[Content_Types].xml", "META-INF/manifest.xml"];
/// The bit of an entry's flags that says that its name is UTF-8.
const UTF8_FLAG: u16 = 1 << 11;
const LINK_BYTES: u64 = 4096;

/// `None` if the zip is a document and no archive.
pub(super) fn tree_of_zip(
    bytes: Extent,
    allowance: &mut Allowance,
) -> Result<Option<ArchiveTree>, Fault> {
    let archive = ZipArchive::new(BufReader::new(bytes.clone())).map_err(damaged_zip)?;
    if DOCUMENT_PARTS.iter().any(|part| archive.index_for_name(part).is_some()) {
        return Ok(None);
    }
    let index = archive.metadata();
    let entries = || (0..index.len()).filter_map(|place| Some((place, index.entry(place).ok()?)));
    let names = CodePageNames::among(entries().map(|(_, entry)| entry));
    let mut tree = ArchiveTree::new();
    if archive.has_duplicate_names() {
        tree.repeated = repeated_names(bytes.clone(), &names).map_err(damaged_zip)?;
    }
    let zip = Arc::new(OpenZip { bytes, index: Arc::clone(&index) });
    for (place, entry) in entries() {
        let name = names.text_of(entry.name_raw());
        let member = if name.ends_with(['/', '\\']) {
            Member::Folder
        } else if entry.is_symlink() {
            let mut target = Vec::new();
            let bytes = zip
                .unpack(place, LINK_BYTES)
                .map_err(|error| unreadable_zip(Message::of_io(&error)))?;
            bytes.take(LINK_BYTES).read_to_end(&mut target).map_err(Fault::unreadable)?;
            Member::Link(names.text_of(&target))
        } else {
            // A member that is too large costs only its own row, since it need not be unpacked.
            match allowance.take_bytes(entry.size()) {
                Ok(()) => {
                    let place = Place::ZipMember { zip: Arc::clone(&zip), index: place };
                    Member::File { place, size: entry.size() }
                }
                Err(fault) => Member::File { place: Place::Broken(fault), size: 0 },
            }
        };
        tree.add(&name, member, allowance)?;
    }
    Ok(Some(tree))
}

/// The index keeps one entry of each name, so the zip's own list is gone through again.
fn repeated_names(bytes: Extent, names: &CodePageNames) -> ZipResult<BTreeSet<String>> {
    let mut seen = HashSet::new();
    let mut repeated = BTreeSet::new();
    for entry in ZipIterable::try_new(BufReader::new(bytes), Config::default())?.files()? {
        let entry = entry?;
        if !seen.insert(entry.name_raw().to_vec()) && !entry.is_dir() {
            repeated.insert(names.text_of(entry.name_raw()));
        }
    }
    Ok(repeated)
}

/// The names of files and folders that are not in UTF-8, each with its text.
struct CodePageNames(HashMap<Vec<u8>, String>);

impl CodePageNames {
    /// They share one encoding and are too short to guess from singly, so they are decoded together.
    fn among<'a>(entries: impl Iterator<Item = ZipFileEntry<'a>>) -> Self {
        let mut names = BTreeSet::new();
        for entry in entries.filter(|entry| !is_utf8(entry)) {
            names.extend(entry.name_raw().split(|&byte| byte == b'/').map(<[u8]>::to_vec));
        }
        names.retain(|name| !name.is_ascii());
        // No name comes first, lest its start be taken for a byte-order mark.
        let mut together = vec![b'/'];
        for name in &names {
            together.extend(name);
            together.push(b'/');
        }
        let text = decode(&together);
        let texts = text.split('/').skip(1).map(str::to_owned);
        Self(names.into_iter().zip(texts).collect())
    }

    /// The path of a member, or the target of a link.
    fn text_of(&self, path: &[u8]) -> String {
        if self.0.is_empty() {
            return String::from_utf8_lossy(path).into();
        }
        let text_of_name = |name| match self.0.get(name) {
            Some(text) => text.into(),
            None => String::from_utf8_lossy(name),
        };
        let names: Vec<_> = path.split(|&byte| byte == b'/').map(text_of_name).collect();
        names.join("/")
    }
}

/// Each entry says for itself whether its name is UTF-8. macOS leaves that unsaid, but its Hangul
/// shows it: a word in CP949 that is valid UTF-8 by chance has no character of three bytes.
fn is_utf8(entry: &ZipFileEntry<'_>) -> bool {
    let is_sure = |name: &str| name.is_ascii() || name.chars().any(|letter| letter.len_utf8() >= 3);
    entry.flags().as_u16() & UTF8_FLAG != 0 || str::from_utf8(entry.name_raw()).is_ok_and(is_sure)
}

fn damaged_zip(error: ZipError) -> Fault {
    unreadable_zip(damage(error))
}

fn unreadable_zip(why: Message) -> Fault {
    Fault::new(FaultKind::Damaged, Message::new("archive-zip-unreadable").saying("why", why))
}

fn with_advice(error: io::Error) -> io::Error {
    let cause = match error.get_ref().and_then(|inner| inner.downcast_ref()) {
        Some(ZipError::CompressionMethodNotSupported(method)) => {
            let name = match method {
                93 => Message::verbatim("Zstandard"),
                95 => Message::verbatim("XZ"),
                98 => Message::verbatim("PPMd"),
                _ => Message::new("archive-method").with("number", method),
            };
            Message::new("archive-packed-otherwise").saying("method", name)
        }
        Some(ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED)) => {
            Message::new("archive-has-password")
        }
        _ => return io::Error::new(error.kind(), why_unreadable(&error)),
    };
    io::Error::other(cause)
}

/// The system's errors and ours are translated. Any other is a library's word for some damage.
fn why_unreadable(error: &io::Error) -> Message {
    let is_ours = error.get_ref().is_some_and(|inner| inner.is::<Message>());
    if is_ours || error.raw_os_error().is_some() { Message::of_io(error) } else { damage(error) }
}

/// A member of up to this size is inflated in one call.
const SMALL_MEMBER_BYTES: u64 = 64 << 10;
/// Room for a member's header with the usual extra fields, but for its name.
const USUAL_HEADER_BYTES: usize = 100;
/// The inflater's fast loop runs only while it has this much input left, and this much room.
const SPARE_INPUT_BYTES: usize = 32;
const SPARE_OUTPUT_BYTES: usize = 320;

thread_local! {
    static INFLATER: RefCell<Decompress> = RefCell::new(Decompress::new(false));
}

/// A zip whose index has been read. Any number of threads may unpack its members at once.
pub(crate) struct OpenZip {
    pub(super) bytes: Extent,
    pub(super) index: Arc<ZipArchiveMetadata>,
}

impl OpenZip {
    /// The member at this place in the index: all of it, or at least its first `enough` bytes.
    ///
    /// The library fails on a member that is larger than the index says, so the limits that were
    /// checked on the index hold.
    pub(super) fn unpack(&self, place: usize, enough: u64) -> io::Result<Stream> {
        if let Some(bytes) = self.inflate_small(place) {
            return Ok(Box::new(Cursor::new(bytes)));
        }
        let mut zip = self.bytes.clone();
        let member = self.index.entry(place)?.with_reader(&mut zip, ZipReadOptions::new());
        let unpacked =
            member.map_err(io::Error::from).and_then(|it| Extent::of_stream(it.take(enough)));
        Ok(Box::new(unpacked.map_err(with_advice)?))
    }

    /// A small member that is deflated and sound. Any other is left to the library, which alone
    /// names faults, and a property test holds the two together.
    ///
    /// The library makes a new inflater for each member and keeps it out of its fast loop, so that
    /// a zip of small cases would take longer than `unzip` does.
    fn inflate_small(&self, place: usize) -> Option<Vec<u8>> {
        let member = self.index.entry(place).ok()?;
        let is_small = member.size().max(member.compressed_size()) <= SMALL_MEMBER_BYTES;
        if !is_small || member.compression() != CompressionMethod::Deflated {
            return None;
        }
        let length = member.compressed_size() as usize;
        let with_header = USUAL_HEADER_BYTES + member.name_raw().len() + length;
        let mut zip = ReadAhead(BufReader::with_capacity(with_header, self.bytes.clone()));
        let opened = self.index.entry(place).ok()?.with_reader(&mut zip, ZipReadOptions::new());
        let start = opened.ok()?.data_start()?;
        let mut packed = vec![0; length + SPARE_INPUT_BYTES];
        zip.seek(SeekFrom::Start(start)).ok()?;
        zip.read_exact(&mut packed[..length]).ok()?;
        let mut bytes = Vec::with_capacity(member.size() as usize + SPARE_OUTPUT_BYTES);
        let is_whole = INFLATER.with_borrow_mut(|inflater| {
            inflater.reset(false);
            let status = inflater.decompress_vec(&packed, &mut bytes, FlushDecompress::Finish);
            matches!(status, Ok(Status::StreamEnd)) && inflater.total_in() <= length as u64
        });
        let mut checksum = Crc::new();
        checksum.update(&bytes);
        let is_sound = bytes.len() as u64 == member.size() && checksum.sum() == member.crc32();
        (is_whole && is_sound).then_some(bytes)
    }
}

/// A buffer that outlasts a seek, so that a member's header and data take one call to the system.
struct ReadAhead(BufReader<Extent>);

impl Read for ReadAhead {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

impl Seek for ReadAhead {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let SeekFrom::Start(position) = to else { return self.0.seek(to) };
        let distance = i128::from(position) - i128::from(self.0.stream_position()?);
        self.0.seek_relative(distance.try_into().map_err(io::Error::other)?)?;
        Ok(position)
    }
}

/// The library holds an entry's long name and attributes in memory, however large they claim to be.
const TAR_HEADER_BYTES: usize = MIB;
const TAR_BUFFER_BYTES: usize = 64 << 10;

pub(super) fn tree_of_tar(
    stream: Stream,
    store: &Arc<Store>,
    allowance: &mut Allowance,
) -> Result<ArchiveTree, Fault> {
    let bytes_left = Cell::new(TAR_HEADER_BYTES as u64);
    let stream = BufReader::with_capacity(TAR_BUFFER_BYTES, stream);
    let mut archive = Archive::new(CappedStream { stream, bytes_left: &bytes_left });
    let mut tree = ArchiveTree::new();
    for entry in archive.entries().map_err(damaged_tar)? {
        let mut entry = entry.map_err(damaged_tar)?;
        allowance.take_bytes(entry.size())?;
        bytes_left.set(entry.size() + TAR_HEADER_BYTES as u64);
        if entry.header().entry_type().is_pax_global_extensions() {
            continue;
        }
        let name = text_of_tar_path(&entry.path_bytes());
        let member = member_of_tar(&mut entry, &name, &tree, store)?;
        if let Member::File { size, .. } = member
            && entry.header().entry_type().is_hard_link()
        {
            allowance.take_bytes(size)?;
        }
        tree.add(&name, member, allowance)?;
        bytes_left.set(TAR_HEADER_BYTES as u64);
    }
    // Only the end of a gzip stream shows whether the bytes before it were sound.
    let mut padding = archive.into_inner().stream;
    io::copy(&mut padding, &mut io::sink()).map_err(damaged_tar)?;
    Ok(tree)
}

fn member_of_tar(
    entry: &mut Entry<'_, impl Read>,
    name: &str,
    tree: &ArchiveTree,
    store: &Arc<Store>,
) -> Result<Member, Fault> {
    let kind = entry.header().entry_type();
    let target = || text_of_tar_path(&entry.link_name_bytes().unwrap_or_default());
    if kind.is_dir() || name.ends_with('/') {
        return Ok(Member::Folder);
    } else if kind.is_symlink() {
        return Ok(Member::Link(target()));
    } else if kind.is_hard_link() {
        return Ok(tree.member_called(&target()));
    } else if !(kind.is_file() || kind.is_contiguous() || kind.is_gnu_sparse()) {
        return Ok(Member::Special);
    }
    let size = entry.size();
    let bytes = store.add(entry).map_err(damaged_tar)?;
    if bytes.length() < size {
        let cause = Message::new("archive-cut-short").with("name", name);
        return Err(damaged_tar(io::Error::other(cause)));
    }
    Ok(Member::File { place: Place::InStore(Box::new(bytes)), size })
}

/// A tar keeps names as the disk had them, so each part of a path has an encoding of its own.
fn text_of_tar_path(path: &[u8]) -> String {
    let names: Vec<_> = path.split(|&byte| byte == b'/').map(text_of).collect();
    names.join("/")
}

fn damaged_tar(error: io::Error) -> Fault {
    match error.downcast::<Fault>() {
        Ok(fault) => fault,
        Err(error) => {
            let cause =
                Message::new("archive-tar-unreadable").saying("why", why_unreadable(&error));
            Fault::new(FaultKind::Damaged, cause)
        }
    }
}

/// A stream that fails once it has given more bytes than were left.
struct CappedStream<'a, R> {
    stream: R,
    bytes_left: &'a Cell<u64>,
}

impl<R: Read> Read for CappedStream<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.stream.read(buffer)?;
        let refusal =
            || io::Error::other(too_large(Message::new("size-of-tar-header"), TAR_HEADER_BYTES));
        self.bytes_left.set(self.bytes_left.get().checked_sub(length as u64).ok_or_else(refusal)?);
        Ok(length)
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use proptest::prelude::*;
    use proptest::sample::Index;
    use zip::write::SimpleFileOptions;
    use zip::{ZipArchive, ZipWriter};

    use super::*;
    use crate::seeded;

    /// Each member is its text, and whether it is deflated.
    fn members() -> impl Strategy<Value = Vec<(String, bool)>> {
        prop::collection::vec(("[0-3 \n]{0,900}", any::<bool>()), 1..40)
    }

    fn zipped(members: &[(String, bool)]) -> Vec<u8> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (number, (text, is_deflated)) in members.iter().enumerate() {
            let method =
                if *is_deflated { CompressionMethod::Deflated } else { CompressionMethod::Stored };
            let options = SimpleFileOptions::default().compression_method(method);
            zip.start_file(format!("{number}.in"), options.large_file(number % 3 == 0)).unwrap();
            zip.write_all(text.as_bytes()).unwrap();
        }
        zip.finish().unwrap().into_inner()
    }

    fn open(zip: &[u8]) -> Option<OpenZip> {
        let bytes = Extent::of_stream(zip).unwrap();
        let index = ZipArchive::new(bytes.clone()).ok()?.metadata();
        Some(OpenZip { bytes, index })
    }

    /// The member as it is inflated in one call, and as the library reads it.
    fn both_ways(zip: &OpenZip, place: usize) -> Option<(Vec<u8>, Option<Vec<u8>>)> {
        let mut bytes = zip.bytes.clone();
        let entry = zip.index.entry(place).unwrap();
        let inflated = zip.inflate_small(place)?;
        let mut member = entry.with_reader(&mut bytes, ZipReadOptions::new()).unwrap();
        let mut plain = Vec::new();
        Some((inflated, member.read_to_end(&mut plain).is_ok().then_some(plain)))
    }

    proptest! {
        #![proptest_config(seeded::config(300))]

        #[test]
        fn sound_members_are_read_in_any_order(
            members in members(),
            order in prop::collection::vec(any::<Index>(), 1..60),
        ) {
            let zip = open(&zipped(&members)).unwrap();
            for place in order.iter().map(|place| place.index(members.len())) {
                let (text, is_deflated) = &members[place];
                let unpacked = zip.unpack(place, u64::MAX).unwrap();
                prop_assert_eq!(&io::read_to_string(unpacked).unwrap(), text);
                prop_assert_eq!(both_ways(&zip, place).is_some(), *is_deflated);
            }
        }

        #[test]
        fn a_damaged_member_is_declined_or_read_as_the_library_reads_it(
            members in members(),
            damage in prop::collection::vec((any::<Index>(), any::<u8>()), 1..20),
        ) {
            let mut zip = zipped(&members);
            for (at, byte) in damage {
                *at.get_mut(&mut zip) = byte;
            }
            let Some(zip) = open(&zip) else { return Ok(()) };
            for (inflated, plain) in (0..zip.index.len()).filter_map(|place| both_ways(&zip, place)) {
                prop_assert_eq!(Some(inflated), plain);
            }
        }
    }
}
