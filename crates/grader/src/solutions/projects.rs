//! Joining each program with the helpers that it may use, and finding the programs that a changed
//! helper bears on.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use ladderpipe_io::Message;
use ladderpipe_runner::{EntryPoint, Language, Neighbour, ProgramFile, Project};

use super::listing::{BytesRead, Item, ItemListing, folder_and_file, lone_item, solution_name};
use super::students::Owner;

/// A program with its helpers.
#[derive(Clone)]
pub(super) struct Gathered {
    pub(super) project: Project,
    /// Its main file first.
    pub(super) files: Vec<GatheredFile>,
}

#[derive(Clone)]
pub(super) struct GatheredFile {
    pub(super) name: String,
    pub(super) on_disk: Option<PathBuf>,
    pub(super) digest: u64,
}

/// It finds a program's neighbours among the items or, for a file that was given by itself, on the
/// disk. Only what it gathers is copied for the compiler, so it decides what a solution can reach.
pub(super) struct Projects<'a> {
    items: &'a [Item],
    owners: &'a [Owner],
    /// Whether the owners are surely different people.
    is_class: bool,
    /// The places of the sources in each folder, and in each hand-in.
    by_folder: HashMap<&'a str, Vec<usize>>,
    by_hand_in: HashMap<&'a str, Vec<usize>>,
    on_disk: RefCell<HashMap<String, Rc<[Item]>>>,
    /// Each source that a program has been offered.
    offered: RefCell<HashMap<*const ProgramFile, GatheredFile>>,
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
        let mut by_hand_in: HashMap<_, Vec<usize>> = HashMap::new();
        for (place, item) in items.iter().enumerate().filter(|(_, item)| item.is_source()) {
            by_folder.entry(folder_and_file(&item.name).0).or_default().push(place);
            by_hand_in.entry(&*owners[place].claim.hand_in).or_default().push(place);
        }
        let (on_disk, offered) = Default::default();
        Self { items, owners, is_class, by_folder, by_hand_in, on_disk, offered, bytes_read }
    }

    /// The project whose main file is the item at this place. It fails if that cannot be read.
    pub(super) fn of(&self, place: usize) -> Result<Gathered, Message> {
        let item = &self.items[place];
        if item.was_given_itself() && !self.is_class {
            return self.of_lone_file(item);
        }
        self.gather(item, |folder| self.listed_neighbours(place, folder))
    }

    fn gather(
        &self,
        main: &Item,
        files_in: impl Fn(&str) -> Vec<Neighbour>,
    ) -> Result<Gathered, Message> {
        let project = Project::gather(Arc::clone(main.source().map_err(Message::clone)?), files_in);
        let offered = self.offered.borrow();
        let helpers = project.helpers().filter_map(|it| offered.get(&Arc::as_ptr(it)).cloned());
        let files = [GatheredFile::of(main)].into_iter().chain(helpers).collect();
        Ok(Gathered { project, files })
    }

    /// The project of a file on the disk. Unless it is all that the user has given, it is kept from
    /// other solutions as it would be if its folder had been given.
    fn of_lone_file(&self, item: &Item) -> Result<Gathered, Message> {
        self.gather(item, |folder| {
            let path = folder_from(&item.name, folder);
            let files = self.sources_on_disk(&path);
            let is_own = item.sees_its_folder || share_a_project(&item.name, &path);
            let may_use = |other: &&Item| match folder {
                _ if other.name == item.name => false,
                _ if folder.starts_with("..") && !may_look_above(item, &path) => false,
                "" => is_own || !is_solution(other),
                _ => is_own || !files.iter().any(is_solution),
            };
            // A link that is called `a.h` must not fetch an answer, or a file from elsewhere.
            let is_in_place = |other: &&Item| {
                let real = other.on_disk().and_then(|path| path.canonicalize().ok());
                let Some(real) = real.filter(|it| ProgramFile::has_known_name(it)) else {
                    return false;
                };
                let here = Path::new(".").canonicalize();
                here.is_ok_and(|here| real.starts_with(here))
                    || !Path::new(&other.name).is_symlink()
            };
            let others = files.iter().filter(may_use).filter(is_in_place);
            others.filter_map(|it| self.neighbour(it, folder_and_file(&it.name).1)).collect()
        })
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

    /// The student's own files come first: those of the same try, and then the latest.
    fn listed_neighbours(&self, main: usize, folder: &str) -> Vec<Neighbour> {
        let listed = self.by_folder.get(&*folder_from(&self.items[main].name, folder));
        let mut places = listed.cloned().unwrap_or_default();
        places.retain(|&other| self.may_use(main, other));
        let attempt = |place: usize| &self.owners[place].claim.attempt;
        let is_own = |place: usize| self.owners[place].key == self.owners[main].key;
        let nearness = |place: usize| (is_own(place), attempt(place).order == attempt(main).order);
        places.sort_by(|&a, &b| nearness(b).cmp(&nearness(a)).then(attempt(b).compare(attempt(a))));
        let mut neighbours = Vec::new();
        for place in places {
            let (item, claim) = (&self.items[place], &self.owners[place].claim);
            let own_names = [Some(folder_and_file(&claim.own_path).1), claim.short_name.as_deref()];
            let own_names = own_names.into_iter().flatten().filter(|_| is_own(place));
            let mut names: Vec<&str> = own_names.chain([folder_and_file(&item.name).1]).collect();
            names.dedup();
            neighbours.extend(names.into_iter().filter_map(|name| self.neighbour(item, name)));
        }
        neighbours
    }

    /// Nobody is to pass by a classmate's work. Outside a class the entries may all be one person's,
    /// though, so one that holds no solution is taken for shared code.
    fn may_use(&self, main: usize, other: usize) -> bool {
        let owner = &self.owners[other];
        if owner.key == self.owners[main].key {
            return true;
        }
        if self.is_class {
            return owner.key.is_none() && !self.items[other].is_program();
        }
        let hand_in = self.by_hand_in.get(&*owner.claim.hand_in).into_iter().flatten();
        share_a_project(&self.items[main].name, &self.items[other].name)
            || !hand_in.into_iter().any(|&place| is_solution(&self.items[place]))
    }

    fn neighbour(&self, item: &Item, name: &str) -> Option<Neighbour> {
        let source = Arc::clone(item.source().ok()?);
        let mut offered = self.offered.borrow_mut();
        offered.entry(Arc::as_ptr(&source)).or_insert_with(|| GatheredFile::of(item));
        Some(Neighbour { name: name.into(), source })
    }
}

impl GatheredFile {
    fn of(item: &Item) -> Self {
        Self { name: item.name.clone(), on_disk: item.on_disk(), digest: item.digest() }
    }
}

fn is_solution(item: &Item) -> bool {
    item.source().is_ok_and(|source| source.entry_point() == EntryPoint::Present)
}

/// A package has its siblings above it, `src` has `include` beside it, and a repository may have
/// shared code anywhere below the current folder.
fn may_look_above(item: &Item, folder: &str) -> bool {
    let has_packages = Language::of(Path::new(&item.name)).is_some_and(Language::has_packages);
    let is_below_here = !folder.starts_with("..") && !Path::new(folder).has_root();
    has_packages || is_below_here || item.name.split('/').any(|step| step == "src")
}

/// Whether the other path lies in the `src` that holds the file.
fn share_a_project(file: &str, other: &str) -> bool {
    let src = format!("/{file}").find("/src/");
    src.is_some_and(|start| other.starts_with(&file[..start + "src/".len()]))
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
        let Ok(gathered) = projects.of_lone_file(item) else { return false };
        gathered.files.iter().any(|file| helpers.contains(&*file.name))
    };
    let items =
        candidates.iter().map(|name| lone_item(name.clone(), Path::new(name), &listing.bytes_read));
    items.filter(|item| item.is_program() && needs_one(item)).collect()
}
