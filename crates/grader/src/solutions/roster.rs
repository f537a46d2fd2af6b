//! The list of a class: who is on it, which of them a path or a hand-in means, and where their
//! marks go.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;
use std::path::Path;

use ladderpipe_io::{Message, Spreadsheet};
use unicode_normalization::UnicodeNormalization;

use super::listing::without_extension;
use super::problems::KnownProblems;
use super::students::Claim;
use super::words::{Dictionary, Occurrence, blanked, squeezed, words};
use crate::error::Error;

/// Moodle's worksheet has `Participant 123` here.
const MOODLE_IDS: &[&str] = &["identifier", "식별자", "고유번호"];
/// It has this column only if its students hand in as groups.
const MOODLE_GROUPS: &[&str] = &["group", "그룹", "모둠"];
/// The headings of ids, squeezed. The first that a roster has is the one that the gradebook shows,
/// so those by which course systems name their downloads come first.
#[rustfmt::skip]
const IDS: &[&str] = &[
    "id", "username", "사용자명", "사용자이름", "학번", "studentid", "학생id", "studentnumber",
    "studentno", "idnumber", "id번호", "userid", "사용자id", "아이디", "sisuserid", "sisloginid",
    "login", "github", "githubusername", "email", "emailaddress", "이메일", "이메일주소",
];
#[rustfmt::skip]
const NAMES: &[&str] =
    &["fullname", "student", "studentname", "성명", "전체이름", "학생", "학생명", "학생이름", "name"];
/// With no family name beside it, this is the whole name.
const GIVEN_NAMES: &[&str] = &["firstname", "givenname", "이름"];
const FAMILY_NAMES: &[&str] = &["lastname", "surname", "familyname", "성"];

/// The header is among this many rows, below any title.
const MOST_TITLES: usize = 30;
/// A shorter id, such as the 3 of `hw3`, is in many paths by chance. It counts only beside its
/// student's name, or at the start of a hand-in's.
const LEAST_TELLING_ID: usize = 3;

/// A class list, or a course system's exported sheet.
#[derive(Clone, Debug)]
pub struct Roster {
    pub(crate) sheet: Spreadsheet,
    /// The row of the headings, if it has one.
    pub(crate) header: Option<usize>,
    /// Canvas's row of points possible.
    pub(crate) points: Option<usize>,
    /// The columns that say who somebody is.
    pub(crate) identifying: Vec<usize>,
    pub(crate) people: Vec<Person>,
    /// Each person by the id that the gradebook shows, and by all their ids.
    by_main_id: Dictionary<usize>,
    by_id: Dictionary<usize>,
    by_name: Dictionary<usize>,
    /// The members of each of Moodle's groups.
    pub(super) by_group: Dictionary<usize>,
}

#[derive(Clone, Debug)]
pub(crate) struct Person {
    pub(crate) name: String,
    pub(crate) id: Option<String>,
    /// Somebody who is listed twice has two.
    pub(crate) rows: Vec<usize>,
}

/// Which columns of a roster say what.
#[derive(Default)]
struct Columns {
    moodle_id: Option<usize>,
    moodle_group: Option<usize>,
    ids: Vec<usize>,
    /// The whole name, or the family name and the given one.
    names: Vec<usize>,
}

impl Columns {
    fn under(headings: &[String]) -> Self {
        let headings: Vec<String> = headings.iter().map(|it| squeezed(it)).collect();
        let all = |known: &[&str]| -> Vec<usize> {
            known.iter().filter_map(|name| headings.iter().position(|it| it == name)).collect()
        };
        let first = |known: &[&str]| all(known).first().copied();
        let parts = [first(FAMILY_NAMES), first(GIVEN_NAMES)].into_iter().flatten().collect();
        Self {
            moodle_id: first(MOODLE_IDS),
            moodle_group: first(MOODLE_IDS).and(first(MOODLE_GROUPS)),
            ids: [all(MOODLE_IDS), all(IDS)].concat(),
            names: first(NAMES).map_or(parts, |whole| vec![whole]),
        }
    }

    /// In a bare list, the column that always has digits is the id, and the other the name.
    fn of_bare_list(rows: &[Vec<String>]) -> Option<Self> {
        let filled = || rows.iter().filter(|row| row.iter().any(|cell| !cell.trim().is_empty()));
        let used = |&column: &usize| filled().any(|row| !cell(row, column).is_empty());
        let columns = (0..rows.iter().map(Vec::len).max().unwrap_or(0)).filter(used);
        let (ids, names): (Vec<usize>, Vec<usize>) =
            columns.partition(|&column| filled().all(|row| has_digit(cell(row, column))));
        (ids.len() <= 1 && names.len() <= 1).then_some(Self { ids, names, ..Self::default() })
    }

    fn count(&self) -> usize {
        self.ids.len() + self.names.len()
    }

    fn ids_in(&self, row: &[String]) -> Vec<String> {
        let id_at = |&column: &usize| {
            let id = cell(row, column);
            let number = &id[id.trim_end_matches(|it: char| it.is_ascii_digit()).len()..];
            if Some(column) == self.moodle_id && !number.is_empty() { number } else { id }
        };
        self.ids.iter().map(id_at).filter(|id| !id.is_empty()).map(String::from).collect()
    }

    fn name_in(&self, row: &[String]) -> String {
        let parts: Vec<String> =
            self.names.iter().map(|&it| cell(row, it).nfc().collect()).collect();
        let is_korean = parts.concat().chars().all(|letter| ('가'..='힣').contains(&letter));
        parts.join(if is_korean { "" } else { " " }).trim().into()
    }
}

fn has_digit(text: &str) -> bool {
    text.contains(|letter: char| letter.is_ascii_digit())
}

fn cell(row: &[String], column: usize) -> &str {
    row.get(column).map_or("", |cell| cell.trim())
}

impl Roster {
    /// Reads a CSV, with any separator and encoding, or a workbook.
    ///
    /// It fails if the file cannot be read, or if it has no column of names or ids.
    pub fn read(path: &Path) -> Result<Self, Error> {
        let merit = |row: &[String]| Columns::under(row).count();
        let sheet = Spreadsheet::read(path, |rows| {
            rows.iter().take(MOST_TITLES).map(|row| merit(row)).max().unwrap_or(0)
        })?;
        let rows = sheet.rows();
        let candidates = (0..rows.len().min(MOST_TITLES)).rev();
        let header = candidates.max_by_key(|&row| merit(&rows[row]));
        let header = header.filter(|&row| merit(&rows[row]) > 0);
        let columns = match header {
            Some(row) => Some(Columns::under(&rows[row])),
            None => Columns::of_bare_list(rows),
        };
        let refused = |why: Message| Error::Refused(why.with("path", path.display()));
        let columns = columns.ok_or_else(|| refused(Message::new("roster-lacks-headings")))?;
        let mut roster = Self {
            sheet: sheet.clone(),
            header,
            points: None,
            identifying: [&columns.ids[..], &columns.names].concat(),
            people: Vec::new(),
            by_main_id: Dictionary::default(),
            by_id: Dictionary::default(),
            by_name: Dictionary::default(),
            by_group: Dictionary::default(),
        };
        roster.add_people(rows, &columns);
        if roster.people.is_empty() {
            Err(refused(Message::new("roster-is-empty")))
        } else {
            Ok(roster)
        }
    }

    fn add_people(&mut self, rows: &[Vec<String>], columns: &Columns) {
        let mut listed = HashMap::new();
        let first = self.header.map_or(0, |header| header + 1);
        for (place, row) in rows.iter().enumerate().skip(first) {
            let (name, ids) = (columns.name_in(row), columns.ids_in(row));
            // Canvas has its row of points possible above the first student, and indents it.
            let is_indented = row.first().is_some_and(|cell| cell.starts_with("  "));
            let is_points = is_indented || squeezed(&name) == "pointspossible";
            let is_heading_again = self.header.is_some_and(|header| rows[header] == *row);
            if is_points && ids.is_empty() && !columns.ids.is_empty() && self.people.is_empty() {
                self.points = Some(place);
                continue;
            }
            // Below students' numbers, a word with no name beside it is a footer, such as `Total`.
            let is_footer = !ids.iter().any(|id| has_digit(id))
                && !columns.names.is_empty()
                && !self.people.is_empty()
                && self.people.iter().all(|person| person.id.as_deref().is_some_and(has_digit));
            if name.is_empty() && (ids.is_empty() || is_footer) || is_heading_again {
                continue;
            }
            let id = ids.first().cloned();
            let next = self.people.len();
            let key = id.clone().map(|id| (id, name.clone()));
            let person = key.map_or(next, |key| *listed.entry(key).or_insert(next));
            if person == next {
                let shown = Some(name.clone()).filter(|name| !name.is_empty()).or(id.clone());
                self.people.push(Person { name: shown.unwrap_or_default(), id, rows: Vec::new() });
            }
            self.people[person].rows.push(place);
            self.add_spellings(person, &name, &ids);
            self.by_group.add(columns.moodle_group.map_or("", |it| cell(row, it)), person);
        }
    }

    fn add_spellings(&mut self, person: usize, name: &str, ids: &[String]) {
        self.by_main_id.add(ids.first().map_or("", String::as_str), person);
        for id in ids {
            self.by_id.add(id, person);
            self.by_id.add(id.split('@').next().unwrap_or_default(), person);
            self.by_id.add(&id.replace('-', ""), person);
        }
        // The family name may come first or last.
        self.by_name.add(name, person);
        for (gap, _) in name.match_indices([' ', ',']) {
            self.by_name.add(&format!("{} {}", &name[gap..], &name[..gap]), person);
        }
    }

    /// A spreadsheet drops the zeros at the start of a number, so those count only if they tell.
    fn with_id(&self, id: &str) -> BTreeSet<usize> {
        let exact = [self.by_main_id.get(id), self.by_id.get(id)];
        if let Some(people) = exact.into_iter().find(|people| !people.is_empty()) {
            return people.iter().copied().collect();
        }
        let bare = id.trim_start_matches('0');
        let spellings = (0..=3).map(|zeros| format!("{}{bare}", "0".repeat(zeros)));
        let is_number = !bare.is_empty() && id.bytes().all(|byte| byte.is_ascii_digit());
        spellings.filter(|_| is_number).flat_map(|it| self.by_id.get(&it)).copied().collect()
    }

    /// Those whom a hand-in with this name and id may be from, and whether it is the id that says
    /// so.
    pub(super) fn candidates(&self, name: &str, id: Option<&str>) -> (BTreeSet<usize>, bool) {
        let by_id = id.map(|id| self.with_id(id)).unwrap_or_default();
        let mut by_name: BTreeSet<usize> = self.by_name.get(name).iter().copied().collect();
        if by_name.is_empty() && by_id.is_empty() {
            by_name = self.named_in(name, 0, false).0;
        }
        (narrowed(&by_id, by_name), !by_id.is_empty())
    }

    /// The third rule for students: those whose ids or names stand in a path, and the claim if that
    /// is one. The name of its entry at the top level begins at `entry`.
    pub(super) fn claim(
        &self,
        path: &str,
        entry: usize,
        known: &KnownProblems,
    ) -> (BTreeSet<usize>, Claim) {
        let stem = without_extension(path);
        let (people, rest) = self.named_in(stem, entry, true);
        let differs = |(own, other): (u8, u8)| own != other;
        let first = stem.bytes().zip(rest.bytes()).position(differs).unwrap_or(0);
        let last = stem.bytes().zip(rest.bytes()).rposition(differs).map_or(0, |last| last + 1);
        let start = path.as_bytes()[..first].iter().rposition(|&byte| byte == b'/');
        let after = path.get(last..).filter(|after| !after.contains('/'));
        let claim = Claim {
            short_name: after.map(|after| after.trim_start_matches(['_', '-', ' ']).into()),
            naming: known.in_path(&format!("{rest}/")),
            ..Claim::of_entry(path, start.map_or(0, |slash| slash + 1))
        };
        (people, claim)
    }

    /// Those whose ids or names stand in the text, and the text with those blanked. In a name that
    /// a course system has given, a part of it is no sign of anybody, unless it is an id.
    fn named_in(&self, text: &str, entry: usize, takes_names: bool) -> (BTreeSet<usize>, String) {
        let mut ids: Vec<(Range<usize>, BTreeSet<usize>)> = Vec::new();
        for Occurrence { place, .. } in self.by_id.find(text) {
            ids.push((place.clone(), self.with_id(&text[place])));
        }
        let rest = blanked(text, ids.iter().map(|(place, _)| place.clone()));
        let numbers = words(&rest).into_iter();
        ids.extend(numbers.map(|place| (place.clone(), self.with_id(&text[place]))));
        ids.retain(|(_, people)| !people.is_empty());

        let names = if takes_names { self.by_name.find(text) } else { Vec::new() };
        let is_telling = |place: &Range<usize>| {
            text[place.clone()].trim_start_matches('0').len() >= LEAST_TELLING_ID
        };
        let by_name: BTreeSet<usize> = names.iter().flat_map(|it| it.meanings).copied().collect();
        let has_nothing_else =
            by_name.is_empty() && !ids.iter().any(|(place, _)| is_telling(place));
        ids.retain(|(place, people)| {
            is_telling(place)
                || !people.is_disjoint(&by_name)
                || has_nothing_else && place.start == entry
        });
        let by_id: BTreeSet<usize> = ids.iter().flat_map(|(_, people)| people).copied().collect();
        let mut people = if names.is_empty() { by_id.clone() } else { BTreeSet::new() };
        for name in &names {
            people.extend(narrowed(&by_id, name.meanings.iter().copied().collect()));
        }
        if by_id.len() > 1 && ids.len() > 1 {
            people.extend(by_id);
        }
        let places = ids.into_iter().map(|(place, _)| place);
        (people, blanked(text, places.chain(names.into_iter().map(|name| name.place))))
    }
}

/// An id tells namesakes apart. One person's id with another's name may be either's.
fn narrowed(by_id: &BTreeSet<usize>, by_name: BTreeSet<usize>) -> BTreeSet<usize> {
    if by_id.is_disjoint(&by_name) { by_id | &by_name } else { by_id & &by_name }
}
