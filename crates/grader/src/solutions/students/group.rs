//! The items that lie under one name.

use std::collections::HashMap;

use super::attempt::split_extensions;
use crate::solutions::item::{Item, ItemKind, extension};
use crate::solutions::litter::is_name_of_litter_folder;

const ARCHIVE_EXTENSIONS: &[&str] = &["zip", "tar", "tgz", "gz", "7z", "rar", "egg", "alz"];

/// An item, and the names on the way to it from the folder that is being parted.
#[derive(Clone)]
pub(super) struct PlacedItem<'a> {
    /// Its place in the listing.
    pub(super) place: usize,
    pub(super) item: &'a Item,
    /// Those of a folder or an archive end in an empty name.
    pub(super) steps: Vec<&'a str>,
}

impl<'a> PlacedItem<'a> {
    /// `path` is the end of the item's name.
    pub(super) fn new(place: usize, item: &'a Item, path: &'a str) -> Self {
        let mut steps: Vec<&str> = path.split('/').collect();
        if matches!(item.kind, ItemKind::Unopened(_) | ItemKind::Unreadable(_)) {
            steps.push("");
        }
        Self { place, item, steps }
    }
}

/// A file, or a folder or an archive with all that is in it.
pub(super) struct ItemGroup<'a> {
    pub(super) name: &'a str,
    /// Their steps lead on from this name.
    pub(super) entries: Vec<PlacedItem<'a>>,
}

impl<'a> ItemGroup<'a> {
    /// A group for each first step, in order, but none for a folder of litter.
    pub(super) fn all_of(entries: &[PlacedItem<'a>]) -> Vec<Self> {
        let mut groups: Vec<Self> = Vec::new();
        let mut places = HashMap::new();
        for entry in entries {
            let Some((&name, rest)) = entry.steps.split_first() else { continue };
            let place = *places.entry(name).or_insert(groups.len());
            if place == groups.len() {
                groups.push(Self { name, entries: Vec::new() });
            }
            groups[place].entries.push(PlacedItem { steps: rest.into(), ..*entry });
        }
        groups.retain(|group| !group.name.is_empty() && !group.is_litter_folder());
        groups
    }

    fn is_litter_folder(&self) -> bool {
        is_name_of_litter_folder(self.name) && self.items().all(|item| item.is_litter)
    }

    pub(super) fn items(&self) -> impl Iterator<Item = &'a Item> {
        self.entries.iter().map(|entry| entry.item)
    }

    pub(super) fn is_folder(&self) -> bool {
        self.entries.iter().any(|entry| !entry.steps.is_empty())
    }

    pub(super) fn has_source(&self) -> bool {
        self.items().any(Item::is_source)
    }

    pub(super) fn has_program(&self) -> bool {
        self.items().any(Item::is_program)
    }

    /// Its name with no extension. A dot in a folder's name starts none.
    pub(super) fn stem(&self) -> &'a str {
        let has_extension =
            !self.is_folder() || ARCHIVE_EXTENSIONS.contains(&&*extension(self.name));
        if has_extension { split_extensions(self.name).0 } else { self.name }
    }
}
