//! Joining each program with the helpers that it may use, and finding the programs that a changed
//! helper bears on.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use ladderpipe_runner::{EntryPoint, Language, Neighbour, ProgramFile, Project};

use super::listing::{BytesRead, Item, ItemListing, folder_and_file, lone_item};
use super::members::Owner;
use super::submissions::solution_name;

/// It finds a program's neighbours among the items or, for a file that was given by itself, on the
/// disk.
pub(super) struct Projects<'a> {
    items: &'a [Item],
    owners: &'a [Owner],
    is_class: bool,
    /// The places of the sources in each folder.
    by_folder: HashMap<&'a str, Vec<usize>>,
    on_disk: RefCell<HashMap<String, Rc<[Item]>>>,
    bytes_read: &'a BytesRead,
}

impl<'a> Projects<'a> {
    pub(super) fn new(
        items: &'a [Item],
        owners: &'a [Owner],
        is_class: bool,
        bytes_read: &'a BytesRead,
    ) -> Self {
        let mut by_folder: HashMap<_, Vec<usize>> = HashMap::new();
        for (place, item) in items.iter().enumerate().filter(|(_, item)| item.is_source()) {
            by_folder.entry(folder_and_file(&item.name).0).or_default().push(place);
        }
        Self { items, owners, is_class, by_folder, on_disk: RefCell::default(), bytes_read }
    }

    /// The project whose main file is the item at this place. It fails if that cannot be read.
    pub(super) fn of(&self, place: usize) -> Result<Project, String> {
        let item = &self.items[place];
        if item.was_given_itself() && !self.owners[place].is_upload {
            return self.of_lone_file(item);
        }
        let files_in = |folder: &str| self.listed_neighbours(place, folder);
        Ok(Project::gather(Arc::clone(item.source()?), files_in))
    }

    /// The project of a file on the disk.
    fn of_lone_file(&self, item: &Item) -> Result<Project, String> {
        let files_in = |folder: &str| {
            if folder.starts_with("..") && !may_look_above(item) {
                return Vec::new();
            }
            let files = self.sources_on_disk(&folder_from(&item.name, folder));
            let others = files.iter().filter(|other| other.name != item.name);
            others.filter_map(|other| neighbour(other, folder_and_file(&other.name).1)).collect()
        };
        Ok(Project::gather(Arc::clone(item.source()?), files_in))
    }

    /// In the order of their names. `folder` is empty, or ends in `/`.
    fn sources_on_disk(&self, folder: &str) -> Rc<[Item]> {
        let list = || {
            let entries = Path::new(".").join(folder).read_dir().into_iter().flatten().flatten();
            let mut paths: Vec<_> =
                entries.map(|it| Path::new(folder).join(it.file_name())).collect();
            paths.retain(|path| ProgramFile::has_known_name(path));
            paths.sort();
            paths.iter().map(|path| lone_item(solution_name(path), path, self.bytes_read)).collect()
        };
        Rc::clone(self.on_disk.borrow_mut().entry(folder.into()).or_insert_with(list))
    }

    /// The student's own files come first, and of those the latest.
    fn listed_neighbours(&self, main: usize, folder: &str) -> Vec<Neighbour> {
        let listed = self.by_folder.get(&*folder_from(&self.items[main].name, folder));
        let mut places = listed.cloned().unwrap_or_default();
        places.retain(|&other| self.may_use(main, other, folder));
        let is_own = |place: usize| self.owners[place].student == self.owners[main].student;
        places
            .sort_by_key(|&place| std::cmp::Reverse((is_own(place), &self.owners[place].attempt)));
        let mut neighbours = Vec::new();
        for place in places {
            let item = &self.items[place];
            let short_name = self.owners[place].short_name.as_deref().filter(|_| is_own(place));
            let names = short_name.into_iter().chain([folder_and_file(&item.name).1]);
            neighbours.extend(names.filter_map(|name| neighbour(item, name)));
        }
        neighbours
    }

    /// Nobody is to pass by including a classmate's work. Outside a class the owners are a guess,
    /// though, and the files of one folder may be one person's whatever their names.
    fn may_use(&self, main: usize, other: usize, folder: &str) -> bool {
        let owner = &self.owners[main];
        let others_student = &self.owners[other].student;
        if others_student.is_none() || *others_student == owner.student {
            return true;
        }
        if owner.is_upload {
            false
        } else if self.is_class {
            // In a flat class `Board.java` looks like a student's, until a program asks for it.
            let other = &self.items[other];
            folder.is_empty() && !other.is_program() && self.items[main].mentions_file(&other.name)
        } else {
            !folder.starts_with("..") || may_look_above(&self.items[main])
        }
    }
}

/// A package has its siblings above it, and `src` has `include` beside it.
fn may_look_above(item: &Item) -> bool {
    let has_packages = Language::of(Path::new(&item.name)).is_some_and(Language::has_packages);
    has_packages || item.name.split('/').any(|step| step == "src")
}

/// A link that is called `a.h` must not fetch an answer file.
fn neighbour(item: &Item, name: &str) -> Option<Neighbour> {
    if let Some(path) = item.on_disk()
        && !ProgramFile::has_known_name(&path.canonicalize().ok()?)
    {
        return None;
    }
    Some(Neighbour { name: name.into(), source: Arc::clone(item.source().ok()?) })
}

/// Where a `folder` that has `..` only at its start leads from the folder of the `file`.
fn folder_from(file: &str, mut folder: &str) -> String {
    let mut start = folder_and_file(file).0;
    while let Some(rest) = folder.strip_prefix("../")
        && let Some(inner) = start.strip_suffix('/').filter(|inner| !inner.ends_with(".."))
    {
        start = folder_and_file(inner).0;
        folder = rest;
    }
    format!("{start}{folder}")
}

/// The `known` solutions that still ask for a file which is gone, and lie beside it or above it.
pub(super) fn users_of_deleted_helper(
    helper: &str,
    known: &HashSet<String>,
    bytes_read: &BytesRead,
) -> Vec<Item> {
    if known.contains(helper) || !ProgramFile::has_known_name(Path::new(helper)) {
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
