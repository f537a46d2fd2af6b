//! The files below a folder.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::file::{Place, SourceFile};
use super::path::{is_hidden, name_of};
use super::skipped::Skipped;
use crate::fault::Fault;

/// Every file down to `depth`, through links, in no set order.
pub(crate) fn walk(root: &Path, depth: usize, skipped: &mut Skipped) -> Vec<SourceFile> {
    let mut files = Vec::new();
    let mut followed = HashSet::new();
    let mut entries = WalkDir::new(root)
        .min_depth(1)
        .max_depth(depth)
        .follow_links(true)
        .sort_by(|a, b| visit_order(a).cmp(&visit_order(b)))
        .into_iter();
    while let Some(entry) = entries.next() {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {
                let is_repeat = entry.path_is_symlink() && !follow_once(&entry, &mut followed);
                if is_repeat || is_hidden(&name_of(entry.file_name())) {
                    skipped.quietly();
                    entries.skip_current_dir();
                }
            }
            Ok(entry) if entry.file_type().is_file() => {
                let path = path_below(root, entry.path());
                let size = entry.metadata().ok().map(|about| about.len());
                files.push(SourceFile::new(path, Place::Disk(entry.into_path()), size));
            }
            // A pipe or a device might never end.
            Ok(_) => skipped.quietly(),
            Err(error) => match unreadable(root, error) {
                Some(file) => files.push(file),
                None => skipped.quietly(),
            },
        }
    }
    files
}

/// Whether a link to a folder is to be followed. It is not if it leads back up, nor if another has
/// led there: links that lead to one another would multiply without ever forming a loop.
fn follow_once(link: &DirEntry, followed: &mut HashSet<PathBuf>) -> bool {
    let Ok(target) = link.path().canonicalize() else { return true };
    let mut above = link.path().ancestors().skip(1).take(link.depth());
    let leads_up = above.any(|folder| folder.canonicalize().is_ok_and(|folder| folder == target));
    !leads_up && followed.insert(target)
}

/// The order decides which of two links to the same folder is followed, so plain files need none.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum VisitOrder {
    File,
    Folder(String),
    Link(String),
}

fn visit_order(entry: &DirEntry) -> VisitOrder {
    if entry.path_is_symlink() {
        VisitOrder::Link(name_of(entry.file_name()))
    } else if entry.file_type().is_dir() {
        VisitOrder::Folder(name_of(entry.file_name()))
    } else {
        VisitOrder::File
    }
}

fn path_below(root: &Path, path: &Path) -> String {
    let names: Vec<String> = path.strip_prefix(root).unwrap_or(path).iter().map(name_of).collect();
    if names.is_empty() { ".".to_owned() } else { names.join("/") }
}

/// The file that the error is about. `None` for a link to a folder above it.
fn unreadable(root: &Path, error: walkdir::Error) -> Option<SourceFile> {
    let on_disk = error.path()?.to_owned();
    let fault = Fault::unreadable(error.into_io_error()?);
    let place = if on_disk.is_symlink() { Place::DeadLink(fault) } else { Place::Broken(fault) };
    Some(SourceFile::new(path_below(root, &on_disk), place, Some(0)))
}
