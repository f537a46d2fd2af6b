//! What one folder on the disk holds.

use std::fs::DirEntry;
use std::io;
use std::path::Path;
use std::sync::Arc;

use compact_str::CompactString;
use rayon::prelude::*;

use super::file::{Place, SourceFile};
use super::path::{joined, name_of};
use crate::fault::Fault;

/// One thread reads so many names from the folder, while the others look up those before them.
const ENTRIES_AT_ONCE: usize = 4096;
/// Fewer look-ups are not worth handing to another thread.
const ENTRIES_IN_A_JOB: usize = 32;

/// A folder that is a source, or lies below one.
pub(super) struct DiskFolder {
    pub(super) on_disk: Arc<Path>,
    /// Below the source, whose own is `.`.
    pub(super) path: CompactString,
    /// It is 0 for the source.
    pub(super) depth: usize,
    pub(super) reached: Reached,
}

/// How a folder is entered from the one above it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reached {
    Directly,
    ThroughALink,
}

/// What a name in a folder leads to.
pub(super) enum Child {
    /// It may be one that cannot be read, with its fault.
    File(SourceFile),
    Folder(DiskFolder),
    /// A pipe or a device, which might never end.
    Device,
}

pub(super) struct Children {
    /// The links that lead nowhere, and then the files that are no links, in the system's order.
    pub(super) files: Vec<SourceFile>,
    /// By name and with the links last, which decides which of two links to a folder is followed.
    pub(super) others: Vec<Child>,
}

struct Found {
    is_link: bool,
    child: Child,
}

impl DiskFolder {
    pub(super) fn root(on_disk: &Path) -> Self {
        Self { on_disk: on_disk.into(), path: ".".into(), depth: 0, reached: Reached::Directly }
    }

    pub(super) fn children(&self) -> Children {
        let mut files = Vec::new();
        let mut dead_links = Vec::new();
        let mut others = Vec::new();
        self.for_each_child(|found| match found {
            Found { is_link: false, child: Child::File(file) } => files.push(file),
            Found { child: Child::File(file), .. } if matches!(file.place, Place::DeadLink(_)) => {
                dead_links.push(file);
            }
            other => others.push(other),
        });
        files.splice(..0, dead_links);
        others.par_sort_by(|a, b| a.order().cmp(&b.order()));
        Children { files, others: others.into_iter().map(|found| found.child).collect() }
    }

    fn for_each_child(&self, mut visit: impl FnMut(Found)) {
        let mut entries = match self.on_disk.read_dir() {
            Ok(entries) => entries,
            Err(error) => return visit(self.failure(error)),
        };
        let mut read_names = || entries.by_ref().take(ENTRIES_AT_ONCE).collect::<Vec<_>>();
        let mut names = read_names();
        while names.len() == ENTRIES_AT_ONCE {
            let (next_names, found) = rayon::join(&mut read_names, || self.look_up_all(names));
            found.into_iter().for_each(&mut visit);
            names = next_names;
        }
        self.look_up_all(names).into_iter().for_each(visit);
    }

    fn look_up_all(&self, entries: Vec<io::Result<DirEntry>>) -> Vec<Found> {
        let look_up = |entry: io::Result<DirEntry>| match entry {
            Ok(entry) => self.found(&entry),
            Err(error) => self.failure(error),
        };
        entries.into_par_iter().with_min_len(ENTRIES_IN_A_JOB).map(look_up).collect()
    }

    fn found(&self, entry: &DirEntry) -> Found {
        let is_link = entry.file_type().is_ok_and(|kind| kind.is_symlink());
        let child = self.look_up(entry).unwrap_or_else(|error| {
            let path = self.path_of(&name_of(&entry.file_name()));
            Child::File(unreadable(path, &entry.path(), error))
        });
        Found { is_link, child }
    }

    /// The folder itself, as a file that cannot be read.
    fn failure(&self, error: io::Error) -> Found {
        let file = unreadable(self.path.clone(), &self.on_disk, error);
        Found { is_link: false, child: Child::File(file) }
    }

    fn look_up(&self, entry: &DirEntry) -> io::Result<Child> {
        let own_kind = entry.file_type()?;
        let target = own_kind.is_symlink().then(|| entry.path().metadata()).transpose()?;
        let kind = target.as_ref().map_or(own_kind, |target| target.file_type());
        let name_on_disk = entry.file_name();
        let name = name_of(&name_on_disk);
        let path = self.path_of(&name);
        if kind.is_dir() {
            let reached = if target.is_some() { Reached::ThroughALink } else { Reached::Directly };
            let on_disk = entry.path().into();
            return Ok(Child::Folder(Self { on_disk, path, depth: self.depth + 1, reached }));
        }
        if !kind.is_file() {
            return Ok(Child::Device);
        }
        let size = target.or_else(|| entry.metadata().ok()).map(|about| about.len());
        let place = if name_on_disk == *name {
            Place::InFolder(Arc::clone(&self.on_disk))
        } else {
            Place::Disk(entry.path())
        };
        Ok(Child::File(SourceFile::new(path, place, size)))
    }

    /// The path below the source of the child that has this name.
    fn path_of(&self, name: &str) -> CompactString {
        if self.depth == 0 { name.into() } else { joined(&joined(&self.path, "/"), name) }
    }
}

impl Found {
    fn order(&self) -> (bool, &str) {
        let path = match &self.child {
            Child::File(file) => &file.path,
            Child::Folder(folder) => &folder.path,
            Child::Device => "",
        };
        (self.is_link, path)
    }
}

fn unreadable(path: CompactString, on_disk: &Path, error: io::Error) -> SourceFile {
    let fault = Fault::unreadable(error);
    let place = if on_disk.is_symlink() { Place::DeadLink(fault) } else { Place::Broken(fault) };
    SourceFile::new(path, place, Some(0))
}
