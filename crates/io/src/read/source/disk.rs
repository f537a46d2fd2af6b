//! The files below a folder.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::Path;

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
        .sort_by(|a, b| link_name(a).cmp(&link_name(b)))
        .into_iter();
    while let Some(entry) = entries.next() {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {
                // Links that lead to one another would multiply without ever forming a loop.
                let is_repeat = entry.path_is_symlink()
                    && entry.path().canonicalize().is_ok_and(|target| !followed.insert(target));
                if is_repeat || is_hidden(&name_of(entry.file_name())) {
                    skipped.quietly();
                    entries.skip_current_dir();
                }
            }
            Ok(entry) if entry.file_type().is_file() => files.push(SourceFile {
                path: path_below(root, entry.path()),
                size: entry.metadata().ok().map(|about| about.len()),
                place: Place::Disk(entry.into_path()),
            }),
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

/// Only the links need an order: it decides which of two to the same folder is followed.
fn link_name(entry: &DirEntry) -> Option<&OsStr> {
    entry.path_is_symlink().then(|| entry.file_name())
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
    Some(SourceFile { path: path_below(root, &on_disk), place, size: Some(0) })
}
