//! The table of changes.

use std::borrow::Cow;
use std::io::{self, Write};

use ladderpipe_io::report::{Cell, Row, Summary, TableWriter};
use ladderpipe_io::{RecordedRow, Verdict, counted};

use super::change::{Change, ChangeKind};

pub(super) const COLUMNS: &[&str] = &["id", "solution", "change", "old", "new"];

/// Adds a row for each change. For a person, a solution's string of `SKIP`s takes only one.
pub(super) fn write_changes<'a>(
    changes: impl Iterator<Item = Change<'a>>,
    table: &mut TableWriter<impl Write>,
) -> io::Result<()> {
    let folds = table.is_for_reading();
    let mut changes = changes.peekable();
    while let Some(first) = changes.next() {
        let mut folded =
            FoldedChanges { first: &first, last_id: first.id(), rows: 1, is_uniform: true };
        while let Some(next) = changes.next_if(|next| folds && first.is_skipped_like(next)) {
            folded.last_id = next.id();
            folded.rows += 1;
            folded.is_uniform &= next.verdicts() == first.verdicts();
        }
        folded.write(table)?;
    }
    Ok(())
}

impl Change<'_> {
    fn verdicts(&self) -> [Option<Verdict>; 2] {
        [self.old, self.new].map(|row| row?.verdict)
    }

    /// Whether both are of one solution and one kind, and have `SKIP` on the same side.
    fn is_skipped_like(&self, other: &Self) -> bool {
        let skips = |change: &Self| change.verdicts().map(|it| it == Some(Verdict::Skipped));
        skips(self).contains(&true)
            && skips(self) == skips(other)
            && self.kind == other.kind
            && self.solution() == other.solution()
    }
}

/// The changes that take one row of the table.
struct FoldedChanges<'a> {
    first: &'a Change<'a>,
    last_id: &'a str,
    rows: usize,
    /// Whether all have the verdicts of the first.
    is_uniform: bool,
}

impl FoldedChanges<'_> {
    fn write(&self, table: &mut TableWriter<impl Write>) -> io::Result<()> {
        let change = self.first;
        let status = change.kind.status();
        let id: Cow<'_, str> = match self.rows {
            1 => change.id().into(),
            rows => {
                format!("{} … {} ({})", change.id(), self.last_id, counted(rows, "case")).into()
            }
        };
        let spell = |row: RecordedRow<'_>| match row.verdict {
            Some(Verdict::Skipped) => change.kind.spell(row),
            _ if self.is_uniform => change.kind.spell(row),
            _ => "various".into(),
        };
        let old = change.old.map(spell).unwrap_or_default();
        let new = change.new.map(spell).unwrap_or_default();
        let cells = [
            Cell::Text(&id),
            Cell::Text(change.solution()),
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
