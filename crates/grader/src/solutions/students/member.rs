//! A name in a folder, and whether it is a student's.

use std::ops::Range;

use super::group::{Entry, Group};
use super::plain_name::{Named, student_in};
use super::upload::Upload;
use crate::solutions::naming::{Certainty, Naming};

/// What the name of a group says.
pub(super) enum Role<'a> {
    Upload(Upload<'a>),
    /// The student's name stands here in it.
    Student(Range<usize>),
    /// It is only about the work, as are `15684`, `week3` and `Main.java`.
    Work,
}

pub(super) struct Member<'a> {
    pub(super) group: Group<'a>,
    pub(super) role: Role<'a>,
}

impl<'a> Member<'a> {
    pub(super) fn all_of(entries: &[Entry<'a>]) -> Vec<Self> {
        let groups = Group::all_of(entries);
        let upload_of = |group: &Group<'a>| {
            Upload::of(group.name).filter(|it| student_in(it.student, Named::Folder).is_some())
        };
        let has_uploads = groups.iter().filter_map(upload_of).any(|upload| !upload.is_doubtful());
        let is_by_problem = groups.iter().any(is_problems_folder);
        let files = if have_students_numbers(&groups) { Named::Folder } else { Named::File };
        let member = |group: Group<'a>| {
            let role = match upload_of(&group) {
                Some(upload) if has_uploads => Role::Upload(upload),
                _ => plain_role(&group, is_by_problem, files),
            };
            Self { group, role }
        };
        groups.into_iter().map(member).collect()
    }

    pub(super) fn upload(&self) -> Option<&Upload<'a>> {
        if let Role::Upload(upload) = &self.role { Some(upload) } else { None }
    }

    pub(super) fn student(&self) -> Option<&'a str> {
        match &self.role {
            Role::Upload(upload) => Some(upload.student),
            Role::Student(range) => Some(&self.group.name[range.clone()]),
            Role::Work => None,
        }
    }

    pub(super) fn is_students_folder(&self) -> bool {
        self.group.is_folder() && self.student().is_some()
    }
}

fn is_problems_folder(group: &Group<'_>) -> bool {
    group.is_folder()
        && Naming::of_step(group.name).problem().is_some()
        && student_in(group.stem(), Named::Folder).is_none()
}

/// Whether most sources have a number after the student's name that cannot be their problem's, as in
/// `kim_1234_17070.c`, or in `kim_1234.c` where no name has a problem of ours.
fn have_students_numbers(groups: &[Group<'_>]) -> bool {
    let files: Vec<&str> =
        groups.iter().filter(|it| !it.is_folder() && it.has_source()).map(Group::stem).collect();
    let is_ours = |stem: &&str| Naming::of_step(stem).problem().is_some();
    let any_is_ours = files.iter().any(is_ours);
    let numbered = files.iter().filter(|stem| {
        let has_number = student_in(stem, Named::File) != student_in(stem, Named::Folder);
        has_number && is_ours(stem) == any_is_ours
    });
    numbered.count() * 2 > files.len()
}

/// Beside a folder called `15684`, one called `2580` is a problem's and no student's.
fn plain_role<'a>(group: &Group<'_>, is_by_problem: bool, files: Named) -> Role<'a> {
    if !group.is_folder() {
        return student_in(group.stem(), files).map_or(Role::Work, Role::Student);
    }
    match Naming::of_step(group.name) {
        Naming::Other(certainty) if is_by_problem || certainty == Certainty::Sure => Role::Work,
        _ => student_in(group.stem(), Named::Folder).map_or(Role::Work, Role::Student),
    }
}
