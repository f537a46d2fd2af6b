//! What the names in one folder say of each other.

use std::collections::{HashMap, HashSet};

use super::attempt::split_try;
use super::group::ItemGroup;
use super::member::FolderMember;
use super::person::is_person;
use super::upload::Upload;
use crate::solutions::item::extension;

/// The extensions and names of the files that a teacher keeps beside the students'.
#[rustfmt::skip]
const BOOKKEEPING: &[&str] = &[
    "csv", "tsv", "xlsx", "xls", "json", "jsonl", "xml", "yml", "yaml", "toml", "md", "html", "log",
    "in", "out", "ans", "sh", "bat", "readme", "license", "index", "input", "output", "notes",
];

/// What the names in one folder say of each other.
pub(super) struct ClassFacts<'a> {
    pub(super) has_sources: bool,
    /// Whether the students have handed in files, and not folders.
    is_flat: bool,
    /// The students whose names are on a folder or a program.
    sure_names: HashSet<&'a str>,
    ids_by_name: HashMap<&'a str, HashSet<&'a str>>,
}

impl<'a> ClassFacts<'a> {
    pub(super) fn of(members: &[FolderMember<'a>]) -> Self {
        let mut ids_by_name: HashMap<_, HashSet<_>> = HashMap::new();
        for upload in members.iter().filter_map(FolderMember::upload) {
            ids_by_name.entry(upload.student).or_default().insert(upload.student_id);
        }
        let is_students_file =
            |it: &FolderMember<'_>| !it.group.is_folder() && it.student().is_some();
        let sure = members.iter().filter(|it| it.group.is_folder() || it.group.has_program());
        Self {
            has_sources: members.iter().any(|member| member.group.has_source()),
            is_flat: ids_by_name.is_empty()
                && members.iter().any(|it| is_students_file(it) && it.group.has_source()),
            sure_names: sure.filter_map(FolderMember::student).collect(),
            ids_by_name,
        }
    }

    pub(super) fn name_of_uploader(&self, upload: &Upload<'_>) -> String {
        let has_namesake = self.ids_by_name.get(upload.student).is_some_and(|ids| ids.len() > 1);
        if has_namesake {
            format!("{} ({})", upload.student, upload.student_id)
        } else {
            upload.student.into()
        }
    }

    /// Whether a file is something that a student has handed in.
    pub(super) fn is_work(&self, file: &ItemGroup<'_>) -> bool {
        let is_bookkeeping = BOOKKEEPING.contains(&&*extension(file.name))
            || BOOKKEEPING.contains(&&*file.stem().to_lowercase());
        let may_be_students = self.is_flat || self.ids_by_name.is_empty() && is_person(file.stem());
        file.has_source()
            || may_be_students && !is_bookkeeping && file.items().all(|it| !it.is_litter)
    }

    /// `kim-2` is a try of `kim`'s, and `kim_Board.java` a file of `kim`'s, if there is a `kim`.
    pub(super) fn student_of<'b>(&self, group: &ItemGroup<'_>, name: &'b str) -> &'b str {
        let mut shorter = vec![split_try(name).0];
        if !self.sure_names.contains(name) && !group.is_folder() {
            shorter.extend(name.rmatch_indices(['_', '-', ' ']).map(|(end, _)| &name[..end]));
        }
        shorter.into_iter().find(|start| self.sure_names.contains(start)).unwrap_or(name)
    }
}
