//! The last rule for students: each entry at the top is one.
//!
//! Lone wrapper folders, and folders that name a problem, are looked into. An entry's student is
//! called by its name, less its problem and less the words with which all entries start or end.

use std::collections::{BTreeMap, HashSet};

use super::listing::{Item, is_archive, is_hand_in, is_name_of_litter_folder, without_extension};
use super::problems::{KnownProblems, Naming};
use super::students::Claim;
use super::words::{blanked, words};

/// A file, or a folder or an archive with all that is in it.
#[derive(Clone)]
struct Entry<'a> {
    /// The path of the folder that holds it, which is empty or ends in `/`.
    above: &'a str,
    name: &'a str,
    is_folder: bool,
    /// The places of its items.
    items: Vec<usize>,
    /// What the folders above it name.
    inherited: Naming,
    /// Whether an unknown number in its name is a problem's, and not a student's.
    is_among_problems: bool,
}

impl Entry<'_> {
    fn stem(&self) -> &str {
        let has_extension = !self.is_folder || is_archive(self.name);
        if has_extension { without_extension(self.name) } else { self.name }
    }
}

struct Layout<'a> {
    items: &'a [Item],
    paths: &'a [&'a str],
    known: &'a KnownProblems,
}

/// A claim for each item that is somebody's. `paths` has one for each item, below the folder that
/// is called `root_name`.
pub(super) fn claims(
    items: &[Item],
    paths: &[&str],
    root_name: &str,
    known: &KnownProblems,
) -> Vec<Option<Claim>> {
    let layout = Layout { items, paths, known };
    let all: Vec<usize> = (0..items.len()).collect();
    let entries = layout.students_among(layout.entries(&all, 0, &Naming::Nothing));
    let mut claims = vec![None; items.len()];
    for (entry, name) in layout.named(entries) {
        let name = if name.is_empty() { root_name.into() } else { name };
        for &place in &entry.items {
            let claim = Claim::of_entry(paths[place], entry.above.len());
            let inside = claim.own_path.split_once('/').map_or("", |(_, inside)| inside);
            let naming = known.in_path(inside).or_else(|| layout.naming_of(&entry));
            claims[place] =
                Some(Claim { name: name.clone(), naming, may_be_several: true, ..claim });
        }
    }
    claims
}

impl<'a> Layout<'a> {
    /// The entries of the folder whose path has this `length`, and which holds these items.
    fn entries(&self, places: &[usize], length: usize, inherited: &Naming) -> Vec<Entry<'a>> {
        let mut by_name: BTreeMap<&str, Entry<'a>> = BTreeMap::new();
        for &place in places {
            let Some((above, rest)) = self.paths[place].split_at_checked(length) else { continue };
            let name = rest.split('/').next().unwrap_or_default();
            let entry = by_name.entry(name).or_insert_with(|| Entry {
                above,
                name,
                is_folder: rest.contains('/') || self.items[place].is_closed(),
                items: Vec::new(),
                inherited: inherited.clone(),
                is_among_problems: false,
            });
            entry.items.push(place);
        }
        let is_litter = |entry: &Entry<'_>| {
            let may_be_a_student = entry.is_folder && !is_name_of_litter_folder(entry.name);
            !may_be_a_student && self.items_of(entry).all(|item| item.is_litter)
        };
        by_name.retain(|name, entry| !name.is_empty() && !is_litter(entry));
        let has_problem = by_name.values().any(|entry| self.known.in_name(entry.stem()).is_known());
        by_name.into_values().map(|it| Entry { is_among_problems: has_problem, ..it }).collect()
    }

    fn items_of(&self, entry: &Entry<'_>) -> impl Iterator<Item = &'a Item> {
        entry.items.iter().map(|&place| &self.items[place])
    }

    fn has_source(&self, entry: &Entry<'_>) -> bool {
        self.items_of(entry).any(Item::is_source)
    }

    fn own_naming(&self, entry: &Entry<'_>) -> Naming {
        let naming = self.known.in_name(entry.stem());
        if entry.is_among_problems { naming } else { naming.if_known() }
    }

    fn naming_of(&self, entry: &Entry<'_>) -> Naming {
        self.own_naming(entry).or_else(|| entry.inherited.clone())
    }

    fn inside(&self, entry: &Entry<'a>) -> Vec<Entry<'a>> {
        let length = entry.above.len() + entry.name.len() + 1;
        self.students_among(self.entries(&entry.items, length, &self.naming_of(entry)))
    }

    /// The entries of one folder, with its wrapper or its problems' folders looked into.
    fn students_among(&self, entries: Vec<Entry<'a>>) -> Vec<Entry<'a>> {
        let mut telling = entries.iter().filter(|it| it.is_folder || self.has_source(it));
        if let (Some(lone), None) = (telling.next(), telling.next())
            && lone.is_folder
        {
            let inside = self.inside(lone);
            let is_a_problem =
                self.own_naming(lone).is_known() && self.name_less_problem(lone).is_empty();
            if is_a_problem || self.are_several(&inside) {
                return inside;
            }
            // It is one student's, whose name is on the last lone folder before the sources.
            return match &inside[..] {
                [only] if only.is_folder && only.name != "src" => inside,
                _ => vec![lone.clone()],
            };
        }
        // A problem has one folder, so `kim_15684` beside `lee_15684` is a student's.
        let folders = entries.iter().filter(|entry| entry.is_folder);
        let mut seen = HashSet::new();
        let repeats = folders.map(|entry| self.own_naming(entry)).any(|naming| match naming {
            Naming::Known(problem) => !seen.insert(problem),
            _ => false,
        });
        let students = |entry: Entry<'a>| {
            let is_a_problem = entry.is_folder
                && self.own_naming(&entry) != Naming::Nothing
                && (!repeats || self.name_less_problem(&entry).is_empty());
            if is_a_problem { self.inside(&entry) } else { vec![entry] }
        };
        entries.into_iter().flat_map(students).collect()
    }

    /// Whether there is more to them than one program and its helpers.
    fn are_several(&self, entries: &[Entry<'a>]) -> bool {
        let mut names = HashSet::new();
        let mut with_programs = entries.iter().filter(|it| self.items_of(it).any(Item::is_program));
        let has_two_programs = with_programs.any(|entry| {
            names.insert(self.name_less_problem(entry));
            names.len() > 1
        });
        let folders = || entries.iter().filter(|entry| entry.is_folder);
        let is_a_project = entries.iter().any(|it| it.name == "src" || it.above.ends_with("src/"));
        let is_only_folders = folders().count() == entries.len() && !is_a_project;
        has_two_programs || is_only_folders && folders().any(|it| it.name != entries[0].name)
    }

    fn name_less_problem(&self, entry: &Entry<'_>) -> String {
        let stem = entry.stem();
        let has_problem = self.own_naming(entry) != Naming::Nothing;
        let places = if has_problem { self.known.places_in(stem) } else { Vec::new() };
        let Some(start) = places.first().map(|place| place.start) else { return stem.into() };
        let rest = blanked(stem, places);
        let (before, after) = rest.split_at(start);
        let halves = [before.trim_end_matches(is_gap), after.trim_start_matches(is_gap)];
        let name = halves.join("_").trim_matches(is_gap).to_owned();
        if words(&name).is_empty() { String::new() } else { name }
    }

    /// The entries that are somebody's, each with that student's name.
    fn named(&self, entries: Vec<Entry<'a>>) -> Vec<(Entry<'a>, String)> {
        let is_work = |entry: &Entry<'_>| {
            self.items_of(entry).any(|item| item.is_source() && !item.is_header())
        };
        let is_flat = entries.iter().any(|entry| !entry.is_folder && is_work(entry));
        let works = entries.iter().filter(|entry| is_work(entry));
        let names: HashSet<String> = works.map(|entry| self.name_less_problem(entry)).collect();
        let shared = SharedWords::of(&names);
        let named = |entry: Entry<'a>| {
            let name = self.name_less_problem(&entry);
            // Beside folders a document is the teacher's, and a lone header is everybody's.
            let is_document = is_flat && !self.has_source(&entry) && is_hand_in(entry.name);
            (entry.is_folder || is_document || names.contains(&name))
                .then(|| (entry, shared.taken_from(&name).to_owned()))
        };
        entries.into_iter().filter_map(named).collect()
    }
}

fn is_gap(letter: char) -> bool {
    letter.is_whitespace() || "_-.,[]".contains(letter)
}

/// What all the names start and end with, each with the gap that follows or precedes it.
#[derive(Default)]
struct SharedWords {
    start: String,
    end: String,
}

impl SharedWords {
    fn of(names: &HashSet<String>) -> Self {
        let names: Vec<&str> =
            names.iter().map(String::as_str).filter(|it| !it.is_empty()).collect();
        let [first, _, ..] = names[..] else { return Self::default() };
        let starts = first.rmatch_indices(is_gap).map(|(gap, it)| &first[..gap + it.len()]);
        let is_shared = |start: &&str| names.iter().all(|name| name.starts_with(start));
        let start = starts.into_iter().find(is_shared).unwrap_or_default();
        let rest = &first[start.len()..];
        let is_shared = |end: &&str| names.iter().all(|name| name[start.len()..].ends_with(end));
        let end = rest.match_indices(is_gap).map(|(gap, _)| &rest[gap..]).find(is_shared);
        Self { start: start.into(), end: end.unwrap_or_default().into() }
    }

    fn taken_from<'a>(&self, name: &'a str) -> &'a str {
        let rest = name.strip_prefix(&self.start).unwrap_or(name);
        let rest = rest.strip_suffix(&self.end).unwrap_or(rest);
        if rest.is_empty() { name } else { rest }
    }
}
