//! The table of changes.

use std::io::{self, Write};

use ladderpipe_io::report::{Cell, Columns, Row, Summary, TableWriter};
use ladderpipe_io::{RowView, counted};

use super::change::ChangeKind;

pub(super) const COLUMNS: Columns = &["id", "solution", "change", "old", "new"];

/// A [`Change`](super::Change) that borrows its rows.
pub(super) struct ChangeView<'a> {
    pub(super) kind: ChangeKind,
    pub(super) old: Option<RowView<'a>>,
    pub(super) new: Option<RowView<'a>>,
}

impl ChangeView<'_> {
    pub(super) fn write(&self, table: &mut TableWriter<impl Write>) -> io::Result<()> {
        let status = self.kind.status();
        let either = self.old.or(self.new);
        let old = self.old.map(|row| self.kind.spell(row)).unwrap_or_default();
        let new = self.new.map(|row| self.kind.spell(row)).unwrap_or_default();
        let cells = [
            Cell::Text(either.map_or("", |row| row.id)),
            Cell::Text(either.map_or("", |row| row.solution)),
            Cell::Word(status.word),
            Cell::Text(&old),
            Cell::Text(&new),
        ];
        table.add(&Row { cells: &cells, status, case: None })
    }
}

/// `kinds` has the kind of each change.
pub(super) fn summary(kinds: impl Iterator<Item = ChangeKind>, old_rows: usize) -> Summary {
    let mut counts: Vec<_> = ChangeKind::ALL.iter().map(|&kind| (kind, 0)).collect();
    let mut regressions = 0u64;
    for kind in kinds {
        regressions += u64::from(kind.is_regression());
        for (counted_kind, count) in &mut counts {
            *count += u64::from(*counted_kind == kind);
        }
    }
    counts.retain(|&(_, count)| count > 0);
    let regressions = match regressions {
        0 => "No regression".to_owned(),
        count => counted(count, "regression"),
    };
    Summary {
        headline: format!("{regressions} in {}", counted(old_rows, "row")),
        counts: counts.into_iter().map(|(kind, count)| (kind.status(), count)).collect(),
        ..Summary::default()
    }
}
