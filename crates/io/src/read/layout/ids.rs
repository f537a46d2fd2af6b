//! Names for sources and ids for files, which never repeat.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;
use std::path::Path;

use compact_str::{CompactString, format_compact};
use rayon::prelude::*;

use super::case_files::CaseFiles;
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
pub(super) fn make_ids_unique(case_files: &mut CaseFiles) {
    let usual: Vec<CompactString> =
        case_files.numbers().map(|number| case_files.usual_id(number)).collect();
    let counts = count_each(usual.iter().map(CompactString::as_str));
    let clashes = |id: &str| {
        let is_of_another_file =
            id.rsplit_once('#').is_some_and(|(file, _)| counts.contains_key(file));
        is_of_another_file || counts[id] > 1
    };
    if !usual.par_iter().any(|id| clashes(id)) {
        return;
    }
    let mut given = HashSet::new();
    for (number, usual) in usual.iter().enumerate() {
        let wanted = if clashes(usual) { case_files.label(number) } else { usual.clone() };
        let mut id = wanted.clone();
        let mut count = 1;
        while !given.insert(id.clone()) {
            count += 1;
            id = format_compact!("{wanted}~{count}");
        }
        if id != *usual {
            case_files.set_id(number, id.into());
        }
    }
}

fn count_each<Text: Hash + Eq>(names: impl ExactSizeIterator<Item = Text>) -> HashMap<Text, usize> {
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
