//! The files below a folder on the disk.
//!
//! Links are followed, but to no folder twice and never back up: links that lead to one another
//! would multiply without ever forming a loop.

use std::collections::{BTreeSet, HashSet};
use std::io;
use std::path::{Path, PathBuf};

use compact_str::CompactString;
use rayon::prelude::*;
use walkdir::{DirEntry, WalkDir};

use super::file::{Place, SourceFile};
use super::path::{is_hidden, name_of};
use super::skipped::Skipped;
use crate::fault::Fault;

/// Every file down to `depth`, through links, in no set order. Each has its size. What cannot be
/// read is among them, with its fault.
pub(crate) fn walk(root: &Path, depth: usize, skipped: &mut Skipped) -> Vec<SourceFile> {
    let mut walk = DiskWalk {
        root,
        most_depth: depth,
        followed: HashSet::new(),
        bare_folders: BTreeSet::new(),
        files: Vec::new(),
        skipped,
    };
    walk.add_folder(root, 0);
    let DiskWalk { bare_folders, files, .. } = walk;
    let bare_folders = bare_folders.iter().map(|folder| format!("{}/", path_below(root, folder)));
    skipped.bare_folders.extend(bare_folders);
    files
}

struct DiskWalk<'a> {
    root: &'a Path,
    most_depth: usize,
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
                Ok(entry) if !entry.file_type().is_dir() => self.skipped.quietly(),
                Ok(entry) if has_hidden_name(&entry) => {
                    self.skipped.quietly();
                    entries.skip_current_dir();
                }
                Ok(entry) => {
                    self.bare_folders.insert(entry.into_path());
                }
            }
        }
        // Each size takes a call to the system, so they are looked up on all threads.
        let root = self.root;
        self.files.par_extend(files.into_par_iter().map(|entry| {
            let size = entry.metadata().ok().map(|about| about.len());
            SourceFile::new(path_below(root, entry.path()), Place::Disk(entry.into_path()), size)
        }));
        links.sort_by_cached_key(|link| link_order(&path_below(root, link.path())));
        for link in links {
            self.add_link(&link, depth + link.depth());
        }
    }

    fn add_link(&mut self, link: &DirEntry, depth: usize) {
        let place = link.path();
        match place.metadata() {
            Err(error) => self.add_unreadable(place, error),
            Ok(target) if target.is_file() => {
                let path = path_below(self.root, place);
                self.files.push(SourceFile::new(
                    path,
                    Place::Disk(place.into()),
                    Some(target.len()),
                ));
            }
            Ok(target)
                if target.is_dir() && self.follows(place, depth) && !has_hidden_name(link) =>
            {
                self.bare_folders.insert(place.into());
                self.add_folder(place, depth);
            }
            Ok(_) => self.skipped.quietly(),
        }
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
        let place =
            if on_disk.is_symlink() { Place::DeadLink(fault) } else { Place::Broken(fault) };
        self.bare_folders.remove(on_disk);
        if on_disk.is_symlink() {
            self.note_file_at(on_disk);
        }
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
