//! The differences between two tables, each with its rows.

use std::io::{self, Write};
use std::path::Path;

use ladderpipe_io::ResultRow;
use ladderpipe_io::report::{Setup, Summary, TableKind, TableWriter};
use serde::Serialize;

use super::change::Change;
use super::comparison::Comparison;
use super::report::{self, ChangeView};
use crate::error::Error;

/// Compares two result tables. Rows are matched by id and solution, in any order; those that
/// share both are matched in the order in which they stand. Each change takes some
/// 400 bytes, which a [`Comparison`] saves.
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
    let comparison = Comparison::of(old, new)?;
    Ok(Diff {
        changes: comparison.changes().collect(),
        old_rows: comparison.old_rows(),
        repeated_ids: comparison.repeated_ids().map(str::to_owned).collect(),
    })
}

/// How one result table differs from an earlier one.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Diff {
    /// In the order of the old table, and then the rows that were added.
    pub changes: Vec<Change>,
    /// The rows in the old table.
    pub old_rows: usize,
    /// The ids that stand more than once in both tables, and whose rows were matched in order.
    pub repeated_ids: Vec<String>,
}

impl Diff {
    /// The title and the columns of its table.
    pub fn setup() -> Setup {
        Setup { kind: TableKind::Changes, ..Setup::new("ladderpipe diff", report::COLUMNS) }
    }

    /// The number of changes that fail the comparison.
    pub fn regressions(&self) -> usize {
        self.changes.iter().filter(|change| change.kind.is_regression()).count()
    }

    /// Adds a row for each change. It fails if the table cannot be written.
    pub fn write_rows(&self, table: &mut TableWriter<impl Write>) -> io::Result<()> {
        let views = self.changes.iter().map(|change| ChangeView {
            kind: change.kind,
            old: change.old.as_ref().map(ResultRow::view),
            new: change.new.as_ref().map(ResultRow::view),
        });
        report::write_changes(views, table)
    }

    /// What its table ends with.
    pub fn summary(&self) -> Summary {
        report::summary(self.changes.iter().map(|change| change.kind), self.old_rows)
    }
}
