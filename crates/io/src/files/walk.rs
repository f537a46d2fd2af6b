//! Listing the files below a folder, and keeping a list of what is skipped.
//!
//! Links are followed, but to no folder twice and never back up: links that lead to one another
//! would multiply without ever forming a loop.

use std::collections::{BTreeSet, HashSet};
use std::io;
use std::path::{Path, PathBuf};

use compact_str::CompactString;
use ladderpipe_messages::Message;
use rayon::prelude::*;
use walkdir::{DirEntry, WalkDir};

use super::archive::{Unpacker, is_named_as_archive};
use super::file::{Place, SourceFile};
use super::path::{is_hidden, name_of, natural_order, sort_by_path};
use crate::fault::Fault;

/// So many archives in an archive may pass a limit and cost only themselves. Each may have filled
/// the temporary folder up to that limit first.
const OVERSIZED_ARCHIVES_TOLERATED: usize = 3;

/// The files below a folder or in an archive. An archive among them counts as a folder.
pub struct FileTree {
    /// In natural order. None is in a hidden folder.
    pub files: Vec<SourceFile>,
    /// The folders that hold no file of their own, each ending in `/`.
    pub bare_folders: Vec<String>,
    /// The archives on the disk that were opened.
    pub archives: Vec<PathBuf>,
    /// The path of each link that leads somewhere, and that of its target if it lies inside too.
    pub links: Vec<(String, Option<String>)>,
    /// What the user should know.
    pub warnings: Vec<Message>,
}

impl FileTree {
    /// `None` if `path` is neither a folder nor an archive. Of the archives and the folders in a
    /// folder, only those whose paths are `wanted` are opened. A folder's path ends in `/`.
    ///
    /// It fails if `path` is an archive that is damaged or past a limit.
    pub fn of(path: &Path, wanted: impl Fn(&str) -> bool) -> Result<Option<Self>, Fault> {
        let mut skipped = Skipped::default();
        let mut unpacker = Unpacker::default();
        unpacker.oversized_tolerated = OVERSIZED_ARCHIVES_TOLERATED;
        let mut files = if path.is_dir() {
            let all =
                walk_within(path, usize::MAX, |_| true, Some(&wanted), &mut skipped).into_iter();
            let (opened, mut files): (Vec<_>, Vec<_>) =
                all.partition(|file| is_named_as_archive(&file.path) && wanted(&file.path));
            files.extend(unpacker.unpack_among(opened, &mut skipped));
            files
        } else {
            let name = path.to_string_lossy();
            let archive = SourceFile::named(path, name.to_string());
            let unpacked = unpacker.unpack_source(&archive, &mut skipped);
            let Some(files) = unpacked.map_err(|fault| fault.in_file(&name))? else {
                return Ok(None);
            };
            files
        };
        sort_by_path(&mut files);
        Ok(Some(Self {
            files,
            bare_folders: skipped.bare_folders,
            archives: unpacker.on_disk,
            links: skipped.links,
            warnings: skipped.warnings,
        }))
    }
}

/// The files below a folder that are not hidden, in natural order. What cannot be read, such as a
/// link that leads nowhere, is among them, so that nothing is passed over in silence.
pub fn files_in_order(folder: &Path) -> Vec<PathBuf> {
    let mut files = walk(folder, usize::MAX, &mut Skipped::default());
    files.retain(|file| !file.path.split('/').any(|name| name.starts_with('.') || is_hidden(name)));
    let place =
        |file: &SourceFile| file.on_disk().map_or_else(|| folder.join(&file.path), Into::into);
    files.iter().map(place).collect()
}

/// Every file down to `depth`, through links, in natural order. Each has its size. What cannot be
/// read is among them, with its fault.
pub(crate) fn walk(root: &Path, depth: usize, skipped: &mut Skipped) -> Vec<SourceFile> {
    walk_sizing(root, depth, |_| true, skipped)
}

/// The same, with the size of only the files whose paths need one. Looking one up takes half as
/// long as reading a small file.
pub(crate) fn walk_sizing(
    root: &Path,
    depth: usize,
    needs_size: fn(&str) -> bool,
    skipped: &mut Skipped,
) -> Vec<SourceFile> {
    walk_within(root, depth, needs_size, None, skipped)
}

/// Whether to go into the folder at this path, which ends in `/`.
type FolderFilter<'a> = Option<&'a dyn Fn(&str) -> bool>;

fn walk_within(
    root: &Path,
    depth: usize,
    needs_size: fn(&str) -> bool,
    enters: FolderFilter<'_>,
    skipped: &mut Skipped,
) -> Vec<SourceFile> {
    let mut walk = DiskWalk {
        enters,
        root,
        most_depth: depth,
        needs_size,
        followed: HashSet::new(),
        bare_folders: BTreeSet::new(),
        files: Vec::new(),
        skipped,
    };
    walk.add_folder(root, 0);
    let DiskWalk { bare_folders, mut files, .. } = walk;
    sort_by_path(&mut files);
    let bare_folders = bare_folders.iter().map(|folder| format!("{}/", path_below(root, folder)));
    skipped.bare_folders.extend(bare_folders);
    files
}

struct DiskWalk<'a> {
    root: &'a Path,
    most_depth: usize,
    enters: FolderFilter<'a>,
    needs_size: fn(&str) -> bool,
    /// The folders that some link has led to.
    followed: HashSet<PathBuf>,
    /// The folders in which no file has been found so far.
    bare_folders: BTreeSet<PathBuf>,
    files: Vec<SourceFile>,
    skipped: &'a mut Skipped,
}

impl DiskWalk<'_> {
    /// `top` is the root, or a link that lies `depth` below it.
    fn add_folder(&mut self, top: &Path, depth: usize) {
        let mut files = Vec::new();
        let mut links = Vec::new();
        let mut entries = WalkDir::new(top).max_depth(self.most_depth - depth).into_iter();
        while let Some(entry) = entries.next() {
            match entry {
                Err(error) => {
                    let place = error.path().unwrap_or(top).to_owned();
                    let cause = error.into_io_error().unwrap_or(io::ErrorKind::Other.into());
                    self.add_unreadable(&place, cause);
                }
                Ok(entry) if entry.depth() == 0 => {}
                Ok(entry) if entry.path_is_symlink() => links.push(entry),
                Ok(entry) if entry.file_type().is_file() => {
                    self.note_file_at(entry.path());
                    files.push(entry);
                }
                // A pipe or a device might never end.
                Ok(entry) if !entry.file_type().is_dir() => self.skip(entry.path()),
                Ok(entry) if !self.enters(&entry) => {
                    self.skip(entry.path());
                    entries.skip_current_dir();
                }
                Ok(entry) => {
                    self.bare_folders.insert(entry.into_path());
                }
            }
        }
        // Each size takes a call to the system, so they are looked up on all threads. Files tend
        // to be made in the order of their names, in which the system then finds them sooner.
        let Self { root, needs_size, .. } = *self;
        let with_path = |entry: DirEntry| (path_below(root, entry.path()), entry);
        let mut files: Vec<_> = files.into_par_iter().map(with_path).collect();
        files.par_sort_unstable_by(|(one, _), (other, _)| natural_order(one, other));
        self.files.par_extend(files.into_par_iter().map(|(path, entry)| {
            let about = if needs_size(&path) { entry.metadata().ok() } else { None };
            SourceFile::new(path, Place::Disk(entry.into_path()), about.map(|about| about.len()))
        }));
        links.sort_by_cached_key(|link| link_order(&path_below(root, link.path())));
        for link in links {
            self.add_link(&link, depth + link.depth());
        }
    }

    fn enters(&self, folder: &DirEntry) -> bool {
        let path = || format!("{}/", path_below(self.root, folder.path()));
        !has_hidden_name(folder) && self.enters.is_none_or(|enters| enters(&path()))
    }

    fn add_link(&mut self, link: &DirEntry, depth: usize) {
        let place = link.path();
        let target = match place.metadata() {
            Ok(target) => target,
            Err(error) => return self.add_unreadable(place, error),
        };
        let inside = || {
            let (root, real) = (self.root.canonicalize().ok()?, place.canonicalize().ok()?);
            real.starts_with(&root).then(|| path_below(&root, &real).into())
        };
        self.skipped.links.push((path_below(self.root, place).into(), inside()));
        if target.is_file() {
            let path = path_below(self.root, place);
            self.files.push(SourceFile::new(path, Place::Disk(place.into()), Some(target.len())));
        } else if target.is_dir() && self.follows(place, depth) && self.enters(link) {
            self.bare_folders.insert(place.into());
            self.add_folder(place, depth);
        } else {
            self.skip(place);
        }
    }

    fn skip(&mut self, place: &Path) {
        self.skipped.quietly(&path_below(self.root, place));
    }

    /// Whether this link to a folder is the first that leads there, and does not lead back up.
    fn follows(&mut self, link: &Path, depth: usize) -> bool {
        let Ok(target) = link.canonicalize() else { return true };
        let mut above = link.ancestors().skip(1).take(depth);
        let leads_up =
            above.any(|folder| folder.canonicalize().is_ok_and(|folder| folder == target));
        let leads_above_root = self.root.canonicalize().is_ok_and(|root| root.starts_with(&target));
        !leads_up && !leads_above_root && self.followed.insert(target)
    }

    fn add_unreadable(&mut self, on_disk: &Path, error: io::Error) {
        let fault = Fault::unreadable(error);
        self.bare_folders.remove(on_disk);
        let place = if on_disk.is_symlink() {
            self.note_file_at(on_disk);
            Place::DeadLink(fault)
        } else {
            Place::Broken(fault)
        };
        self.files.push(SourceFile::new(path_below(self.root, on_disk), place, Some(0)));
    }

    fn note_file_at(&mut self, place: &Path) {
        if let Some(folder) = place.parent() {
            self.bare_folders.remove(folder);
        }
    }
}

fn has_hidden_name(entry: &DirEntry) -> bool {
    is_hidden(&name_of(entry.file_name()))
}

/// Of two links to one folder, the first in this order is followed: by name, but with a folder's
/// own links after those in its subfolders. An archive is walked in the same order.
fn link_order(path: &str) -> Vec<(bool, String)> {
    let names = path.split_inclusive('/');
    names.map(|name| (!name.ends_with('/'), name.trim_end_matches('/').into())).collect()
}

/// The path as text, of which each name may have an encoding of its own. The root's is `.`.
fn path_below(root: &Path, place: &Path) -> CompactString {
    let names = place.strip_prefix(root).unwrap_or(place).iter().map(name_of);
    let path = names.reduce(|folders, name| folders + "/" + &name);
    path.as_deref().unwrap_or(".").into()
}

/// What is said of a file that is not read.
pub(crate) enum Skip {
    Quietly,
    WithWarning(Message),
    /// It is not listed, since it is no file.
    WarningOnly(Message),
}

/// Which files were skipped, and what the user should know of some.
#[derive(Default)]
pub(crate) struct Skipped {
    /// A folder that is not entered stands for all that is in it.
    pub(crate) files: Vec<String>,
    pub(crate) warnings: Vec<Message>,
    /// Stored answers on the disk that others outrank. They are not read, but must not be lost.
    pub(crate) answers: Vec<PathBuf>,
    /// The folders that hold no file of their own, each ending in `/`.
    pub(crate) bare_folders: Vec<String>,
    /// As [`FileTree::links`].
    pub(crate) links: Vec<(String, Option<String>)>,
}

impl Skipped {
    /// Lists a file that nobody would expect to be read.
    pub(crate) fn quietly(&mut self, path: &str) {
        self.files.push(path.into());
    }

    /// Lists a file that might have been meant to be read.
    pub(crate) fn with_warning(&mut self, path: &str, why: Message) {
        self.quietly(path);
        self.warn(path, why);
    }

    pub(crate) fn warn(&mut self, path: &str, what: Message) {
        self.warnings.push(what.about(path));
    }

    pub(crate) fn record(&mut self, path: &str, skip: Skip) {
        match skip {
            Skip::Quietly => self.quietly(path),
            Skip::WithWarning(why) => self.with_warning(path, why),
            Skip::WarningOnly(what) => self.warn(path, what),
        }
    }

    /// Takes out the files for which there is a reason, and records them in order. The reasons are
    /// sought on all threads.
    pub(crate) fn take_out(
        &mut self,
        files: &mut Vec<SourceFile>,
        reason: impl Fn(&SourceFile) -> Option<Skip> + Sync,
    ) {
        let reason_at = |(place, file)| Some((place, reason(file)?));
        let reasons: Vec<_> = files.par_iter().enumerate().filter_map(reason_at).collect();
        if reasons.is_empty() {
            return;
        }
        let mut reasons = reasons.into_iter().peekable();
        let mut place = 0;
        files.retain(|file| {
            let reason = reasons.next_if(|&(skipped, _)| skipped == place);
            place += 1;
            let Some((_, skip)) = reason else { return true };
            self.record(&file.path, skip);
            false
        });
    }

    /// Takes in those of one source, whose paths are to start with `prefix`.
    pub(crate) fn add(&mut self, mut other: Self, prefix: &str) {
        other.files.par_sort_by(|a, b| natural_order(a, b));
        other.files.iter_mut().for_each(|path| path.insert_str(0, prefix));
        self.files.append(&mut other.files);
        self.answers.extend(other.answers);
        self.warnings.extend(
            other
                .warnings
                .into_iter()
                .map(|warning| Message::joined([Message::verbatim(prefix), warning], "")),
        );
    }
}
