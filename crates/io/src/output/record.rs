//! The record of what has been written on this machine, for the files that cannot show it themselves.
//!
//! Each such output has one small entry in the cache folder, named after its path. An entry that is
//! lost or damaged costs no file: the next run refuses, or keeps one copy more than it needed to.

use std::fs::{self, File};
use std::io::{self, BufReader, Write};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use flate2::CrcReader;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use tempfile::NamedTempFile;

use super::guard::folder_of;

/// What was last written at some path.
#[derive(Serialize, Deserialize)]
pub(super) struct Record {
    /// The name of its kind.
    pub(super) kind: String,
    pub(super) checksum: Checksum,
    /// The same of what it says apart from times, if it has any.
    pub(super) without_times: Option<Checksum>,
}

/// It tells an edit, and need not withstand a forgery. A hash would slow a long run of `solve`.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Checksum {
    length: u64,
    crc: u32,
}

impl Checksum {
    pub(super) fn of(bytes: &[u8]) -> Self {
        let mut crc = flate2::Crc::new();
        crc.update(bytes);
        Self { length: bytes.len() as u64, crc: crc.sum() }
    }

    /// The same of all these files below `folder`, with their names.
    pub(super) fn of_folder(folder: &Path, files: &mut [(PathBuf, Self)]) -> Self {
        files.sort_by(|(first, _), (second, _)| first.cmp(second));
        let line = |(path, Self { length, crc }): &(PathBuf, Self)| {
            format!("{} {length} {crc}\n", path.strip_prefix(folder).unwrap_or(path).display())
        };
        Self::of(files.iter().map(line).collect::<String>().as_bytes())
    }

    pub(super) fn of_file(path: &Path) -> io::Result<Self> {
        let mut file = BufReader::with_capacity(1 << 18, CrcReader::new(File::open(path)?));
        let length = io::copy(&mut file, &mut io::sink())?;
        Ok(Self { length, crc: file.get_ref().crc().sum() })
    }
}

impl Record {
    /// The entry for the file that is at `path`.
    pub(super) fn of(path: &Path) -> Option<Self> {
        places(path).find_map(|entry| serde_json::from_slice(&fs::read(entry).ok()?).ok())
    }

    /// Whether the file is still as it was written.
    pub(super) fn is_true_of(&self, path: &Path) -> bool {
        Checksum::of_file(path).is_ok_and(|checksum| checksum == self.checksum)
    }

    /// Makes this the entry for the file at `path`, in the first place that can be written.
    pub(super) fn save(&self, path: &Path) {
        let save_as = |entry: PathBuf| -> io::Result<()> {
            let folder = folder_of(&entry);
            fs::create_dir_all(folder)?;
            // A rename follows no link that another user may have left in the temporary folder.
            let mut draft = NamedTempFile::new_in(folder)?;
            draft.write_all(&serde_json::to_vec(self)?)?;
            Ok(draft.into_temp_path().persist(&entry)?)
        };
        places(path).find_map(|entry| save_as(entry).ok());
    }
}

/// Where the entry for an existing file may be. A container often has no home folder to write to.
fn places(path: &Path) -> impl Iterator<Item = PathBuf> {
    let name = path.canonicalize().ok().map(|path| {
        let hash = Sha256::digest(path.as_os_str().as_encoded_bytes());
        hash[..16].iter().map(|byte| format!("{byte:02x}")).collect::<String>()
    });
    let usual = || Some(etcetera::choose_base_strategy().ok()?.cache_dir().join("ladderpipe"));
    let named = std::env::var_os("LADDERPIPE_CACHE").filter(|folder| !folder.is_empty());
    let cache = named.map(PathBuf::from).or_else(usual).map(|cache| cache.join("written"));
    let folders = cache.into_iter().chain([std::env::temp_dir().join("ladderpipe-written")]);
    folders.filter_map(move |folder| Some(folder.join(name.as_ref()?)))
}
