//! The items that the given paths stand for.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use ladderpipe_io::{FileTree, TreeFile};

use super::item::{BytesRead, Item, ItemKind};
use super::litter::Litter;
use super::submission::solution_name;
use crate::error::Error;

#[derive(Default)]
pub(super) struct ItemListing {
    /// Each once.
    pub(super) items: Vec<Item>,
    /// The paths that were given but are not there.
    pub(super) missing: Vec<(PathBuf, io::Error)>,
    pub(super) archives: Vec<PathBuf>,
    pub(super) warnings: Vec<String>,
    pub(super) bytes_read: BytesRead,
}

impl ItemListing {
    /// Whatever lies in one of the `ignored` places is left out, unless it is a source.
    pub(super) fn of(paths: &[&Path], ignored: &[PathBuf]) -> Result<Self, Error> {
        let mut listing = Self::default();
        for &path in paths {
            match path.metadata() {
                Ok(_) => listing.add(path, ignored)?,
                Err(error) => listing.missing.push((path.into(), error)),
            }
        }
        listing.drop_repeats();
        Ok(listing)
    }

    pub(super) fn drop_repeats(&mut self) {
        let mut seen = HashSet::new();
        self.items.retain(|item| seen.insert(item.name.clone()));
    }

    fn add(&mut self, path: &Path, ignored: &[PathBuf]) -> Result<(), Error> {
        let ignored = names_below(path, ignored);
        let is_ignored = |below: &str| ignored.iter().any(|it| Path::new(below).starts_with(it));
        let is_wanted = |below: &str| !is_ignored(below) && !Litter::default().holds(below);
        let name = solution_name(path);
        let Some(tree) = FileTree::of(path, is_wanted)? else {
            self.items.push(lone_item(name, path, &self.bytes_read));
            return Ok(());
        };
        self.archives.extend(tree.archives.into_iter().chain(path.is_file().then(|| path.into())));
        self.warnings.extend(tree.warnings);

        let root = if name.is_empty() || name.ends_with('/') { name } else { name + "/" };
        let litter = Litter::among(tree.files.iter().map(TreeFile::path));
        let files = tree.files.into_iter().map(|file| (file.path().to_owned(), Some(file)));
        let folders = tree.bare_folders.into_iter().map(|folder| (folder, None));
        for (below, file) in files.chain(folders) {
            let mut item = Item::new(format!("{root}{below}"), root.len(), file, &self.bytes_read);
            if below == "." {
                item.name = root.trim_end_matches('/').into();
                item.given_length = item.name.len();
            }
            let ending = if matches!(item.kind, ItemKind::Unreadable(_)) { "/" } else { "" };
            item.is_litter = below != "." && litter.holds(&format!("{below}{ending}"));
            if item.kind == ItemKind::Source || !is_ignored(&below) {
                self.items.push(item);
            }
        }
        Ok(())
    }
}

/// The item of a file that is given by itself.
pub(super) fn lone_item(name: String, path: &Path, bytes_read: &BytesRead) -> Item {
    let length = name.len();
    Item::new(name, length, Some(TreeFile::lone(path)), bytes_read)
}

/// The paths of those `places` that lie below the `folder`, from there.
fn names_below(folder: &Path, places: &[PathBuf]) -> Vec<String> {
    let Ok(folder) = folder.canonicalize() else { return Vec::new() };
    let below = |place: &PathBuf| {
        Some(solution_name(place.canonicalize().ok()?.strip_prefix(&folder).ok()?))
    };
    places.iter().filter_map(below).filter(|name| !name.is_empty()).collect()
}
