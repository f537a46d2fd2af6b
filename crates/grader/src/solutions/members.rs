//! The names in one folder: what lies under each, whether it is a student's, and so whose its items
//! are.

use std::collections::HashMap;
use std::ops::Range;

use super::assignment::{Certainty, Naming};
use super::attempts::{Attempt, Upload, UploadMark, split_extensions};
use super::listing::{Item, ItemKind, extension, is_name_of_litter_folder};
use super::student_names::{NameOf, student_in};

const ARCHIVE_EXTENSIONS: &[&str] = &["zip", "tar", "tgz", "gz", "7z", "rar", "egg", "alz"];

/// An item, and the names on the way to it from the folder that is being parted.
#[derive(Clone)]
pub(super) struct PlacedItem<'a> {
    /// Its place in the listing.
    pub(super) place: usize,
    pub(super) item: &'a Item,
    /// Those of a folder or an archive end in an empty name.
    pub(super) steps: Vec<&'a str>,
}

impl<'a> PlacedItem<'a> {
    /// `path` is the end of the item's name.
    pub(super) fn new(place: usize, item: &'a Item, path: &'a str) -> Self {
        let mut steps: Vec<&str> = path.split('/').collect();
        if matches!(item.kind, ItemKind::Unopened(_) | ItemKind::Unreadable(_)) {
            steps.push("");
        }
        Self { place, item, steps }
    }
}

/// A file, or a folder or an archive with all that is in it.
pub(super) struct ItemGroup<'a> {
    pub(super) name: &'a str,
    /// Their steps lead on from this name.
    pub(super) entries: Vec<PlacedItem<'a>>,
}

impl<'a> ItemGroup<'a> {
    /// A group for each first step, in order, but none for a folder of litter.
    pub(super) fn all_of(entries: &[PlacedItem<'a>]) -> Vec<Self> {
        let mut groups: Vec<Self> = Vec::new();
        let mut places = HashMap::new();
        for entry in entries {
            let Some((&name, rest)) = entry.steps.split_first() else { continue };
            let place = *places.entry(name).or_insert(groups.len());
            if place == groups.len() {
                groups.push(Self { name, entries: Vec::new() });
            }
            groups[place].entries.push(PlacedItem { steps: rest.into(), ..*entry });
        }
        groups.retain(|group| !group.name.is_empty() && !group.is_litter_folder());
        groups
    }

    fn is_litter_folder(&self) -> bool {
        is_name_of_litter_folder(self.name) && self.items().all(|item| item.is_litter)
    }

    pub(super) fn items(&self) -> impl Iterator<Item = &'a Item> {
        self.entries.iter().map(|entry| entry.item)
    }

    pub(super) fn is_folder(&self) -> bool {
        self.entries.iter().any(|entry| !entry.steps.is_empty())
    }

    pub(super) fn has_source(&self) -> bool {
        self.items().any(Item::is_source)
    }

    pub(super) fn has_program(&self) -> bool {
        self.items().any(Item::is_program)
    }

    /// Its name with no extension. A dot in a folder's name starts none.
    pub(super) fn stem(&self) -> &'a str {
        let has_extension =
            !self.is_folder() || ARCHIVE_EXTENSIONS.contains(&&*extension(self.name));
        if has_extension { split_extensions(self.name).0 } else { self.name }
    }
}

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

/// Whose an item is.
#[derive(Clone, Debug, Default)]
pub(super) struct Owner {
    /// `None` for a file of the whole class, such as its README.
    pub(super) student: Option<String>,
    /// Whether Moodle or Canvas has named it.
    pub(super) is_upload: bool,
    /// The names on its path, less the student's own and the numbers that are no problem's.
    pub(super) steps: Vec<String>,
    /// The file's name without the student's, if it starts with that.
    pub(super) short_name: Option<String>,
    pub(super) attempt: Attempt,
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
