//! The files that close the holes of a folder.

use std::path::{Path, PathBuf};

use ladderpipe_core::{Case, Family, fill};
use ladderpipe_io::{CaseFile, NewCaseNames};

use super::case_findings::FileIndex;
use super::problem_audit::ProblemAudit;
use crate::problem::{LoadedCase, Puzzle};

/// The cases to add for one problem. `chosen` are those that catch the user's own solutions.
pub(super) fn cases_to_add(audit: &ProblemAudit, chosen: Vec<Puzzle>) -> Vec<Puzzle> {
    let given: Vec<&Case> = audit.counted.iter().map(|counted| &counted.puzzle.case).collect();
    let filled = fill(audit.problem, &given, audit.holes());
    let mut added: Vec<Puzzle> = filled.into_iter().map(Puzzle::of_sample).collect();
    for puzzle in chosen {
        let mut present = added.iter().map(|other| &other.case).chain(given.iter().copied());
        if !present.any(|case| *case == puzzle.case) {
            added.push(puzzle);
        }
    }
    added
}

/// Names like those of the problem's own files. If all its cases are in tables or archives, it gets
/// a folder of its own in `folder`.
pub(super) fn names_for(
    audit: &ProblemAudit,
    cases: &[LoadedCase],
    files: &FileIndex<'_>,
    folder: &Path,
) -> NewCaseNames {
    let is_its_own = |read: &&LoadedCase| {
        read.legal.as_ref().is_ok_and(|legal| legal.puzzle.problem == audit.problem)
    };
    let own = cases.iter().filter(is_its_own);
    let examples: Vec<&CaseFile> = own.filter_map(|read| files.file_of(&read.id)).collect();
    let in_own_folder = || NewCaseNames::in_folder(&folder.join(audit.problem.to_string()));
    NewCaseNames::like(&examples).unwrap_or_else(in_own_folder)
}

/// The path and the text of a case's input, and of its answer.
pub(super) fn files_of(case: Puzzle, names: &mut NewCaseNames) -> [(PathBuf, String); 2] {
    let places = names.next(case.family.map_or("added", Family::name));
    [(places.input, case.input.to_string()), (places.answer, format!("{}\n", case.answer))]
}
