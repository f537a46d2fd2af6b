//! Names for sources and ids for files, which never repeat.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use compact_str::{CompactString, format_compact};
use rayon::prelude::*;

use super::case_files::CaseFiles;
use super::hash_index::HashIndex;
use crate::read::source::path::{name_of, with_slashes, without_ending};

/// Each source's own name, or its whole path where two would be the same.
pub(super) fn source_names(sources: &[&Path]) -> Vec<String> {
    let counts = count_each(sources.iter().map(|source| short_name(source)));
    let name = |source: &&Path| {
        let short = short_name(source);
        if counts[&short] == 1 { short } else { whole_name(source) }
    };
    sources.iter().map(name).collect()
}

pub(super) fn short_name(source: &Path) -> String {
    source.file_name().map_or_else(|| whole_name(source), name_of)
}

fn whole_name(source: &Path) -> String {
    with_slashes(source).trim_end_matches('/').to_owned()
}

/// Ids that would repeat, even once `#k` is added, keep their extension, or else get a number.
pub(super) fn make_unique(case_files: &mut CaseFiles) {
    for (number, id) in UsualIds::of(case_files).replacements() {
        case_files.set_id(number, id.into());
    }
}

/// The files of cases by the ids that they have unless those repeat.
struct UsualIds<'a> {
    case_files: &'a CaseFiles,
    index: HashIndex,
}

impl<'a> UsualIds<'a> {
    fn of(case_files: &'a CaseFiles) -> Self {
        let ids = case_files.numbers().map(|number| (number, case_files.usual_id(number)));
        Self { case_files, index: HashIndex::new(ids) }
    }

    /// The numbers of the files whose usual id this is.
    fn owners(&self, id: &str) -> impl Iterator<Item = usize> {
        self.index.likely_places(id).filter(move |&number| self.case_files.usual_id(number) == id)
    }

    /// For each file, whether its id is another's too, or is that of one of another's cases.
    fn clashes(&self) -> Vec<bool> {
        let may_have_repeats = self.index.may_have_repeats();
        let clashes = |number| {
            let id = self.case_files.usual_id(number);
            let before_number = id.rsplit_once('#').map(|(file, _)| file);
            may_have_repeats && self.owners(&id).nth(1).is_some()
                || before_number.is_some_and(|file| self.owners(file).next().is_some())
        };
        self.case_files.numbers().map(clashes).collect()
    }

    /// The files that cannot have their usual id, each with the one that it gets.
    fn replacements(&self) -> Vec<(usize, CompactString)> {
        let clashes = self.clashes();
        let mut replacements = Vec::new();
        let mut given = HashSet::new();
        let first_clash = clashes.iter().position(|&clashes| clashes).unwrap_or(clashes.len());
        for number in first_clash..clashes.len() {
            let usual = self.case_files.usual_id(number);
            if !clashes[number] && !given.contains(&usual) {
                continue;
            }
            let wanted = if clashes[number] { self.case_files.label(number) } else { usual };
            let is_kept = |id: &str| self.owners(id).any(|owner| owner < number && !clashes[owner]);
            let mut id = wanted.clone();
            let mut count = 1;
            while is_kept(&id) || !given.insert(id.clone()) {
                count += 1;
                id = format_compact!("{wanted}~{count}");
            }
            replacements.push((number, id));
        }
        replacements
    }
}

fn count_each(names: impl ExactSizeIterator<Item = String>) -> HashMap<String, usize> {
    let mut counts = HashMap::with_capacity(names.len());
    for name in names {
        *counts.entry(name).or_default() += 1;
    }
    counts
}

/// The path less any `.in` or `.txt`.
pub(super) fn short_id(path: &str) -> &str {
    without_ending(path, ".in").or_else(|| without_ending(path, ".txt")).unwrap_or(path)
}
