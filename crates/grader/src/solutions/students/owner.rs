//! What the path of an item says once its student is known.

use std::ops::Range;

use super::attempt::{Attempt, UploadMark, split_extensions};
use super::group::{ItemGroup, PlacedItem};
use super::upload::Upload;

/// Whose an item is.
#[derive(Clone, Debug, Default)]
pub(in crate::solutions) struct Owner {
    /// `None` for a file of the whole class, such as its README.
    pub(in crate::solutions) student: Option<String>,
    /// Whether Moodle or Canvas has named it.
    pub(in crate::solutions) is_upload: bool,
    /// The names on its path, less the student's own and the numbers that are no problem's.
    pub(in crate::solutions) steps: Vec<String>,
    /// The file's name without the student's, if it starts with that.
    pub(in crate::solutions) short_name: Option<String>,
    pub(in crate::solutions) attempt: Attempt,
    /// The folder of the student's part of the class, such as `1분반`.
    pub(super) section: Option<String>,
}

/// An item's place in the listing, and whose it is.
pub(super) struct ItemOwner {
    pub(super) place: usize,
    pub(super) owner: Owner,
}

/// All of a group goes to a student who is not named in it, or to nobody.
pub(super) fn claim_whole(group: &ItemGroup<'_>, student: Option<&str>) -> Vec<ItemOwner> {
    let student = student.map(String::from);
    claim(
        group,
        group.stem(),
        Owner { student, steps: vec![group.name.into()], ..Owner::default() },
    )
}

/// `named` is where the student stands in the group's name.
pub(super) fn claim_named(
    group: &ItemGroup<'_>,
    student: &str,
    named: Range<usize>,
) -> Vec<ItemOwner> {
    let (before, after) = (&group.name[..named.start], &group.name[named.end..]);
    let short_name = after.trim_start_matches(['_', '-', ' ']);
    let owner = Owner {
        student: Some(student.into()),
        steps: vec![format!("{before} {after}")],
        short_name: (!group.is_folder()).then(|| short_name.into()),
        ..Owner::default()
    };
    claim(group, group.stem(), owner)
}

pub(super) fn claim_upload(
    group: &ItemGroup<'_>,
    student: &str,
    upload: &Upload<'_>,
) -> Vec<ItemOwner> {
    let file = upload.first_name_of_file();
    let mark = upload.id.map(|id| UploadMark { id, file: file.clone() });
    let owner = Owner {
        student: Some(student.into()),
        is_upload: true,
        steps: vec![upload.file.into()],
        short_name: (!group.is_folder()).then_some(file),
        attempt: Attempt::of_upload(upload.is_late, mark),
        section: None,
    };
    claim(group, split_extensions(upload.file).0, owner)
}

/// `of_the_name` is what the group's own name says, and `own_stem` the part of that name which the
/// student has chosen.
fn claim(group: &ItemGroup<'_>, own_stem: &str, of_the_name: Owner) -> Vec<ItemOwner> {
    let of_entry = |entry: &PlacedItem<'_>| {
        let mut owner = of_the_name.clone();
        owner.steps.extend(entry.steps.iter().map(|&step| step.to_owned()));
        let mut stems: Vec<&str> = entry.steps.iter().map(|it| split_extensions(it).0).collect();
        stems.insert(0, own_stem);
        let file = stems.pop().unwrap_or_default();
        owner.attempt.read_marks(&stems, file);
        ItemOwner { place: entry.place, owner }
    };
    group.entries.iter().map(of_entry).collect()
}
