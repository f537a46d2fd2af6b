//! A name in a folder, and whether it is a student's.

use std::ops::Range;

use super::group::{ItemGroup, PlacedItem};
use super::plain_name::{NameOf, student_in};
use super::upload::Upload;
use crate::solutions::naming::{Certainty, Naming};

/// What the name of a group says.
pub(super) enum NameRole<'a> {
    Upload(Upload<'a>),
    /// The student's name stands here in it.
    Student(Range<usize>),
    /// It is only about the work, as are `15684`, `week3` and `Main.java`.
    Work,
}

pub(super) struct FolderMember<'a> {
    pub(super) group: ItemGroup<'a>,
    pub(super) role: NameRole<'a>,
}

impl<'a> FolderMember<'a> {
    pub(super) fn all_of(entries: &[PlacedItem<'a>]) -> Vec<Self> {
        let groups = ItemGroup::all_of(entries);
        let upload_of = |group: &ItemGroup<'a>| {
            Upload::of(group.name).filter(|it| student_in(it.student, NameOf::Folder).is_some())
        };
        let has_uploads = groups.iter().filter_map(upload_of).any(|upload| !upload.is_doubtful());
        let is_by_problem = groups.iter().any(is_problems_folder);
        let files = if have_students_numbers(&groups) { NameOf::Folder } else { NameOf::File };
        let member = |group: ItemGroup<'a>| {
            let role = match upload_of(&group) {
                Some(upload) if has_uploads => NameRole::Upload(upload),
                _ => plain_role(&group, is_by_problem, files),
            };
            Self { group, role }
        };
        groups.into_iter().map(member).collect()
    }

    pub(super) fn upload(&self) -> Option<&Upload<'a>> {
        if let NameRole::Upload(upload) = &self.role { Some(upload) } else { None }
    }

    pub(super) fn student(&self) -> Option<&'a str> {
        match &self.role {
            NameRole::Upload(upload) => Some(upload.student),
            NameRole::Student(range) => Some(&self.group.name[range.clone()]),
            NameRole::Work => None,
        }
    }

    pub(super) fn is_students_folder(&self) -> bool {
        self.group.is_folder() && self.student().is_some()
    }
}

fn is_problems_folder(group: &ItemGroup<'_>) -> bool {
    group.is_folder()
        && Naming::of_step(group.name).problem().is_some()
        && student_in(group.stem(), NameOf::Folder).is_none()
}

/// Whether most sources have a number after the student's name that cannot be their problem's, as in
/// `kim_1234_17070.c`, or in `kim_1234.c` where no name has a problem of ours.
fn have_students_numbers(groups: &[ItemGroup<'_>]) -> bool {
    let files: Vec<&str> = groups
        .iter()
        .filter(|it| !it.is_folder() && it.has_source())
        .map(ItemGroup::stem)
        .collect();
    let is_ours = |stem: &&str| Naming::of_step(stem).problem().is_some();
    let any_is_ours = files.iter().any(is_ours);
    let numbered = files.iter().filter(|stem| {
        let has_number = student_in(stem, NameOf::File) != student_in(stem, NameOf::Folder);
        has_number && is_ours(stem) == any_is_ours
    });
    numbered.count() * 2 > files.len()
}

/// Beside a folder called `15684`, one called `2580` is a problem's and no student's.
fn plain_role<'a>(group: &ItemGroup<'_>, is_by_problem: bool, files: NameOf) -> NameRole<'a> {
    if !group.is_folder() {
        return student_in(group.stem(), files).map_or(NameRole::Work, NameRole::Student);
    }
    match Naming::of_step(group.name) {
        Naming::Other(certainty) if is_by_problem || certainty == Certainty::Sure => NameRole::Work,
        _ => student_in(group.stem(), NameOf::Folder).map_or(NameRole::Work, NameRole::Student),
    }
}
