//! The entries of a zip, which is read in place.

use std::collections::{BTreeSet, HashMap};
use std::fmt::Display;
use std::io::{BufReader, Read};
use std::sync::Arc;

use zip::ZipArchive;
use zip::read::ZipFileEntry;

use super::allowance::Allowance;
use super::tree::{ArchiveTree, Member};
use crate::decode::decode;
use crate::fault::{Fault, FaultKind};
use crate::read::source::file::Place;
use crate::read::source::open_zip::OpenZip;
use crate::read::source::store::Extent;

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
    tree.has_repeats = archive.has_duplicate_names();
    let zip = Arc::new(OpenZip { bytes, index: Arc::clone(&index) });
    for (place, entry) in entries() {
        let name = names.text_of(entry.name_raw());
        let member = if name.ends_with(['/', '\\']) {
            Member::Folder
        } else if entry.is_symlink() {
            let mut target = Vec::new();
            let bytes = zip.unpack(place, LINK_BYTES).map_err(damaged_zip)?;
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

fn damaged_zip(error: impl Display) -> Fault {
    Fault::new(FaultKind::Damaged, format_args!("cannot read the zip: {error}"))
}
