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
        let member = |group: Group<'a>| {
            let role = match upload_of(&group) {
                Some(upload) if has_uploads => Role::Upload(upload),
                _ => plain_role(&group, is_by_problem),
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

/// Beside a folder called `15684`, one called `2580` is a problem's and no student's.
fn plain_role<'a>(group: &Group<'_>, is_by_problem: bool) -> Role<'a> {
    if !group.is_folder() {
        return student_in(group.stem(), Named::File).map_or(Role::Work, Role::Student);
    }
    match Naming::of_step(group.name) {
        Naming::Other(certainty) if is_by_problem || certainty == Certainty::Sure => Role::Work,
        _ => student_in(group.stem(), Named::Folder).map_or(Role::Work, Role::Student),
    }
}
