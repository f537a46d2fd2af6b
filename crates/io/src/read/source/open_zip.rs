//! The bytes of a zip's members, which any number of threads unpack at once.
//!
//! [`OpenZip::unpack_quickly`] only accepts or declines. Its plain twin is [`OpenZip::unpack`],
//! which leaves all to the `zip` crate and alone names faults. A property test holds them together.

use std::io::{self, Read};
use std::sync::Arc;

use flate2::{Crc, Decompress, FlushDecompress, Status};
use zip::read::{ZipArchiveMetadata, ZipFileEntry};
use zip::result::ZipResult;
use zip::{CompressionMethod, ZipReadOptions};

use super::extent::Extent;
use super::scratch::ReadScratch;
use super::spool::Spool;
use super::window::Window;

/// A member's own header, which its name and its extra fields follow.
const HEADER_BYTES: usize = 30;
/// Room for the usual extra fields, so that one read takes in the header and the data.
const USUAL_EXTRA_BYTES: usize = 64;
/// The inflater's fast loop runs only while it has this much input left, and this much room.
const SPARE_INPUT_BYTES: usize = 32;
const SPARE_OUTPUT_BYTES: usize = 320;

/// A zip whose index has been read.
pub(crate) struct OpenZip {
    pub(super) bytes: Extent,
    pub(super) index: Arc<ZipArchiveMetadata>,
}

impl OpenZip {
    /// The member at this place in the index: all of it, or its first `enough` bytes.
    pub(super) fn unpack(&self, place: usize, enough: u64) -> io::Result<Extent> {
        // The limits were checked on the size in the zip's index, which may be a lie.
        let announced = self.index.entry(place)?.size();
        let most = enough.min(announced.saturating_add(1));
        let bytes =
            self.with_member(place, |member| Spool::default().store(member.take(most)))??;
        if bytes.length > announced {
            let cause = "the zip is damaged: this member is larger than its index says";
            return Err(io::Error::new(io::ErrorKind::InvalidData, cause));
        }
        Ok(bytes)
    }

    /// Lets `read` read a member as it is unpacked. It fails if the member cannot be begun.
    pub(super) fn with_member<T>(
        &self,
        place: usize,
        read: impl FnOnce(&mut dyn Read) -> T,
    ) -> ZipResult<T> {
        let mut zip = self.bytes.clone();
        let mut member = self.index.entry(place)?.with_reader(&mut zip, ZipReadOptions::new())?;
        Ok(read(&mut member))
    }

    /// Appends a member that is stored or deflated, and sound. For any other it returns `false` and
    /// leaves `bytes` as they were. The caller has seen that the member's size fits in memory.
    pub(super) fn unpack_quickly(
        &self,
        place: usize,
        scratch: &mut ReadScratch,
        bytes: &mut Vec<u8>,
    ) -> bool {
        let Ok(entry) = self.index.entry(place) else { return false };
        let Some(packed) = self.packed_bytes(&entry, &mut scratch.window) else { return false };
        let start = bytes.len();
        let is_whole = match entry.compression() {
            CompressionMethod::Stored => {
                bytes.extend_from_slice(&packed[..entry.compressed_size() as usize]);
                true
            }
            CompressionMethod::Deflated => {
                let inflater = scratch.inflater.get_or_insert_with(|| Decompress::new(false));
                inflate(&entry, packed, inflater, bytes)
            }
            _ => false,
        };
        let is_sound = is_whole && is_as_announced(&entry, &bytes[start..]);
        if !is_sound {
            bytes.truncate(start);
        }
        is_sound
    }

    /// All the data of a member that has no password, and a few of the bytes that follow.
    fn packed_bytes<'a>(
        &self,
        entry: &ZipFileEntry<'_>,
        window: &'a mut Window,
    ) -> Option<&'a [u8]> {
        // No packer doubles a file, and an index that says so must not decide how much is read.
        let is_likely = entry.compressed_size() / 2 <= entry.size().saturating_add(64);
        if entry.encrypted() || !is_likely {
            return None;
        }
        let length = usize::try_from(entry.compressed_size()).ok()?;
        let with_spare = length + SPARE_INPUT_BYTES;
        let usual_header = HEADER_BYTES + entry.name_raw().len() + USUAL_EXTRA_BYTES;
        let header = window.read(&self.bytes, entry.header_start(), usual_header + with_spare)?;
        let data_start = entry.header_start() + header_length(header)?;
        window.read(&self.bytes, data_start, with_spare).filter(|data| data.len() >= length)
    }
}

/// The bytes from the start of a member's header to its data.
fn header_length(bytes: &[u8]) -> Option<u64> {
    let header: &[u8; HEADER_BYTES] = bytes.first_chunk()?;
    let name = u16::from_le_bytes([header[26], header[27]]);
    let extra_fields = u16::from_le_bytes([header[28], header[29]]);
    let length = HEADER_BYTES as u64 + u64::from(name) + u64::from(extra_fields);
    header.starts_with(b"PK\x03\x04").then_some(length)
}

/// Appends what `packed` inflates to, and says whether the stream ends within the member's data.
fn inflate(
    entry: &ZipFileEntry<'_>,
    packed: &[u8],
    inflater: &mut Decompress,
    bytes: &mut Vec<u8>,
) -> bool {
    let start = bytes.len();
    bytes.resize(start + entry.size() as usize + SPARE_OUTPUT_BYTES, 0);
    inflater.reset(false);
    let status = inflater.decompress(packed, &mut bytes[start..], FlushDecompress::Finish);
    bytes.truncate(start + inflater.total_out() as usize);
    matches!(status, Ok(Status::StreamEnd)) && inflater.total_in() <= entry.compressed_size()
}

fn is_as_announced(entry: &ZipFileEntry<'_>, bytes: &[u8]) -> bool {
    let mut checksum = Crc::new();
    checksum.update(bytes);
    bytes.len() as u64 == entry.size() && checksum.sum() == entry.crc32()
}

#[cfg(test)]
mod tests {
    use std::io::{Cursor, Write};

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
        let bytes = Spool::default().store(zip).unwrap();
        let index = ZipArchive::new(bytes.clone()).ok()?.metadata();
        Some(OpenZip { bytes, index })
    }

    proptest! {
        #![proptest_config(seeded::config(300))]

        #[test]
        fn sound_members_are_accepted_in_any_order(
            members in members(),
            order in prop::collection::vec(any::<Index>(), 1..60),
        ) {
            let zip = open(&zipped(&members)).unwrap();
            let mut scratch = ReadScratch::default();
            for place in order.iter().map(|place| place.index(members.len())) {
                let mut bytes = b"before".to_vec();
                prop_assert!(zip.unpack_quickly(place, &mut scratch, &mut bytes));
                prop_assert_eq!(bytes, format!("before{}", members[place].0).into_bytes());
            }
        }

        #[test]
        fn a_damaged_member_is_declined_or_read_as_the_twin_reads_it(
            members in members(),
            damage in prop::collection::vec((any::<Index>(), any::<u8>()), 1..20),
        ) {
            let mut zip = zipped(&members);
            for (at, byte) in damage {
                *at.get_mut(&mut zip) = byte;
            }
            let Some(zip) = open(&zip) else { return Ok(()) };
            let mut scratch = ReadScratch::default();
            let is_small = |&place: &usize| zip.index.entry(place).unwrap().size() < 1 << 20;
            for place in (0..zip.index.len()).filter(is_small) {
                let mut quick = Vec::new();
                let mut plain = Vec::new();
                if zip.unpack_quickly(place, &mut scratch, &mut quick) {
                    zip.unpack(place, u64::MAX).unwrap().read_to_end(&mut plain).unwrap();
                }
                prop_assert_eq!(quick, plain);
            }
        }
    }
}
