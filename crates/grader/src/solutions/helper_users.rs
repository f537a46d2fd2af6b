//! The programs that a changed helper bears on.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use ladderpipe_judge::{EntryPoint, Source};

use super::item::{BytesRead, Item, folder_and_file};
use super::listing::{ItemListing, lone_item};
use super::projects::Projects;
use super::submission::solution_name;

/// The `known` solutions that still ask for a file which is gone, and lie beside it or above it.
pub(super) fn users_of_deleted_helper(
    helper: &str,
    known: &HashSet<String>,
    bytes_read: &BytesRead,
) -> Vec<Item> {
    if known.contains(helper) || !Source::has_known_name(Path::new(helper)) {
        return Vec::new();
    }
    let folder = folder_and_file(helper).0;
    let near = [folder, folder_above(folder)];
    let names: BTreeSet<&String> =
        known.iter().filter(|name| near.contains(&folder_and_file(name).0)).collect();
    let items = names.into_iter().map(|name| lone_item(name.clone(), Path::new(name), bytes_read));
    items.filter(|item| item.mentions_file(helper)).collect()
}

fn folder_above(folder: &str) -> &str {
    folder_and_file(folder.trim_end_matches('/')).0
}

/// The programs that were not given, but need a file that was. They are sought beside that file, in
/// the folder above it, and among the `known` solutions.
pub(super) fn users_of_given_helpers<'a>(
    listing: &ItemListing,
    known: impl Iterator<Item = &'a String>,
) -> Vec<Item> {
    let may_be_helper = |item: &&Item| {
        item.was_given_itself()
            && item.source().is_ok_and(|it| it.entry_point() != EntryPoint::Present)
    };
    let helpers: HashSet<&str> =
        listing.items.iter().filter(may_be_helper).map(|it| &*it.name).collect();
    if helpers.is_empty() {
        return Vec::new();
    }
    let is_header = |item: &&Item| item.source().is_ok_and(|it| it.is_header());
    let headers: Vec<&str> = listing
        .items
        .iter()
        .filter(may_be_helper)
        .filter(is_header)
        .map(|it| folder_and_file(&it.name).1)
        .collect();
    let projects = Projects::new(&[], &[], false, &listing.bytes_read);
    let mut candidates: BTreeSet<String> = known.cloned().collect();
    for helper in &helpers {
        let folder = folder_and_file(helper).0;
        for folder in [folder, folder_above(folder)] {
            candidates.extend(projects.sources_on_disk(folder).iter().map(|it| it.name.clone()));
        }
    }
    for item in &listing.items {
        candidates.remove(&item.name);
    }
    let needs_one = |item: &Item| {
        // A compiler follows an `#include` to any folder, which is further than a project is sought.
        if headers.iter().any(|header| item.source().is_ok_and(|it| it.mentions(header))) {
            return true;
        }
        let Ok(project) = projects.of_lone_file(item) else { return false };
        project.helpers().any(|helper| helpers.contains(&*solution_name(helper.name())))
    };
    let items =
        candidates.iter().map(|name| lone_item(name.clone(), Path::new(name), &listing.bytes_read));
    items.filter(|item| item.is_program() && needs_one(item)).collect()
}
