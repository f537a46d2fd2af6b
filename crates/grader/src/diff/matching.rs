//! Matching the rows of two tables.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;

use ladderpipe_io::{ResultRow, read_results, visible};

use super::change::{self, Change, ChangeKind};
use super::result::Diff;
use crate::error::Error;

/// Compares two result tables. Rows are matched by id and solution, in any order; those that
/// share both are matched in the order in which they stand.
///
/// It fails if a table cannot be read, if both are empty, or if one repeats an id more often than
/// the other does.
///
/// ```
/// use ladderpipe_grader::{ChangeKind, diff};
///
/// let folder = tempfile::tempdir()?;
/// let [old, new] = ["old.csv", "new.csv"].map(|name| folder.path().join(name));
/// std::fs::write(&old, "id,answer,verdict\na,1,AC\nb,2,AC\n")?;
/// std::fs::write(&new, "id,answer,verdict\nb,2,WA\na,1,AC\n")?;
/// let found = diff(&old, &new)?;
/// assert_eq!((found.changes[0].id(), found.changes[0].kind), ("b", ChangeKind::Failing));
/// # Ok::<(), ladderpipe_grader::Error>(())
/// ```
pub fn diff(old: &Path, new: &Path) -> Result<Diff, Error> {
    let (old_rows, new_rows) = rayon::join(|| read_results(old), || read_results(new));
    let old_rows = old_rows?;
    let new_rows = new_rows?;
    if old_rows.is_empty() && new_rows.is_empty() {
        return Err(Error::NoCase);
    }
    let old = IndexedTable::new(old, &old_rows);
    let new = IndexedTable::new(new, &new_rows);
    let mut matching = Matching { partners: vec![None; old_rows.len()], repeated: BTreeSet::new() };
    for (key, in_old) in old.groups() {
        matching.pair(
            Group { table: &old, places: in_old },
            Group { table: &new, places: new.places_of(&key) },
        )?;
    }
    let changes = changes(&old_rows, &new_rows, &matching.partners);
    Ok(Diff {
        changes,
        old_rows: old_rows.len(),
        repeated_ids: matching.repeated.into_iter().collect(),
    })
}

/// `partners` has the place in `new` of each row of `old`.
fn changes(old: &[ResultRow], new: &[ResultRow], partners: &[Option<usize>]) -> Vec<Change> {
    let mut changes = Vec::new();
    let mut is_matched = vec![false; new.len()];
    for (row, &partner) in old.iter().zip(partners) {
        let Some(place) = partner else {
            changes.push(Change { kind: ChangeKind::Removed, old: Some(row.clone()), new: None });
            continue;
        };
        is_matched[place] = true;
        for kind in change::between(row, &new[place]) {
            changes.push(Change { kind, old: Some(row.clone()), new: Some(new[place].clone()) });
        }
    }
    for (row, is_matched) in new.iter().zip(is_matched) {
        if !is_matched {
            changes.push(Change { kind: ChangeKind::Added, old: None, new: Some(row.clone()) });
        }
    }
    changes
}

/// Control characters are spelled out, as they are in a table that was drawn for a person.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Key<'a> {
    id: Cow<'a, str>,
    solution: Cow<'a, str>,
}

impl<'a> Key<'a> {
    fn of(row: &'a ResultRow) -> Self {
        Self { id: visible(&row.id), solution: visible(&row.solution) }
    }
}

/// The rows of a table by their keys.
struct IndexedTable<'a> {
    path: &'a Path,
    rows: &'a [ResultRow],
    first_places: HashMap<Key<'a>, usize>,
    /// All the places of each key that has several.
    repeats: HashMap<Key<'a>, Vec<usize>>,
}

impl<'a> IndexedTable<'a> {
    fn new(path: &'a Path, rows: &'a [ResultRow]) -> Self {
        let mut first_places = HashMap::with_capacity(rows.len());
        let mut repeats = HashMap::new();
        for (place, row) in rows.iter().enumerate() {
            let first = *first_places.entry(Key::of(row)).or_insert(place);
            if first != place {
                repeats.entry(Key::of(row)).or_insert_with(|| vec![first]).push(place);
            }
        }
        Self { path, rows, first_places, repeats }
    }

    fn places_of(&self, key: &Key<'a>) -> &[usize] {
        match self.repeats.get(key) {
            Some(places) => places,
            None => self.first_places.get(key).map_or(&[], std::slice::from_ref),
        }
    }

    /// Each key once, in order, with its places.
    fn groups(&self) -> impl Iterator<Item = (Key<'a>, &[usize])> {
        self.rows.iter().enumerate().filter_map(|(place, row)| {
            let places = self.places_of(&Key::of(row));
            (places[0] == place).then_some((Key::of(row), places))
        })
    }
}

/// The rows of one table that share a key.
#[derive(Clone, Copy)]
struct Group<'a> {
    table: &'a IndexedTable<'a>,
    places: &'a [usize],
}

impl<'a> Group<'a> {
    /// Its places by the id as it is written, which tells `a` from `a `.
    fn by_exact_id(self) -> BTreeMap<&'a str, Vec<usize>> {
        let mut by_id: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for &place in self.places {
            let row = &self.table.rows[place];
            by_id.entry(row.exact_id.as_deref().unwrap_or(&row.id)).or_default().push(place);
        }
        by_id
    }

    /// It must have at least two rows.
    fn repeated_id_error(self) -> Error {
        let first = &self.table.rows[self.places[0]];
        let line = self.table.rows[self.places[1]].line;
        Error::RepeatedId {
            path: self.table.path.into(),
            id: first.id.clone(),
            first_line: first.line,
            line,
        }
    }
}

struct Matching {
    /// For each row of the old table, its place in the new one.
    partners: Vec<Option<usize>>,
    /// The ids whose rows were matched by their order alone.
    repeated: BTreeSet<String>,
}

impl Matching {
    fn pair(&mut self, old: Group<'_>, new: Group<'_>) -> Result<(), Error> {
        if old.places.len() == 1 && new.places.len() <= 1 {
            return self.pair_in_order(old, new);
        }
        let old_by_id = old.by_exact_id();
        let new_by_id = new.by_exact_id();
        // Saving a table again may have trimmed the ids, and then only the order is left to go by.
        if old.places.len() == new.places.len() && !old_by_id.keys().eq(new_by_id.keys()) {
            return self.pair_in_order(old, new);
        }
        for (id, places) in &old_by_id {
            let in_new = new_by_id.get(id).map_or(&[][..], Vec::as_slice);
            self.pair_in_order(Group { places, ..old }, Group { places: in_new, ..new })?;
        }
        Ok(())
    }

    /// It fails if both tables have the id, but not equally often.
    fn pair_in_order(&mut self, old: Group<'_>, new: Group<'_>) -> Result<(), Error> {
        if new.places.is_empty() {
            return Ok(());
        }
        if old.places.len() != new.places.len() {
            let longer = if old.places.len() > new.places.len() { old } else { new };
            return Err(longer.repeated_id_error());
        }
        if let [first, _, ..] = *old.places {
            self.repeated.insert(old.table.rows[first].id.clone());
        }
        for (&in_old, &in_new) in old.places.iter().zip(new.places) {
            self.partners[in_old] = Some(in_new);
        }
        Ok(())
    }
}
