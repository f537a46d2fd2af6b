//! Matching the rows of two tables.

use std::collections::HashMap;
use std::path::Path;

use ladderpipe_io::{ResultRow, read_results};

use super::change::{self, Change, ChangeKind};
use super::result::Diff;
use crate::error::Error;

/// Compares two result tables. Rows are matched by id and solution, in any order.
///
/// It fails if a table cannot be read or repeats an id, or if both are empty.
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
    let old_by_key = by_key(&old_rows, old)?;
    let new_by_key = by_key(&new_rows, new)?;

    let mut changes = Vec::new();
    for row in &old_rows {
        let Some(&later) = new_by_key.get(&Key::of(row)) else {
            changes.push(Change { kind: ChangeKind::Removed, old: Some(row.clone()), new: None });
            continue;
        };
        for kind in change::between(row, later) {
            changes.push(Change { kind, old: Some(row.clone()), new: Some(later.clone()) });
        }
    }
    for row in new_rows.iter().filter(|row| !old_by_key.contains_key(&Key::of(row))) {
        changes.push(Change { kind: ChangeKind::Added, old: None, new: Some(row.clone()) });
    }
    Ok(Diff { changes, old_rows: old_rows.len() })
}

#[derive(PartialEq, Eq, Hash)]
struct Key<'a> {
    id: &'a str,
    solution: &'a str,
}

impl<'a> Key<'a> {
    fn of(row: &'a ResultRow) -> Self {
        Self { id: &row.id, solution: &row.solution }
    }
}

fn by_key<'a>(
    rows: &'a [ResultRow],
    path: &Path,
) -> Result<HashMap<Key<'a>, &'a ResultRow>, Error> {
    let mut by_key = HashMap::with_capacity(rows.len());
    for row in rows {
        if let Some(first) = by_key.insert(Key::of(row), row) {
            let id = row.id.clone();
            let first_line = first.line;
            return Err(Error::RepeatedId { path: path.into(), id, first_line, line: row.line });
        }
    }
    Ok(by_key)
}
