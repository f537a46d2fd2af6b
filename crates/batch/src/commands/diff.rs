//! `diff`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};
use ladderpipe_core::Cap;
use ladderpipe_io::report::{Cell, Row, Status, Summary, Tone};
use ladderpipe_io::{ResultRow, Verdict, read_results};

use crate::exit::{Exit, is_closed_pipe};
use crate::output::ChangeFormat;
use crate::tally::listed;
use crate::terminal::{self, counted};

/// Compare two result tables; exit 1 for a changed answer, a new failure or a removed case
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  ladderpipe judge sol.cpp --cases tests/ -o new.csv; ladderpipe diff old.csv new.csv")]
pub(crate) struct Args {
    /// The earlier table, as CSV or JSON Lines
    old: PathBuf,
    /// The later one
    new: PathBuf,
    #[command(flatten)]
    destination: ChangeFormat,
}

const CHANGED: Status = Status { word: "changed", tone: Tone::Bad };
const FAILING: Status = Status { word: "failing", tone: Tone::Bad };
const REMOVED: Status = Status { word: "removed", tone: Tone::Bad };
const FIXED: Status = Status { word: "fixed", tone: Tone::Good };
const ADDED: Status = Status { word: "added", tone: Tone::Neutral };
const SLOWER: Status = Status { word: "slower", tone: Tone::Neutral };
/// From one failure to another, or to or from `SKIP`, which says nothing about the case.
const VERDICT: Status = Status { word: "verdict", tone: Tone::Neutral };

struct Change<'a> {
    row: &'a ResultRow,
    status: Status,
    old: String,
    new: String,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<Exit> {
    let (old, new) = rayon::join(|| read_results(&args.old), || read_results(&args.new));
    let (old, new) = (old?, new?);
    let (old_by_key, new_by_key) = (by_key(&old, &args.old)?, by_key(&new, &args.new)?);
    ensure!(!old.is_empty() || !new.is_empty(), "no case found: both tables are empty");

    let mut changes = Vec::new();
    let state = |row: &ResultRow| {
        row.verdict
            .filter(|verdict| !verdict.passes())
            .map_or_else(|| row.answer.clone(), |verdict| verdict.to_string())
    };
    for row in &old {
        match new_by_key.get(&key(row)) {
            Some(later) => compare(row, later, &mut changes),
            None => {
                changes.push(Change { row, status: REMOVED, old: state(row), new: String::new() })
            }
        }
    }
    let added = new.iter().filter(|row| !old_by_key.contains_key(&key(row)));
    changes.extend(added.map(|row| Change {
        row,
        status: ADDED,
        old: String::new(),
        new: state(row),
    }));

    let count =
        |status| (status, changes.iter().filter(|change| change.status == status).count() as u64);
    let counts: Vec<_> = [CHANGED, FAILING, REMOVED, FIXED, ADDED, SLOWER, VERDICT]
        .map(count)
        .into_iter()
        .filter(|(_, count)| *count > 0)
        .collect();
    let regressions: u64 =
        counts.iter().filter(|(status, _)| status.tone == Tone::Bad).map(|(_, count)| count).sum();
    let headline = format!(
        "{} in {}",
        if regressions == 0 { "No regression".into() } else { counted(regressions, "regression") },
        counted(old.len() as u64, "row")
    );
    let summary = Summary { headline, counts, ..Summary::default() };

    let setup =
        ("ladderpipe diff", &["id", "solution", "change", "old", "new"][..], Cap::STATEMENT);
    let (report, mut sink) =
        args.destination.open(args.destination.format(), setup, [&*args.old, &*args.new])?;
    let written = sink.table(&report, &summary, |add| {
        for Change { row, status, old, new } in &changes {
            let cells = [
                Cell::Text(&row.id),
                Cell::Text(&row.solution),
                Cell::Word(status.word),
                Cell::Text(old),
                Cell::Text(new),
            ];
            add(&Row { cells: &cells, status: *status, case: None });
        }
    });
    match written.and_then(|()| sink.finish()) {
        Ok(()) if changes.is_empty() => {
            terminal::note(format_args!("No difference in {}", counted(old.len() as u64, "row")))
        }
        Ok(()) => terminal::note(format_args!("{}: {}", summary.headline, listed(&summary.counts))),
        Err(error) if !is_closed_pipe(&error) => return Err(error),
        Err(_) => {}
    }
    Ok(if regressions == 0 { Exit::AllWell } else { Exit::Difference })
}

fn key(row: &ResultRow) -> (&str, &str) {
    (&row.id, &row.solution)
}

fn by_key<'a>(
    rows: &'a [ResultRow],
    path: &Path,
) -> anyhow::Result<HashMap<(&'a str, &'a str), &'a ResultRow>> {
    let mut by_key = HashMap::with_capacity(rows.len());
    for row in rows {
        if let Some(first) = by_key.insert(key(row), row) {
            bail!(
                "{}:{}: the id `{}` is repeated from line {}, so its rows cannot be matched",
                path.display(),
                row.line,
                row.id,
                first.line
            );
        }
    }
    Ok(by_key)
}

fn compare<'a>(old: &'a ResultRow, new: &ResultRow, changes: &mut Vec<Change<'a>>) {
    let mut note = |status, before: String, after: String| {
        changes.push(Change { row: old, status, old: before, new: after })
    };
    let [before, after] = [old, new].map(|row| row.verdict.unwrap_or(Verdict::Solved));
    let status = match (before.passes(), after.passes()) {
        (true, true) => None,
        _ if before == after => None,
        _ if before == Verdict::Skipped || after == Verdict::Skipped => Some(VERDICT),
        (true, false) => Some(FAILING),
        (false, true) => Some(FIXED),
        (false, false) => Some(VERDICT),
    };
    if let Some(status) = status {
        note(status, before.to_string(), after.to_string());
    }
    // A fix changes the answer as a matter of course, and a failure may have none to compare.
    let both_answer =
        before.passes() && after.passes() || !old.answer.is_empty() && !new.answer.is_empty();
    if old.answer != new.answer && both_answer && status != Some(FIXED) {
        note(CHANGED, old.answer.clone(), new.answer.clone());
    }
    // Start-up times wander by tens of milliseconds, and longer ones by tens of per cent.
    if let (Some(was), Some(is), true) =
        (old.time_ms, new.time_ms, before.passes() && after.passes())
        && is > 1.5 * was
        && is > was + 50.0
    {
        note(SLOWER, format!("{was} ms"), format!("{is} ms"));
    }
}
