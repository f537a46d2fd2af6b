//! The bytes of a zip's members, which any number of threads unpack at once.

use std::cell::RefCell;
use std::io::{self, BufReader, Cursor, Read, Seek, SeekFrom};
use std::sync::Arc;

use flate2::{Crc, Decompress, FlushDecompress, Status};
use zip::read::ZipArchiveMetadata;
use zip::{CompressionMethod, ZipReadOptions};

use super::file::Stream;
use super::store::Extent;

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
        let member = self.index.entry(place)?.with_reader(&mut zip, ZipReadOptions::new())?;
        Ok(Box::new(Extent::of_stream(member.take(enough))?))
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
