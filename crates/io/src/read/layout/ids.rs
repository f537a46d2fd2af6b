//! Names for sources and ids for files, which never repeat.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use super::case_file::CaseFile;
use crate::read::source::path::name_of;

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
    name_of(source.as_os_str()).trim_end_matches('/').to_owned()
}

/// Ids that would repeat, even once `#k` is added, keep their extension, or else get a number.
pub(super) fn make_unique(case_files: &mut [CaseFile]) {
    for case_file in case_files.iter_mut() {
        case_file.id.insert_str(0, &case_file.prefix);
    }
    let counts = count_each(case_files.iter().map(|case_file| case_file.id.clone()));
    let mut given = HashSet::with_capacity(case_files.len());
    for case_file in case_files {
        let before_number = case_file.id.rsplit_once('#').map(|(file, _)| file);
        let is_like_a_case_of_another = before_number.is_some_and(|file| counts.contains_key(file));
        if counts[&case_file.id] > 1 || is_like_a_case_of_another {
            case_file.id = case_file.label();
        }
        let wanted = case_file.id.clone();
        let mut number = 1;
        while !given.insert(case_file.id.clone()) {
            number += 1;
            case_file.id = format!("{wanted}~{number}");
        }
    }
}

fn count_each(names: impl ExactSizeIterator<Item = String>) -> HashMap<String, usize> {
    let mut counts = HashMap::with_capacity(names.len());
    for name in names {
        *counts.entry(name).or_default() += 1;
    }
    counts
}
