//! The entries of a zip, which is read in place.

use std::borrow::Cow;
use std::io::{BufReader, Read};
use std::sync::Arc;

use ladderpipe_decode::Encoding;
use zip::ZipArchive;
use zip::read::ZipFileEntry;
use zip::result::ZipError;

use super::allowance::Allowance;
use super::tree::{Member, Tree};
use crate::fault::{Fault, FaultKind};
use crate::read::source::extent::Extent;
use crate::read::source::file::Place;
use crate::read::source::open_zip::OpenZip;

/// A zip with one of these is a workbook, or some other document.
const DOCUMENT_PARTS: &[&str] =
    &["xl/workbook.xml", "xl/workbook.bin", "[Content_Types].xml", "META-INF/manifest.xml"];
/// The bit of an entry's flags that says that its name is UTF-8.
const UTF8_FLAG: u16 = 1 << 11;
const LINK_BYTES: u64 = 4096;

/// `None` if the zip is a document and no archive.
pub(super) fn read(bytes: Extent, allowance: &mut Allowance) -> Result<Option<Tree>, Fault> {
    let archive = ZipArchive::new(BufReader::new(bytes.clone())).map_err(damaged)?;
    if DOCUMENT_PARTS.iter().any(|part| archive.index_for_name(part).is_some()) {
        return Ok(None);
    }
    let index = archive.metadata();
    let entries = || (0..index.len()).filter_map(|place| Some((place, index.entry(place).ok()?)));
    let code_page = code_page(entries().map(|(_, entry)| entry));
    let mut tree = Tree::new();
    tree.has_repeats = archive.has_duplicate_names();
    let zip = Arc::new(OpenZip { bytes, index: Arc::clone(&index) });
    for (place, entry) in entries() {
        let name = decoded(entry.name_raw(), &entry, code_page);
        let member = if name.ends_with(['/', '\\']) {
            Member::Folder
        } else if entry.is_symlink() {
            let mut target = Vec::new();
            let read =
                zip.with_member(place, |link| link.take(LINK_BYTES).read_to_end(&mut target));
            read.map_err(damaged)?.map_err(Fault::unreadable)?;
            // The flag speaks only of the entry's own name.
            let is_text = str::from_utf8(&target).is_ok();
            let target = if is_text {
                decoded(&target, &entry, code_page)
            } else {
                code_page.decode(&target)
            };
            Member::Link(target.into())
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

fn decoded<'a>(name: &'a [u8], entry: &ZipFileEntry<'_>, code_page: Encoding) -> Cow<'a, str> {
    match str::from_utf8(name) {
        Ok(name) if name.is_ascii() => name.into(),
        _ if is_utf8(entry, name) => String::from_utf8_lossy(name),
        _ => code_page.decode(name),
    }
}

/// Each entry says for itself whether its name is UTF-8. macOS leaves that unsaid, but its Hangul
/// shows it: a word in CP949 that is valid UTF-8 by chance has no character of three bytes.
fn is_utf8(entry: &ZipFileEntry<'_>, name: &[u8]) -> bool {
    let has_wide_character = |name: &str| name.chars().any(|letter| letter.len_utf8() >= 3);
    entry.flags().as_u16() & UTF8_FLAG != 0 || str::from_utf8(name).is_ok_and(has_wide_character)
}

/// The one encoding of all the other names, which are too short to guess from one by one.
fn code_page<'a>(entries: impl Iterator<Item = ZipFileEntry<'a>>) -> Encoding {
    let mut names = Vec::new();
    for entry in entries {
        let name = entry.name_raw();
        if !name.is_ascii() && !is_utf8(&entry, name) {
            names.extend_from_slice(name);
            names.push(b'/');
        }
    }
    Encoding::guess(&names)
}

fn damaged(error: ZipError) -> Fault {
    Fault::new(FaultKind::Damaged, format_args!("cannot read the zip: {error}"))
}
