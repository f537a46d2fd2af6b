//! Two result tables and their differences, in little memory.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::io::{self, Write};
use std::path::Path;

use ladderpipe_io::report::{Setup, TableKind, TableWriter};
use ladderpipe_io::{RecordedRow, ResultTable, Verdict, visible};
use rayon::prelude::*;
use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::change;
use super::change::{
    COLUMNS, Change, ChangeCounts, ChangeKind, Differences, Outcome, TimeLimit, write_changes,
};
use super::matching::{Matching, RepeatedKey, RowPlace};
use super::solution_names::{SolutionName, old_places};
use crate::error::Error;

/// How one result table differs from an earlier one. It takes about 35 bytes for each row besides
/// the row's text, however many rows differ.
///
/// ```
/// use ladderpipe_grader::{ChangeKind, Comparison};
///
/// let folder = tempfile::tempdir()?;
/// let [old, new] = ["old.csv", "new.csv"].map(|name| folder.path().join(name));
/// std::fs::write(&old, "id,answer,verdict\na,1,AC\nb,2,AC\n")?;
/// std::fs::write(&new, "id,answer,verdict\nb,2,WA\na,1,AC\n")?;
/// let comparison = Comparison::of(&old, &new)?;
/// let changes: Vec<_> = comparison.changes().map(|change| (change.id(), change.kind)).collect();
/// assert_eq!(changes, [("b", ChangeKind::Failing)]);
/// # Ok::<(), ladderpipe_grader::Error>(())
/// ```
pub struct Comparison {
    old: ResultTable,
    new: ResultTable,
    /// The old table is its first run.
    matching: Matching,
    /// An old row for each id whose rows were matched by their order alone, sorted by id.
    repeated: Vec<usize>,
    /// How each row of the old table differs from its partner.
    differences: Vec<Differences>,
    /// Whether each row of the new table has no partner.
    is_added: Vec<bool>,
}

/// A change, with the places of its rows.
struct PlacedChange {
    kind: ChangeKind,
    old: Option<usize>,
    new: Option<usize>,
}

impl Comparison {
    /// Compares two result tables. Rows are matched by id and solution, in any order; those that
    /// share both are matched in the order in which they stand. A solution's path may be spelled in
    /// any way.
    ///
    /// It fails if a table cannot be read, if both are empty, or if one repeats an id more often
    /// than the other does.
    pub fn of(old: &Path, new: &Path) -> Result<Self, Error> {
        let (old, new) = rayon::join(|| ResultTable::read(old), || ResultTable::read(new));
        Self::of_tables(old?, new?)
    }

    pub(super) fn of_tables(old: ResultTable, new: ResultTable) -> Result<Self, Error> {
        for table in [&old, &new] {
            RowPlace::try_from(table.count())
                .map_err(|_| Error::TooManyRows(table.path().into()))?;
        }
        if old.count() == 0 && new.count() == 0 {
            return Err(Error::NoCase);
        }
        let old_key = |place| key_of(old.row(place));
        let old_names = old_names_of_solutions(&old, &new);
        let new_key = |place| {
            let row = new.row(place);
            let solution = old_names.get(row.solution).copied().unwrap_or(row.solution);
            key_of(RecordedRow { solution, ..row })
        };
        let mut matching = Matching::new(old.count(), &old_key, new.count(), &new_key);
        let repeated = match_repeated_ids(&mut matching, &old, &new)?;

        let limits = time_limits(&old);
        let differences_at = |place| {
            let Some(partner) = matching.partner(place) else { return Differences::default() };
            let row = old.row(place);
            change::between(row, new.row(partner), limits.get(row.solution).copied())
        };
        let differences = (0..old.count()).into_par_iter().map(differences_at).collect();
        let mut is_added = vec![true; new.count()];
        for &partner in matching.partners.iter().flatten() {
            is_added[partner as usize] = false;
        }
        Ok(Self { old, new, matching, repeated, differences, is_added })
    }

    /// In the order of the old table, and then the rows that were added.
    pub fn changes(&self) -> impl Iterator<Item = Change<'_>> {
        self.placed().map(|change| Change {
            kind: change.kind,
            old: change.old.map(|place| self.old.row(place)),
            new: change.new.map(|place| self.new.row(place)),
        })
    }

    /// The rows in the old table.
    pub fn old_rows(&self) -> usize {
        self.old.count()
    }

    /// The ids that stand more than once in both tables, and whose rows were matched in order.
    pub fn repeated_ids(&self) -> impl Iterator<Item = &str> {
        self.repeated.iter().map(|&place| self.old.row(place).id)
    }

    /// The number of changes that fail the comparison.
    pub fn regressions(&self) -> usize {
        self.placed().filter(|change| change.kind.is_regression()).count()
    }

    /// The title and the columns of its table.
    pub fn setup() -> Setup {
        Setup { kind: TableKind::Changes, ..Setup::new("ladderpipe diff", COLUMNS) }
    }

    /// Adds a row for each change. It fails if the table cannot be written.
    pub fn write_rows(&self, table: &mut TableWriter<impl Write>) -> io::Result<()> {
        write_changes(self.changes(), table)
    }

    /// Its totals.
    pub fn counts(&self) -> ChangeCounts {
        let mut counts = ChangeCounts::of("diff-rows");
        counts.in_old_run = self.old.count() as u64;
        counts.compared = self.differences.iter().filter(|it| it.is_compared).count() as u64;
        counts.skipped = self.differences.iter().filter(|it| it.is_skipped).count() as u64;
        self.placed().for_each(|change| counts.add(change.kind));
        counts
    }

    fn placed(&self) -> impl Iterator<Item = PlacedChange> {
        let of_old_rows = (0..self.old.count()).flat_map(|place| {
            let new = self.matching.partner(place);
            let removal = new.is_none().then_some(ChangeKind::Removed);
            let kinds = self.differences[place].kinds().chain(removal);
            kinds.map(move |kind| PlacedChange { kind, old: Some(place), new })
        });
        let added = (0..self.new.count()).filter(|&place| self.is_added[place]);
        let addition =
            |place| PlacedChange { kind: ChangeKind::Added, old: None, new: Some(place) };
        of_old_rows.chain(added.map(addition))
    }
}

/// It has the fields `changes`, `old_rows` and `repeated_ids`.
impl Serialize for Comparison {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Comparison", 3)?;
        fields.serialize_field("changes", &self.changes().collect::<Vec<_>>())?;
        fields.serialize_field("old_rows", &self.old_rows())?;
        fields.serialize_field("repeated_ids", &self.repeated_ids().collect::<Vec<_>>())?;
        fields.end()
    }
}

/// The rows of a table from `judge`. Any other table has no solutions, and is not gone through.
fn judged_rows(table: &ResultTable) -> impl Iterator<Item = RecordedRow<'_>> {
    table.rows().take_while(|row| !row.solution.is_empty())
}

/// What the old table calls each solution of the new one.
fn old_names_of_solutions<'a>(
    old: &'a ResultTable,
    new: &'a ResultTable,
) -> HashMap<&'a str, &'a str> {
    let [(old_texts, old_names), (new_texts, new_names)] = [old, new].map(|table| {
        let texts: BTreeSet<&str> = judged_rows(table).map(|row| row.solution).collect();
        let names = SolutionName::of_each(texts.iter().copied(), Some(table.path()));
        (Vec::from_iter(texts), names)
    });
    let places = new_texts.into_iter().zip(old_places(&old_names, &new_names));
    places.filter_map(|(text, place)| Some((text, old_texts[place?]))).collect()
}

/// The limit of each solution that was too slow.
fn time_limits(table: &ResultTable) -> HashMap<&str, TimeLimit> {
    let overruns = judged_rows(table).filter(|row| row.verdict == Some(Verdict::TimeLimit));
    let limit_of = |row| TimeLimit::reached_in([Outcome::of(row)]);
    overruns.filter_map(|row| Some((row.solution, limit_of(row)?))).collect()
}

/// Control characters are spelled out, as they are in a table that was drawn for a person.
fn key_of(row: RecordedRow<'_>) -> [Cow<'_, str>; 2] {
    [visible(row.id), visible(row.solution)]
}

/// Matches the rows that share a key again, by their ids as they are written, which tells `a` from
/// `a `. It gives an old row for each id that still has only the order to go by, sorted by id.
///
/// It fails on the first id of the old table that one table repeats more often than the other.
fn match_repeated_ids(
    matching: &mut Matching,
    old: &ResultTable,
    new: &ResultTable,
) -> Result<Vec<usize>, Error> {
    let mut repeats = std::mem::take(&mut matching.repeats);
    repeats.sort_unstable_by_key(|repeat| repeat.in_first[0]);
    let mut repeated = Vec::new();
    for RepeatedKey { in_first, in_second } in repeats {
        let old_by_id = by_exact_id(old, &in_first);
        let new_by_id = by_exact_id(new, &in_second);
        // Saving a table again may have trimmed the ids, and then the order must serve.
        if in_first.len() == in_second.len() && !old_by_id.keys().eq(new_by_id.keys()) {
            repeated.push(in_first[0] as usize);
            continue;
        }
        for (id, in_old) in &old_by_id {
            let in_new = new_by_id.get(id).map_or(&[][..], Vec::as_slice);
            if in_new.len() > in_old.len() {
                return Err(repeated_id_error(new, in_new));
            }
            if !in_new.is_empty() && in_old.len() > in_new.len() {
                return Err(repeated_id_error(old, in_old));
            }
            if in_new.len() > 1 {
                repeated.push(in_old[0] as usize);
            }
            for (turn, &place) in in_old.iter().enumerate() {
                matching.partners[place as usize] = in_new.get(turn).copied();
            }
        }
    }
    repeated.sort_by_cached_key(|&place| old.row(place).id);
    repeated.dedup_by_key(|&mut place| old.row(place).id);
    Ok(repeated)
}

fn by_exact_id<'a>(
    table: &'a ResultTable,
    places: &[RowPlace],
) -> BTreeMap<&'a str, Vec<RowPlace>> {
    let mut by_id: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for &place in places {
        let row = table.row(place as usize);
        by_id.entry(row.exact_id.unwrap_or(row.id)).or_default().push(place);
    }
    by_id
}

/// There must be at least two places.
fn repeated_id_error(table: &ResultTable, places: &[RowPlace]) -> Error {
    let first = table.row(places[0] as usize);
    Error::RepeatedId {
        path: table.path().into(),
        id: first.id.to_owned(),
        first_line: first.line,
        line: table.row(places[1] as usize).line,
    }
}
