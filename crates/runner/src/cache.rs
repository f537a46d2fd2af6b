//! The cache of builds: for each key, one file that holds what a compiler or a program made.
//!
//! An entry is written under another name and then renamed, so two runs need no lock. It is copied
//! out and never run in place, so no program needs a right to the cache. Every failure here is a
//! miss, and costs only time.
//!
//! An entry ends with a digest of its key and its content. That of a build is these parts, each
//! after its length.
//!
//! | Part | Content |
//! |---|---|
//! | First | The folder that it was built in |
//! | Second | The system's files that the compiler read, a line each |
//! | Third | Their sizes and times |
//! | The rest | The path and the content of each file that was made |

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::SystemTime;

use etcetera::{BaseStrategy, choose_base_strategy};
use sha2::{Digest, Sha256};
use tempfile::NamedTempFile;
use walkdir::WalkDir;

use crate::os;
use crate::run::own_folder::path_inside;
use crate::toolchain::{children, name_of};

const MOST_BYTES: u64 = 512 << 20;
/// Each entry counts as at least this, which bounds their number.
const LEAST_ENTRY_BYTES: u64 = 64 << 10;
/// One part in this many of the cache is kept free for new entries, so that the folder need not be
/// listed for each.
const PARTS_OF_THE_CACHE: u64 = 4;
/// Only files whose names start so are ever removed.
const ENTRY_PREFIX: &str = "build-";
const DIGEST_BYTES: usize = 32;

/// All that a build depends on.
#[derive(Clone, Debug)]
pub(crate) struct BuildKey(Sha256);

impl BuildKey {
    pub(crate) fn new() -> Self {
        Self(Sha256::new()).with(env!("CARGO_PKG_VERSION"))
    }

    pub(crate) fn with(mut self, part: impl AsRef<[u8]>) -> Self {
        self.0.update((part.as_ref().len() as u64).to_le_bytes());
        self.0.update(part);
        self
    }

    /// Adds a program, which is known by where it is, its size and its time.
    pub(crate) fn with_program(self, program: &Path) -> Self {
        self.with(program.as_os_str().as_encoded_bytes()).with(stamp_of(program))
    }

    pub(crate) fn digest(self) -> [u8; DIGEST_BYTES] {
        self.0.finalize().into()
    }

    pub(crate) fn file_name(&self) -> String {
        let digits = self.clone().digest().map(|byte| format!("{byte:02x}"));
        format!("{ENTRY_PREFIX}{}", digits.concat())
    }
}

#[derive(Debug)]
pub(crate) struct BuildCache {
    /// `None` if there is no place for it.
    folder: Option<PathBuf>,
    most_bytes: u64,
    /// How much may be stored before old entries are looked for again.
    spare_bytes: AtomicU64,
}

impl BuildCache {
    /// The one in `LADDERPIPE_CACHE`, or else in the user's cache folder.
    pub(crate) fn of_the_user() -> Self {
        let chosen = std::env::var_os("LADDERPIPE_CACHE").filter(|place| !place.is_empty());
        let usual = || Some(choose_base_strategy().ok()?.cache_dir().join("ladderpipe"));
        Self::below(chosen.map(PathBuf::from).or_else(usual).as_deref())
    }

    pub(crate) fn below(place: Option<&Path>) -> Self {
        let folder = place.and_then(|place| std::path::absolute(place.join("builds")).ok());
        Self { folder, most_bytes: MOST_BYTES, spare_bytes: AtomicU64::new(0) }
    }

    /// Its folder, which is made if it is not there.
    pub(crate) fn folder(&self) -> Option<&Path> {
        let folder = self.folder.as_deref()?;
        if !folder.is_dir() {
            fs::create_dir_all(folder).and_then(|()| os::open_to_owner(folder)).ok()?;
        }
        Some(folder)
    }

    pub(crate) fn can_be_written(&self) -> bool {
        self.folder().is_some_and(|folder| tempfile::tempfile_in(folder).is_ok())
    }

    /// The content of an entry, unless it is missing or damaged.
    pub(crate) fn read(&self, key: &BuildKey) -> Option<Vec<u8>> {
        let path = self.folder.as_ref()?.join(key.file_name());
        let mut entry = fs::read(&path).ok()?;
        let digest = entry.split_off(entry.len().checked_sub(DIGEST_BYTES)?);
        if digest != key.clone().with(&entry).digest() {
            return None;
        }
        // The time of an entry is that of its last use. If it cannot be set, the entry goes sooner.
        let opened = File::options().write(true).open(path);
        let _ = opened.and_then(|file| file.set_modified(SystemTime::now()));
        Some(entry)
    }

    pub(crate) fn write(&self, key: &BuildKey, content: &[u8]) {
        let bytes = LEAST_ENTRY_BYTES.max(content.len() as u64);
        let Some(cache) = self.folder().filter(|_| bytes <= self.room_for_new_entries()) else {
            return;
        };
        self.make_room(cache, bytes);
        let _ = NamedTempFile::with_prefix_in(ENTRY_PREFIX, cache).and_then(|mut entry| {
            entry.write_all(content)?;
            entry.write_all(&key.clone().with(content).digest())?;
            Ok(entry.persist(cache.join(key.file_name()))?)
        });
    }

    /// Writes what was built under this key into `folder`, and says where it was built.
    pub(crate) fn restore(&self, key: &BuildKey, folder: &Path) -> Option<String> {
        let entry = self.read(key)?;
        let mut parts = &entry[..];
        let built_in = take_text(&mut parts)?;
        let system_files = take_text(&mut parts)?;
        if take_text(&mut parts)? != stamps_of(system_files) {
            return None;
        }
        while !parts.is_empty() {
            let file = path_inside(folder, take_text(&mut parts)?).ok()?;
            fs::create_dir_all(file.parent()?).ok()?;
            fs::write(file, take_part(&mut parts)?).ok()?;
        }
        Some(built_in.into())
    }

    /// Keeps the files that were `made` in `folder`, for as long as the `system_files` stay the same.
    pub(crate) fn store(
        &self,
        key: &BuildKey,
        folder: &Path,
        made: &[String],
        system_files: &[String],
    ) {
        let size_of = |name: &String| folder.join(name).metadata().map_or(0, |about| about.len());
        if made.iter().map(size_of).sum::<u64>() > self.room_for_new_entries() {
            return;
        }
        let system_files = system_files.join("\n");
        let mut parts = Vec::new();
        for text in [&*folder.to_string_lossy(), &system_files, &stamps_of(&system_files)] {
            put_part(&mut parts, text.as_bytes());
        }
        for name in made {
            let Ok(content) = fs::read(folder.join(name)) else { return };
            put_part(&mut parts, name.as_bytes());
            put_part(&mut parts, &content);
        }
        self.write(key, &parts);
    }

    fn room_for_new_entries(&self) -> u64 {
        self.most_bytes / PARTS_OF_THE_CACHE
    }

    /// Removes the entries that were used longest ago.
    fn make_room(&self, cache: &Path, bytes: u64) {
        if self.spare_bytes.fetch_update(Relaxed, Relaxed, |it| it.checked_sub(bytes)).is_ok() {
            return;
        }
        let spare_bytes = self.room_for_new_entries();
        self.spare_bytes.store(spare_bytes.saturating_sub(bytes), Relaxed);
        let ours = children(cache).filter(|path| name_of(path).starts_with(ENTRY_PREFIX));
        let with_use = |path: PathBuf| {
            let about = path.metadata().ok()?;
            Some((about.modified().ok()?, about.len(), path))
        };
        let mut entries: Vec<_> = ours.filter_map(with_use).collect();
        entries.sort();
        let mut kept_bytes = 0;
        for (_, length, path) in entries.into_iter().rev() {
            kept_bytes += length.max(LEAST_ENTRY_BYTES);
            if kept_bytes > self.most_bytes - spare_bytes {
                // Another run may have removed it already.
                let _ = fs::remove_file(path);
            }
        }
    }
}

/// The paths of the ordinary files below a folder, from there and in order.
pub(crate) fn files_below(folder: &Path) -> Vec<String> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    let files = entries.filter(|entry| entry.file_type().is_file());
    files.filter_map(|file| Some(file.path().strip_prefix(folder).ok()?.to_str()?.into())).collect()
}

fn stamp_of(file: &Path) -> String {
    format!("{:?}", file.metadata().ok().map(|about| (about.len(), about.modified().ok())))
}

fn stamps_of(files: &str) -> String {
    files.lines().map(|file| stamp_of(file.as_ref())).collect()
}

fn put_part(parts: &mut Vec<u8>, part: &[u8]) {
    parts.extend_from_slice(&(part.len() as u64).to_le_bytes());
    parts.extend_from_slice(part);
}

fn take_part<'a>(parts: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = parts.split_off(..size_of::<u64>())?.try_into().ok()?;
    parts.split_off(..usize::try_from(u64::from_le_bytes(length)).ok()?)
}

fn take_text<'a>(parts: &mut &'a [u8]) -> Option<&'a str> {
    str::from_utf8(take_part(parts)?).ok()
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use tempfile::{TempDir, tempdir};

    use super::*;

    fn new_cache() -> (TempDir, BuildCache) {
        let place = tempdir().unwrap();
        let cache = BuildCache::below(Some(place.path()));
        (place, cache)
    }

    fn key(name: &str) -> BuildKey {
        BuildKey::new().with(name)
    }

    fn entry(cache: &BuildCache, name: &str) -> PathBuf {
        cache.folder().unwrap().join(key(name).file_name())
    }

    fn store(cache: &BuildCache, name: &str, system_files: &[String]) {
        let folder = tempdir().unwrap();
        fs::create_dir(folder.path().join("package")).unwrap();
        fs::write(folder.path().join("package/made"), name).unwrap();
        cache.store(&key(name), folder.path(), &files_below(folder.path()), system_files);
    }

    fn restored(cache: &BuildCache, name: &str) -> Option<String> {
        let folder = tempdir().unwrap();
        cache.restore(&key(name), folder.path())?;
        Some(fs::read_to_string(folder.path().join("package/made")).unwrap())
    }

    #[test]
    fn an_entry_that_is_cut_changed_or_misplaced_is_a_miss_and_is_replaced() {
        let (_place, cache) = new_cache();
        store(&cache, "a", &[]);
        let whole = fs::read(entry(&cache, "a")).unwrap();
        for at in 0..whole.len() {
            let mut changed = whole.clone();
            changed[at] ^= 1;
            for damaged in [&changed[..], &whole[..at]] {
                fs::write(entry(&cache, "a"), damaged).unwrap();
                assert_eq!(restored(&cache, "a"), None, "at {at}");
            }
        }
        fs::write(entry(&cache, "b"), whole).unwrap();
        assert_eq!(restored(&cache, "b"), None);
        store(&cache, "a", &[]);
        assert_eq!(restored(&cache, "a").unwrap(), "a");
    }

    #[test]
    fn an_entry_lapses_when_a_header_of_the_system_changes() {
        let (place, cache) = new_cache();
        let header = place.path().join("library.h");
        fs::write(&header, "old").unwrap();
        store(&cache, "a", &[header.display().to_string()]);
        assert!(restored(&cache, "a").is_some());
        fs::write(&header, "newer").unwrap();
        assert_eq!(restored(&cache, "a"), None);
    }

    #[test]
    fn the_entries_that_were_used_longest_ago_make_room() {
        let (_place, mut cache) = new_cache();
        cache.most_bytes = 4 * LEAST_ENTRY_BYTES;
        let notes = cache.folder().unwrap().join("notes");
        File::create(&notes).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
        for (second, name) in (1..).zip(["a", "b", "c", "d"]) {
            store(&cache, name, &[]);
            let file = File::options().write(true).open(entry(&cache, name)).unwrap();
            file.set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(second)).unwrap();
        }
        restored(&cache, "a").unwrap();
        store(&cache, "e", &[]);
        let kept = ["a", "b", "c", "d", "e"].map(|name| entry(&cache, name).exists());
        assert_eq!(kept, [true, false, true, true, true]);
        assert!(notes.exists());
    }

    #[test]
    fn runs_that_store_one_entry_at_once_restore_it_whole() {
        let (place, first) = new_cache();
        store(&first, "a", &[]);
        let store_and_restore = || {
            let cache = BuildCache::below(Some(place.path()));
            for _ in 0..20 {
                store(&cache, "a", &[]);
                assert!(restored(&cache, "a").is_none_or(|made| made == "a"));
            }
        };
        std::thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(store_and_restore);
            }
        });
        assert_eq!(restored(&first, "a").unwrap(), "a");
        assert_eq!(children(first.folder().unwrap()).count(), 1);
    }
}
