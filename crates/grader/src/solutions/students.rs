//! Whose each item is. The first of four rules that applies decides, and none looks at what a word
//! means: a `pattern`, the names of `course_systems`, the `roster`, and the `top_level`.
//!
//! A rule gives each item a [`Claim`]. Claims with the same name and id are one student's and, if
//! there is a roster, are then matched with the people on it.

use std::cmp::Ordering;
use std::collections::{BTreeSet, HashMap, HashSet};

use ladderpipe_io::{Message, natural_order};

use super::course_systems::{self, CourseSystem};
use super::listing::{Item, ItemKind, folder_and_file, without_extension};
use super::problems::{KnownProblems, Naming};
use super::roster::{Person, Roster};
use super::{FinderSettings, top_level};
use crate::error::Error;

/// Somebody who has a row in the gradebook.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Student {
    /// No two have the same: a namesake's id follows in brackets.
    pub name: String,
    /// The one that the roster or the download has.
    pub id: Option<String>,
    /// What their folder in the download is called.
    pub(crate) folder: Option<String>,
    /// Whether nothing shows that their files are one person's.
    pub(crate) may_be_several: bool,
    /// Their rows in the roster.
    pub(crate) rows: Vec<usize>,
    /// The place of the member of their group who stands for all as the owner of its files.
    pub(crate) represented_by: Option<usize>,
}

/// A hand-in that is from nobody on the roster, or may be from several.
#[derive(Clone, Debug)]
pub(crate) struct Stray {
    pub(crate) path: String,
    /// The places of the students whom it may be from.
    pub(crate) candidates: BTreeSet<usize>,
}

/// Which of a student's tries a file belongs to.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Attempt {
    /// A pattern's `{try}`, or Blackboard's time.
    pub(super) order: String,
    pub(crate) is_late: bool,
    /// The name that the student gave a file, and Canvas's number, which rises with each upload.
    pub(super) upload: Option<(String, u64)>,
}

impl Attempt {
    /// The later is the greater. Two files of one try may be in either order.
    pub(super) fn compare(&self, other: &Self) -> Ordering {
        let number = |attempt: &Self| attempt.upload.as_ref().map(|(_, number)| *number);
        self.compare_tries(other).then(number(self).cmp(&number(other)))
    }

    fn compare_tries(&self, other: &Self) -> Ordering {
        natural_order(&self.order, &other.order).then(self.is_late.cmp(&other.is_late))
    }

    /// Whether this is a later try than the other, and not just another file.
    pub(crate) fn replaces(&self, other: &Self) -> bool {
        match (self.compare_tries(other), &self.upload, &other.upload) {
            (Ordering::Equal, Some(own), Some(other)) => own.0 == other.0 && own.1 > other.1,
            (order, ..) => order == Ordering::Greater,
        }
    }
}

/// What a rule says of one item.
#[derive(Clone, Debug, Default)]
pub(super) struct Claim {
    pub(super) name: String,
    pub(super) id: Option<String>,
    /// The path of the file or folder that was handed in, with no last `/`.
    pub(super) hand_in: String,
    pub(super) folder: Option<String>,
    /// The item's path as the student knows it, with nothing of the teacher's folders.
    pub(super) own_path: String,
    /// Another name by which the student's sources may know the file.
    pub(super) short_name: Option<String>,
    /// What the path says of its problem, where the student's own numbers do not count.
    pub(super) naming: Naming,
    pub(super) attempt: Attempt,
    pub(super) may_be_several: bool,
    /// Whether it is only the course system's record of an upload.
    pub(super) is_receipt: bool,
}

impl Claim {
    /// For an item whose hand-in is the name that begins at `start` in its path.
    pub(super) fn of_entry(path: &str, start: usize) -> Self {
        let own_path = &path[start..];
        let folder = own_path.split_once('/').map(|(folder, _)| folder);
        Self {
            hand_in: path[..start + folder.unwrap_or(own_path).len()].into(),
            folder: folder.map(String::from),
            own_path: own_path.into(),
            ..Self::default()
        }
    }
}

/// The rule by which the students were found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) enum Rule {
    Pattern(String),
    Download(CourseSystem),
    Roster,
    #[default]
    TopLevel,
}

impl Rule {
    pub(super) fn message(&self) -> Message {
        match self {
            Self::Pattern(text) => Message::new("students-by-pattern").with("pattern", text),
            Self::Download(system) => {
                Message::new("students-by-system").with("system", format_args!("{system:?}"))
            }
            Self::Roster => Message::new("students-by-roster"),
            Self::TopLevel => Message::new("students-by-top-level"),
        }
    }
}

/// Whose an item is.
#[derive(Clone, Debug, Default)]
pub(super) struct Owner {
    /// The same for all of one hand-in, even if that is from nobody on the roster. It is `None` for
    /// a file of the whole class.
    pub(super) key: Option<usize>,
    /// The place among the students.
    pub(super) student: Option<usize>,
    pub(super) claim: Claim,
}

/// The students of some items.
#[derive(Default)]
pub(super) struct Class {
    pub(super) rule: Rule,
    /// Whether the owners are surely different people, and not perhaps one person's folders.
    pub(super) is_sure: bool,
    /// One for each item.
    pub(super) owners: Vec<Owner>,
    pub(super) students: Vec<Student>,
    pub(super) strays: Vec<Stray>,
    /// The number of keys that the owners have.
    keys: usize,
}

impl Class {
    /// `root` is the folder that holds all the items.
    pub(super) fn of(
        items: &[Item],
        root: &str,
        settings: &FinderSettings,
        known: &KnownProblems,
    ) -> Result<Self, Error> {
        let paths: Vec<&str> = items.iter().map(|item| item.path_below(root)).collect();
        let roster = settings.roster.as_deref();
        let (rule, claims) = if let Some(pattern) = &settings.pattern {
            let claim = |item: &Item| {
                let own = item.path_below(folder_and_file(&item.name[..item.given_length]).0);
                let mut paths = [own, item.path_below(root)].into_iter();
                paths.find_map(|path| pattern.claim(path, known))
            };
            let claims: Vec<Option<Claim>> = items.iter().map(claim).collect();
            check_matches(&pattern.text, items, &paths, &claims)?;
            (Rule::Pattern(pattern.text.clone()), claims)
        } else if let Some((system, mut claims)) = course_systems::claims(items, &paths, known) {
            if roster.is_none() {
                add_strangers(items, &paths, known, &mut claims);
            }
            (Rule::Download(system), claims)
        } else if roster.is_some() {
            (Rule::Roster, vec![None; items.len()])
        } else {
            (Rule::TopLevel, top_level::claims(items, &paths, &name_of_root(root), known))
        };
        let is_sure = settings.is_class || rule != Rule::TopLevel;
        let mut class = Self { rule, is_sure, ..Self::default() };
        let hand_ins = class.gather(items, claims);
        match roster {
            Some(roster) => {
                class.match_with(roster, &hand_ins);
                class.claim_the_rest(roster, items, &paths, known);
            }
            None => class.students = hand_ins.iter().map(Student::of).collect(),
        }
        if class.rule == Rule::Download(CourseSystem::Moodle) {
            class.name_missing_folders();
        }
        class.tell_namesakes_apart();
        Ok(class)
    }

    /// Gives the items their owners, and returns a claim for each name and id, in their order.
    fn gather(&mut self, items: &[Item], mut claims: Vec<Option<Claim>>) -> Vec<Claim> {
        // Litter in a folder shows that its student exists, and litter by itself does not.
        for (item, claim) in items.iter().zip(&mut claims) {
            claim.take_if(|it| item.is_litter && it.folder.is_none() && it.id.is_none());
        }
        let key_of = |claim: &Claim| (claim.name.clone(), claim.id.clone());
        let mut hand_ins: Vec<Claim> = claims.iter().flatten().cloned().collect();
        hand_ins.sort_by(|a, b| natural_order(&a.name, &b.name).then(key_of(a).cmp(&key_of(b))));
        hand_ins.dedup_by_key(|claim| key_of(claim));
        let keys: HashMap<_, usize> = hand_ins.iter().map(key_of).zip(0..).collect();
        let owner = |claim: Option<Claim>| {
            let key = claim.as_ref().map(|claim| keys[&key_of(claim)]);
            Owner { key, student: key, claim: claim.unwrap_or_default() }
        };
        self.owners = claims.into_iter().map(owner).collect();
        self.keys = hand_ins.len();
        hand_ins
    }

    /// The students are the roster's people, and each hand-in goes to the one that it means.
    fn match_with(&mut self, roster: &Roster, hand_ins: &[Claim]) {
        self.students = roster.people.iter().map(Student::listed).collect();
        let matches: Vec<(BTreeSet<usize>, bool)> =
            hand_ins.iter().map(|it| roster.candidates(&it.name, it.id.as_deref())).collect();
        let mut people = Vec::new();
        for (claim, (candidates, is_by_id)) in hand_ins.iter().zip(&matches) {
            // The number in a group's name is the group's own, and may be anybody's as well.
            if let members @ [first, ..] = roster.by_group.get(&claim.name) {
                for &member in members {
                    self.students[member].take_over(claim);
                    self.students[member].represented_by = Some(*first);
                }
                people.push(Some(*first));
                continue;
            }
            // Two ids are two people, though the roster may have only one of that name.
            let has_rival = hand_ins.iter().zip(&matches).any(|(other, (others, _))| {
                others == candidates && other.id.is_some() && other.id != claim.id
            });
            let person = only(candidates).filter(|_| *is_by_id || !has_rival);
            match person {
                Some(person) => self.students[person].take_over(claim),
                None => self.add_stray(&claim.hand_in, candidates),
            }
            people.push(person);
        }
        self.keys += self.students.len();
        for owner in &mut self.owners {
            owner.student = owner.key.and_then(|key| people[key]);
            owner.key = owner.student.or(owner.key.map(|key| self.students.len() + key));
        }
    }

    /// The third rule, for the items that the first two have left. A pattern has the last word,
    /// though, so a student's file that it does not match is a stray.
    fn claim_the_rest(
        &mut self,
        roster: &Roster,
        items: &[Item],
        paths: &[&str],
        known: &KnownProblems,
    ) {
        let entries = top_level::claims(items, paths, "", known);
        let has_pattern = matches!(self.rule, Rule::Pattern(_));
        let mut stray_keys = HashMap::new();
        for (place, item) in items.iter().enumerate().filter(|(_, item)| !item.is_litter) {
            if self.owners[place].key.is_some() {
                continue;
            }
            let entry =
                entries[place].as_ref().map_or(0, |it| folder_and_file(&it.hand_in).0.len());
            let (candidates, claim) = roster.claim(paths[place], entry, known);
            if let Some(person) = only(&candidates).filter(|_| !has_pattern) {
                self.students[person].take_over(&claim);
                self.owners[place] = Owner { key: Some(person), student: Some(person), claim };
            } else if let Some(entry) = &entries[place]
                && (item.is_source() || item.is_closed())
                && !(has_pattern && candidates.is_empty())
            {
                let path = if candidates.is_empty() { &entry.hand_in } else { &claim.hand_in };
                self.add_stray(path, &candidates);
                let next = self.keys + stray_keys.len();
                let key = Some(*stray_keys.entry(path.clone()).or_insert(next));
                self.owners[place] = Owner { key, student: None, claim: entry.clone() };
            }
        }
    }

    fn add_stray(&mut self, path: &str, candidates: &BTreeSet<usize>) {
        if self.strays.iter().all(|stray| stray.path != path) {
            self.strays.push(Stray { path: path.into(), candidates: candidates.clone() });
        }
    }

    /// Moodle takes feedback for somebody who has handed in nothing, in a folder of the usual name.
    fn name_missing_folders(&mut self) {
        for Student { name, id, folder, .. } in &mut self.students {
            let usual = id.as_ref().map(|id| format!("{name}_{id}_assignsubmission_file_"));
            *folder = folder.take().or(usual);
        }
    }

    fn tell_namesakes_apart(&mut self) {
        let mut counts: HashMap<String, usize> = HashMap::new();
        for student in &self.students {
            *counts.entry(student.name.clone()).or_default() += 1;
        }
        let mut taken = HashSet::new();
        for Student { name, id, .. } in &mut self.students {
            if let Some(id) = id.as_ref().filter(|_| counts[name] > 1) {
                *name += &format!(" ({id})");
            }
            let numbered = (2..).map(|number| format!("{name} ({number})"));
            let free = [name.clone()].into_iter().chain(numbered).find(|it| !taken.contains(it));
            *name = free.unwrap_or_default();
            taken.insert(name.clone());
        }
    }
}

impl Student {
    fn of(claim: &Claim) -> Self {
        let mut student =
            Self { name: claim.name.clone(), id: claim.id.clone(), ..Self::default() };
        student.take_over(claim);
        student
    }

    fn listed(person: &Person) -> Self {
        let Person { name, id, rows } = person.clone();
        Self { name, id, rows, ..Self::default() }
    }

    fn take_over(&mut self, claim: &Claim) {
        self.folder = self.folder.take().or(claim.folder.clone());
        self.id = self.id.take().or(claim.id.clone());
        self.may_be_several |= claim.may_be_several && self.rows.is_empty();
    }
}

fn only(people: &BTreeSet<usize>) -> Option<usize> {
    people.first().copied().filter(|_| people.len() == 1)
}

/// A source that was put into a download by hand goes by the name that lies beside the others.
fn add_strangers(
    items: &[Item],
    paths: &[&str],
    known: &KnownProblems,
    claims: &mut [Option<Claim>],
) {
    let downloads: HashSet<String> =
        claims.iter().flatten().map(|claim| folder_and_file(&claim.hand_in).0.into()).collect();
    for ((item, path), claim) in items.iter().zip(paths).zip(claims) {
        if claim.is_none() && item.is_source() && !item.is_header() {
            let holders = downloads.iter().filter(|folder| path.starts_with(&**folder));
            let entry = Claim::of_entry(path, holders.map(String::len).max().unwrap_or(0));
            let name = entry.folder.clone().unwrap_or(without_extension(&entry.own_path).into());
            let naming = known.in_path(&entry.own_path);
            *claim = Some(Claim { name, naming, may_be_several: true, ..entry });
        }
    }
}

fn check_matches(
    pattern: &str,
    items: &[Item],
    paths: &[&str],
    claims: &[Option<Claim>],
) -> Result<(), Error> {
    let sources = || (0..items.len()).filter(|&place| items[place].kind == ItemKind::ProgramFile);
    match sources().next() {
        Some(first) if sources().all(|place| claims[place].is_none()) => {
            let why = Message::new("pattern-matches-nothing").with("pattern", pattern);
            Err(Error::Refused(why.with("path", paths[first])))
        }
        _ => Ok(()),
    }
}

fn name_of_root(root: &str) -> String {
    let whole = std::path::Path::new(".").join(root).canonicalize().unwrap_or_else(|_| root.into());
    let name = if whole.is_file() { whole.file_stem() } else { whole.file_name() };
    name.map_or(".".into(), |name| name.to_string_lossy().into())
}
