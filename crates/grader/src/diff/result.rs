//! The differences between two tables, and their own table.

use std::io::{self, Write};

use ladderpipe_io::counted;
use ladderpipe_io::report::{Cell, Row, Setup, Summary, TableWriter};
use serde::Serialize;

use super::change::{Change, ChangeKind};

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
        Setup::new("ladderpipe diff", &["id", "solution", "change", "old", "new"])
    }

    /// The number of changes that fail the comparison.
    pub fn regressions(&self) -> usize {
        self.changes.iter().filter(|change| change.kind.is_regression()).count()
    }

    /// Adds a row for each change. It fails if the table cannot be written.
    pub fn write_rows(&self, table: &mut TableWriter<impl Write>) -> io::Result<()> {
        for change in &self.changes {
            let status = change.kind.status();
            let old = change.old.as_ref().map(|row| change.kind.spell(row)).unwrap_or_default();
            let new = change.new.as_ref().map(|row| change.kind.spell(row)).unwrap_or_default();
            let cells = [
                Cell::Text(change.id()),
                Cell::Text(change.solution()),
                Cell::Word(status.word),
                Cell::Text(&old),
                Cell::Text(&new),
            ];
            table.add(&Row { cells: &cells, status, case: None })?;
        }
        Ok(())
    }

    /// What its table ends with.
    pub fn summary(&self) -> Summary {
        let mut counts = Vec::new();
        for &kind in ChangeKind::ALL {
            let count = self.changes.iter().filter(|change| change.kind == kind).count();
            if count > 0 {
                counts.push((kind.status(), count as u64));
            }
        }
        let regressions = match self.regressions() {
            0 => "No regression".to_owned(),
            count => counted(count, "regression"),
        };
        let headline = format!("{regressions} in {}", counted(self.old_rows, "row"));
        Summary { headline, counts, ..Summary::default() }
    }
}
