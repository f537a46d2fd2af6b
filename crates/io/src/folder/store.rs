//! The files below a source, be it a folder or a zip.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, BufReader, Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use walkdir::WalkDir;
use zip::ZipArchive;

use super::{Notes, naming};
use crate::Fault;
use crate::encoding::{Opened, Stream, WORKBOOK, composed, decode, decode_part, is_legacy};
use crate::limits::{HEAD_BYTES, MEMBER_BYTES, too_large};

type Archive = Arc<Mutex<ZipArchive<BufReader<File>>>>;

/// Where some bytes are.
#[derive(Clone)]
pub(crate) enum Place {
    Disk(PathBuf),
    Member(Archive, usize),
    Memory(Arc<[u8]>),
    StandardInput,
    /// Nowhere that can be read.
    Broken(Fault),
}

#[derive(Clone)]
pub(crate) struct Listed {
    /// Below the source, with `/` between folders.
    pub(crate) path: String,
    pub(crate) place: Place,
    /// In bytes, where that is known.
    pub(crate) size: Option<u64>,
}

impl Listed {
    pub(crate) fn open(&self) -> Result<Opened, Fault> {
        if matches!(self.place, Place::Member(..)) && self.size > Some(MEMBER_BYTES as u64) {
            return Err(too_large("a zip member", MEMBER_BYTES).hint("unpack the zip"));
        }
        self.open_up_to(MEMBER_BYTES + 1)
    }

    /// Just the start, without unpacking the rest.
    pub(super) fn head(&self) -> Result<Vec<u8>, Fault> {
        Ok(self.open_up_to(HEAD_BYTES)?.head)
    }

    fn open_up_to(&self, unpack: usize) -> Result<Opened, Fault> {
        let stream: Stream = match &self.place {
            Place::Disk(path) => {
                Box::new(File::open(path).map_err(|error| Fault::unreadable(&error))?)
            }
            Place::Memory(bytes) => Box::new(Cursor::new(Arc::clone(bytes))),
            Place::StandardInput => Box::new(io::stdin()),
            Place::Broken(fault) => return Err(fault.clone()),
            Place::Member(archive, index) => {
                // The size in the zip's index may be a lie.
                let (mut archive, mut bytes) =
                    (archive.lock().unwrap_or_else(PoisonError::into_inner), Vec::new());
                let member = archive.by_index(*index).map_err(io::Error::from);
                member
                    .and_then(|member| member.take(unpack as u64).read_to_end(&mut bytes))
                    .map_err(|error| Fault::unreadable(&error))?;
                if bytes.len() > MEMBER_BYTES {
                    return Err(too_large("a zip member", MEMBER_BYTES));
                }
                Box::new(Cursor::new(bytes))
            }
        };
        Opened::new(stream)
    }

    pub(crate) fn on_disk(&self) -> Option<&Path> {
        if let Place::Disk(path) = &self.place { Some(path) } else { None }
    }
}

pub(crate) fn name_of(name: &OsStr) -> String {
    composed(&decode(name.as_encoded_bytes()))
}

/// Every file down to `depth`, through links, in no set order.
pub(super) fn walk(root: &Path, depth: usize, notes: &mut Notes) -> Vec<Listed> {
    let below = |path: &Path| {
        let names: Vec<String> =
            path.strip_prefix(root).unwrap_or(path).iter().map(name_of).collect();
        if names.is_empty() { ".".to_owned() } else { names.join("/") }
    };
    let (mut files, mut followed) = (Vec::new(), HashSet::new());
    // Only the links need an order here: it decides which of two to the same folder is followed.
    let link_name =
        |entry: &walkdir::DirEntry| entry.path_is_symlink().then(|| entry.file_name().to_owned());
    let mut walk = WalkDir::new(root)
        .min_depth(1)
        .max_depth(depth)
        .follow_links(true)
        .sort_by(move |a, b| link_name(a).cmp(&link_name(b)))
        .into_iter();
    while let Some(entry) = walk.next() {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {
                // Links that lead to one another would multiply without ever forming a loop.
                let is_repeat = entry.path_is_symlink()
                    && entry.path().canonicalize().is_ok_and(|target| !followed.insert(target));
                if is_repeat || naming::is_hidden(&name_of(entry.file_name())) {
                    notes.litter += 1;
                    walk.skip_current_dir();
                }
            }
            Ok(entry) if entry.file_type().is_file() => {
                let (path, size) =
                    (below(entry.path()), entry.metadata().ok().map(|about| about.len()));
                files.push(Listed { path, size, place: Place::Disk(entry.into_path()) });
            }
            // A pipe or a device, which might never end.
            Ok(_) => notes.litter += 1,
            Err(error) => match (error.path(), error.io_error()) {
                (Some(path), Some(cause)) => {
                    // A link to nothing matters only if its name is a case's or an answer's.
                    let is_stray_link = path.is_symlink()
                        && naming::Name::of(&below(path)).role == naming::Role::Unmarked;
                    if is_stray_link {
                        notes
                            .warnings
                            .push(format!("{}: skipped a link that leads nowhere", below(path)));
                    } else {
                        files.push(Listed {
                            path: below(path),
                            size: Some(0),
                            place: Place::Broken(Fault::unreadable(cause)),
                        });
                    }
                }
                _ => notes.litter += 1,
            },
        }
    }
    files
}

pub(crate) fn is_zip(path: &Path) -> bool {
    let mut magic = [0; 4];
    let read =
        path.is_file() && File::open(path).and_then(|mut file| file.read_exact(&mut magic)).is_ok();
    read && matches!(magic, [b'P', b'K', 3, 4] | [b'P', b'K', 5, 6])
}

/// The files in a zip, which is read in place.
pub(super) fn members(path: &Path) -> Result<Vec<Listed>, Fault> {
    let damaged =
        |error: zip::result::ZipError| Fault::new(format_args!("cannot read the zip: {error}"));
    let file = File::open(path).map_err(|error| Fault::unreadable(&error))?;
    let archive = ZipArchive::new(BufReader::new(file)).map_err(damaged)?;
    if ["xl/workbook.xml", "xl/workbook.bin", "[Content_Types].xml", "META-INF/manifest.xml"]
        .iter()
        .any(|name| archive.index_for_name(name).is_some())
    {
        return Err(Fault::new(WORKBOOK));
    }
    let legacy = is_legacy(
        &archive
            .file_names_raw()
            .flat_map(|name| name.iter().copied().chain([b'/']))
            .collect::<Vec<u8>>(),
    );
    let mut files = Vec::new();
    for index in 0..archive.len() {
        let member = archive.by_index_data(index).map_err(damaged)?;
        let name = decode_part(member.name_raw(), legacy).replace('\\', "/");
        if !name.ends_with('/') && !member.is_symlink() {
            files.push((
                composed(name.trim_start_matches("./").trim_start_matches('/')),
                member.size(),
                index,
            ));
        }
    }
    let archive = Arc::new(Mutex::new(archive));
    let listed = |(path, size, index)| Listed {
        path,
        size: Some(size),
        place: Place::Member(Arc::clone(&archive), index),
    };
    Ok(files.into_iter().map(listed).collect())
}
