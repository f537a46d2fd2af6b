//! Parting the items among the students.
//!
//! The students are the names at the top, of folders, archives or files. Above them there may be
//! folders that only wrap the whole class, or that part it by problem, week or section.

use std::collections::{HashMap, HashSet};

use super::assignment::{is_problem_number, only_ours};
use super::attempts::{Upload, split_try};
use super::listing::{Item, extension, folder_and_file};
use super::members::{
    FolderMember, ItemGroup, ItemOwner, NameRole, Owner, PlacedItem, claim_named, claim_upload,
    claim_whole,
};
use super::student_names::{identity, is_person, is_section};

/// One for each item.
pub(super) fn owners(items: &[Item]) -> Vec<Owner> {
    let root = shared_root(items);
    let entry =
        |(place, item)| PlacedItem::new(place, item, item.name.get(root.len()..).unwrap_or(""));
    let entries: Vec<PlacedItem<'_>> = items.iter().enumerate().map(entry).collect();
    let mut folder = ClassFolder::of(&entries, name_of_root(root));
    folder.holds_what_was_given = items.iter().any(|item| item.given_length > root.len());

    let mut owners = vec![Owner::default(); items.len()];
    for ItemOwner { place, mut owner } in folder.claims() {
        owner.steps.splice(..0, root.split('/').map(only_ours));
        owners[place] = owner;
    }
    join_spellings(&mut owners);
    tell_apart(&mut owners);
    owners
}

/// The one folder that was given, or else the deepest that holds all that was. It ends in `/`.
fn shared_root(items: &[Item]) -> &str {
    let Some(first) = items.first() else { return "" };
    let mut root = folder_and_file(&first.name[..first.given_length]).0;
    while !items.iter().all(|item| item.name[..item.given_length].starts_with(root)) {
        root = folder_and_file(&root[..root.len() - 1]).0;
    }
    root
}

fn name_of_root(root: &str) -> String {
    let whole = std::path::Path::new(".").join(root).canonicalize().unwrap_or_else(|_| root.into());
    let name = if whole.is_file() { whole.file_stem() } else { whole.file_name() };
    name.map_or(".".into(), |name| name.to_string_lossy().into())
}

/// A folder that may hold students.
struct ClassFolder<'a> {
    members: Vec<FolderMember<'a>>,
    /// Whose it is, if it turns out to be one person's.
    name: String,
    /// Whether its members were given one by one, and so may each be a class.
    holds_what_was_given: bool,
}

impl<'a> ClassFolder<'a> {
    fn of(entries: &[PlacedItem<'a>], name: String) -> Self {
        Self { members: FolderMember::all_of(entries), name, holds_what_was_given: false }
    }

    fn inside(&self, member: &FolderMember<'a>) -> Self {
        let name = if self.has_students() {
            member.student().unwrap_or(member.group.name)
        } else {
            &self.name
        };
        Self::of(&member.group.entries, name.into())
    }

    fn claims(&self) -> Vec<ItemOwner> {
        if let Some(claims) = self.claims_of_wrapped_classes() {
            return claims;
        }
        if self.is_one_persons() {
            let whole = |member: &FolderMember<'_>| claim_whole(&member.group, Some(&self.name));
            return self.members.iter().flat_map(whole).collect();
        }
        let class = ClassFacts::of(&self.members);
        self.members.iter().flat_map(|member| self.claims_of(member, &class)).collect()
    }

    /// A lone folder wraps the class if there are students in it. Of several, each must have them.
    fn claims_of_wrapped_classes(&self) -> Option<Vec<ItemOwner>> {
        let counts =
            |member: &&FolderMember<'_>| member.group.is_folder() || member.group.has_source();
        let wrappers: Vec<&FolderMember<'a>> = self.members.iter().filter(counts).collect();
        let is_plain_folder =
            |member: &&FolderMember<'_>| member.group.is_folder() && member.upload().is_none();
        let has_uploads = self.members.iter().any(|member| member.upload().is_some());
        if wrappers.is_empty() || has_uploads || !wrappers.iter().all(is_plain_folder) {
            return None;
        }
        let mut all = Vec::new();
        for wrapper in &wrappers {
            let inside = self.inside(wrapper);
            let is_surely_a_class = inside.uploaders() > 1
                || inside.students_folders_with_programs() > 1
                    && (self.holds_what_was_given || wrappers.len() == 1);
            if !is_surely_a_class && (wrappers.len() > 1 || wrapper.group.name == "src") {
                return None;
            }
            let claims = inside.claims();
            let students: HashSet<_> =
                claims.iter().filter_map(|it| it.owner.student.as_ref()).collect();
            if students.len() < 2 && !claims.iter().any(|claim| claim.owner.is_upload) {
                return None;
            }
            all.extend(in_wrapper(wrapper, claims));
        }
        Some(all)
    }

    fn uploaders(&self) -> usize {
        let uploads = self.members.iter().filter_map(FolderMember::upload);
        uploads.map(|upload| upload.student_id).collect::<HashSet<_>>().len()
    }

    fn students_folders_with_programs(&self) -> usize {
        self.members.iter().filter(|it| it.is_students_folder() && it.group.has_program()).count()
    }

    /// Whether a folder holds students, though other things lie beside it.
    fn is_part_of_class(&self, member: &FolderMember<'a>) -> bool {
        if !member.group.is_folder() || member.upload().is_some() {
            return false;
        }
        let inside = self.inside(member);
        let has_rival = || {
            let mut others = self.members.iter().filter(|it| it.group.name != member.group.name);
            others.any(|other| other.student().is_some() && other.group.has_source())
        };
        inside.uploaders() > 1
            || is_section(member.group.stem()) && inside.has_students()
            || inside.students_folders_with_programs() > 1 && !has_rival()
            || !is_person(member.group.name) && inside.people().len() > 1
    }

    /// The students whose names are plainly people's, also in its folders for problems or weeks.
    fn people(&self) -> HashSet<&'a str> {
        let mut people = HashSet::new();
        for member in self.members.iter().filter(|member| member.group.has_program()) {
            match member.student().filter(|name| !is_problem_number(name)) {
                Some(student) => people.extend(is_person(student).then_some(student)),
                None if member.group.is_folder() => people.extend(self.inside(member).people()),
                None => {}
            }
        }
        people
    }

    fn has_students(&self) -> bool {
        self.members.iter().any(|member| member.student().is_some())
    }

    /// Whether it is laid out as a project, or its programs are mostly called `Main` or the like.
    fn is_one_persons(&self) -> bool {
        if self.uploaders() > 0 || self.students_folders_with_programs() > 0 {
            return false;
        }
        if self.members.iter().any(|member| self.is_part_of_class(member)) {
            return false;
        }
        if let Some(sources) = self.members.iter().find(|member| member.group.name == "src") {
            return self.inside(sources).students_folders_with_programs() < 2;
        }
        let files = self.members.iter().filter(|member| !member.group.is_folder());
        let (named, unnamed): (Vec<_>, Vec<_>) =
            files.filter(|it| it.group.has_program()).partition(|it| it.student().is_some());
        !unnamed.is_empty() && unnamed.len() >= named.len()
    }

    fn claims_of(&self, member: &FolderMember<'a>, class: &ClassFacts<'_>) -> Vec<ItemOwner> {
        let group = &member.group;
        match &member.role {
            NameRole::Upload(upload) => {
                claim_upload(group, &class.name_of_uploader(upload), upload)
            }
            NameRole::Student(_) if !group.is_folder() && !class.is_work(group) => {
                claim_whole(group, None)
            }
            NameRole::Student(_) if self.is_part_of_class(member) => {
                in_wrapper(member, self.inside(member).claims())
            }
            NameRole::Student(range) => {
                let student = class.student_of(group, &group.name[range.clone()]);
                claim_named(group, student, range.start..range.start + student.len())
            }
            NameRole::Work if group.is_folder() && (group.has_source() || !class.has_sources) => {
                below(group.name.into(), self.inside(member).claims()).collect()
            }
            NameRole::Work => claim_whole(group, group.has_program().then(|| group.stem())),
        }
    }
}

/// The claims from inside a folder that wraps the class, or a section of it.
fn in_wrapper(wrapper: &FolderMember<'_>, mut claims: Vec<ItemOwner>) -> Vec<ItemOwner> {
    if is_section(wrapper.group.stem()) {
        for claim in &mut claims {
            claim.owner.section.get_or_insert_with(|| wrapper.group.stem().into());
        }
    }
    below(only_ours(wrapper.group.name), claims).collect()
}

fn below(step: String, claims: Vec<ItemOwner>) -> impl Iterator<Item = ItemOwner> {
    claims.into_iter().map(move |mut claim| {
        claim.owner.steps.insert(0, step.clone());
        claim
    })
}

/// The extensions and names of the files that a teacher keeps beside the students'.
#[rustfmt::skip]
const BOOKKEEPING: &[&str] = &[
    "csv", "tsv", "xlsx", "xls", "json", "jsonl", "xml", "yml", "yaml", "toml", "md", "html", "log",
    "in", "out", "ans", "sh", "bat", "readme", "license", "index", "input", "output", "notes",
];

/// What the names in one folder say of each other.
struct ClassFacts<'a> {
    has_sources: bool,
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

    fn name_of_uploader(&self, upload: &Upload<'_>) -> String {
        let has_namesake = self.ids_by_name.get(upload.student).is_some_and(|ids| ids.len() > 1);
        if has_namesake {
            format!("{} ({})", upload.student, upload.student_id)
        } else {
            upload.student.into()
        }
    }

    /// Whether a file is something that a student has handed in.
    fn is_work(&self, file: &ItemGroup<'_>) -> bool {
        let is_bookkeeping = BOOKKEEPING.contains(&&*extension(file.name))
            || BOOKKEEPING.contains(&&*file.stem().to_lowercase());
        let may_be_students = self.is_flat || self.ids_by_name.is_empty() && is_person(file.stem());
        file.has_source()
            || may_be_students && !is_bookkeeping && file.items().all(|it| !it.is_litter)
    }

    /// `kim-2` is a try of `kim`'s, and `kim_Board.java` a file of `kim`'s, if there is a `kim`.
    fn student_of<'b>(&self, group: &ItemGroup<'_>, name: &'b str) -> &'b str {
        let mut shorter = vec![split_try(name).0];
        if !self.sure_names.contains(name) && !group.is_folder() {
            shorter.extend(name.rmatch_indices(['_', '-', ' ']).map(|(end, _)| &name[..end]));
        }
        shorter.into_iter().find(|start| self.sure_names.contains(start)).unwrap_or(name)
    }
}

/// `20231236_박철수` and `박철수(20231236)_dp` are one student, who gets the shorter spelling.
fn join_spellings(owners: &mut [Owner]) {
    let mut shortest: HashMap<_, String> = HashMap::new();
    let spellings = owners.iter().filter(|it| !it.is_upload).filter_map(|it| it.student.as_ref());
    for student in spellings {
        let Some(identity) = identity(student) else { continue };
        let kept = shortest.entry(identity).or_insert_with(|| student.clone());
        if student.len() < kept.len() {
            kept.clone_from(student);
        }
    }
    for student in owners.iter_mut().filter(|it| !it.is_upload).filter_map(|it| it.student.as_mut())
    {
        if let Some(spelling) = identity(student).and_then(|it| shortest.get(&it)) {
            student.clone_from(spelling);
        }
    }
}

/// A name that occurs in two sections is two people's, and each gets the section after it.
fn tell_apart(owners: &mut [Owner]) {
    let mut sections: HashMap<Option<String>, HashSet<Option<String>>> = HashMap::new();
    for owner in owners.iter() {
        sections.entry(owner.student.clone()).or_default().insert(owner.section.clone());
    }
    for owner in owners.iter_mut().filter(|owner| sections[&owner.student].len() > 1) {
        if let (Some(student), Some(section)) = (&mut owner.student, &owner.section) {
            *student += &format!(" ({section})");
        }
    }
}
