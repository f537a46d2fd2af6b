//! Two tables and their differences, in little memory.

use std::io::{self, Write};
use std::path::Path;

use ladderpipe_io::RowView;
use ladderpipe_io::report::{Summary, TableWriter};
use rayon::prelude::*;

use super::change::{self, Change, ChangeKind, Differences};
use super::matching::Matching;
use super::report::{self, ChangeView};
use super::table::{Place, Table};
use crate::error::Error;

/// What a [`Diff`](crate::Diff) says, for tables of any length. It takes about 35 bytes for each
/// row besides the row's text, however many rows differ.
///
/// ```
/// use ladderpipe_grader::Comparison;
///
/// let folder = tempfile::tempdir()?;
/// let [old, new] = ["old.csv", "new.csv"].map(|name| folder.path().join(name));
/// std::fs::write(&old, "id,answer\na,1\nb,2\n")?;
/// std::fs::write(&new, "id,answer\nb,3\na,1\n")?;
/// let comparison = Comparison::of(&old, &new)?;
/// let ids: Vec<_> = comparison.changes().map(|change| change.id().to_owned()).collect();
/// assert_eq!(ids, ["b"]);
/// # Ok::<(), ladderpipe_grader::Error>(())
/// ```
pub struct Comparison {
    old: Table,
    new: Table,
    matching: Matching,
    /// How each row of the old table differs from its partner.
    differences: Vec<Differences>,
    /// Whether each row of the new table has no partner.
    is_added: Vec<bool>,
}

/// A change, with the places of its rows.
struct PlacedChange {
    kind: ChangeKind,
    old: Option<Place>,
    new: Option<Place>,
}

impl Comparison {
    /// Compares two result tables as [`diff`](crate::diff()) does, and fails where that does.
    pub fn of(old: &Path, new: &Path) -> Result<Self, Error> {
        let (old, new) = rayon::join(|| Table::read(old), || Table::read(new));
        let old = old?;
        let new = new?;
        if old.count() == 0 && new.count() == 0 {
            return Err(Error::NoCase);
        }
        let matching = Matching::of(&old, &new)?;
        let differences_at = |(place, partner): (Place, &Option<Place>)| match *partner {
            Some(partner) => change::between(old.row(place), new.row(partner)),
            None => Differences::default(),
        };
        let pairs = old.places().into_par_iter().zip(&matching.partners);
        let differences = pairs.map(differences_at).collect();
        let mut is_added = vec![true; new.count()];
        for &partner in matching.partners.iter().flatten() {
            is_added[partner as usize] = false;
        }
        Ok(Self { old, new, matching, differences, is_added })
    }

    /// In the order of the old table, and then the rows that were added.
    pub fn changes(&self) -> impl Iterator<Item = Change> {
        self.views().map(|change| Change {
            kind: change.kind,
            old: change.old.map(RowView::to_row),
            new: change.new.map(RowView::to_row),
        })
    }

    /// The rows in the old table.
    pub fn old_rows(&self) -> usize {
        self.old.count()
    }

    /// The ids that stand more than once in both tables, and whose rows were matched in order.
    pub fn repeated_ids(&self) -> impl Iterator<Item = &str> {
        self.matching.repeated.iter().map(|&place| self.old.row(place).id)
    }

    /// The number of changes that fail the comparison.
    pub fn regressions(&self) -> usize {
        self.placed().filter(|change| change.kind.is_regression()).count()
    }

    /// Adds a row for each change to a table of [`Diff::setup`](crate::Diff::setup). It fails if
    /// the table cannot be written.
    pub fn write_rows(&self, table: &mut TableWriter<impl Write>) -> io::Result<()> {
        report::write_changes(self.views(), table)
    }

    /// What its table ends with.
    pub fn summary(&self) -> Summary {
        report::summary(self.placed().map(|change| change.kind), self.old_rows())
    }

    fn views(&self) -> impl Iterator<Item = ChangeView<'_>> {
        self.placed().map(|change| ChangeView {
            kind: change.kind,
            old: change.old.map(|place| self.old.row(place)),
            new: change.new.map(|place| self.new.row(place)),
        })
    }

    fn placed(&self) -> impl Iterator<Item = PlacedChange> {
        let of_old_rows = self.old.places().flat_map(|place| {
            let new = self.matching.partners[place as usize];
            let removal = new.is_none().then_some(ChangeKind::Removed);
            let kinds = self.differences[place as usize].kinds().chain(removal);
            kinds.map(move |kind| PlacedChange { kind, old: Some(place), new })
        });
        let added = self.new.places().filter(|&place| self.is_added[place as usize]);
        let addition =
            |place| PlacedChange { kind: ChangeKind::Added, old: None, new: Some(place) };
        of_old_rows.chain(added.map(addition))
    }
}
