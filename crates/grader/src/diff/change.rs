//! What has changed between two rows for the same case, and the table of such changes.

use std::borrow::Cow;
use std::io::{self, Write};

use ladderpipe_io::report::{Cell, Row, Status, Summary, TableWriter, Tone};
use ladderpipe_io::{RecordedRow, Verdict, counted, visible};
use serde::Serialize;

/// Start-up times wander by tens of milliseconds, and longer ones by tens of per cent.
const SLOWER_BY_MS: f64 = 50.0;
const SLOWER_BY_FACTOR: f64 = 1.5;

/// One difference between two tables.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Change<'a> {
    /// What differs.
    pub kind: ChangeKind,
    /// The row in the old table, unless it was added.
    pub old: Option<RecordedRow<'a>>,
    /// The row in the new table, unless it was removed.
    pub new: Option<RecordedRow<'a>>,
}

/// The `change` column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ChangeKind {
    /// The answer differs.
    Changed,
    /// It passed, and now does not.
    Failing,
    /// Only the old table has it.
    Removed,
    /// It now passes.
    Fixed,
    /// Only the new table has it.
    Added,
    /// It takes clearly longer.
    Slower,
    /// From one failure to another, or to or from `SKIP`, which says nothing about the case.
    Verdict,
}

impl ChangeKind {
    /// In the order of summaries.
    const ALL: &[Self] = &[
        Self::Changed,
        Self::Failing,
        Self::Removed,
        Self::Fixed,
        Self::Added,
        Self::Slower,
        Self::Verdict,
    ];

    /// Whether it fails a comparison.
    pub fn is_regression(self) -> bool {
        self.status().tone == Tone::Bad
    }

    pub(super) fn status(self) -> Status {
        match self {
            Self::Changed => Status { word: "changed", tone: Tone::Bad },
            Self::Failing => Status { word: "failing", tone: Tone::Bad },
            Self::Removed => Status { word: "removed", tone: Tone::Bad },
            Self::Fixed => Status { word: "fixed", tone: Tone::Good },
            Self::Added => Status { word: "added", tone: Tone::Neutral },
            Self::Slower => Status { word: "slower", tone: Tone::Neutral },
            Self::Verdict => Status { word: "verdict", tone: Tone::Neutral },
        }
    }

    /// What the `old` or the `new` column says of a row.
    fn spell(self, row: RecordedRow<'_>) -> String {
        match self {
            Self::Changed => row.answer.to_owned(),
            Self::Removed | Self::Added if verdict(row).passes() => row.answer.to_owned(),
            Self::Slower => format!("{} ms", row.time_ms.unwrap_or_default()),
            _ => verdict(row).to_string(),
        }
    }
}

impl<'a> Change<'a> {
    /// The case.
    pub fn id(&self) -> &'a str {
        self.old.or(self.new).map_or("", |row| row.id)
    }

    /// The program, in tables from `judge`; else empty.
    pub fn solution(&self) -> &'a str {
        self.old.or(self.new).map_or("", |row| row.solution)
    }
}

/// A table with no verdicts is one of answers that were found.
fn verdict(row: RecordedRow<'_>) -> Verdict {
    row.verdict.unwrap_or(Verdict::Solved)
}

/// Every way in which two rows for the same case differ.
#[derive(Clone, Copy, Default)]
pub(super) struct Differences {
    of_verdict: Option<ChangeKind>,
    of_answer: bool,
    is_slower: bool,
}

impl Differences {
    pub(super) fn kinds(self) -> impl Iterator<Item = ChangeKind> {
        let of_answer = self.of_answer.then_some(ChangeKind::Changed);
        let of_time = self.is_slower.then_some(ChangeKind::Slower);
        self.of_verdict.into_iter().chain(of_answer).chain(of_time)
    }
}

pub(super) fn between(old: RecordedRow<'_>, new: RecordedRow<'_>) -> Differences {
    let of_verdict = change_of_verdict(verdict(old), verdict(new));
    let both_pass = verdict(old).passes() && verdict(new).passes();
    // A fix changes the answer as a matter of course, and a failure may have none to compare.
    let both_answer = both_pass || !old.answer.is_empty() && !new.answer.is_empty();
    // A table that was drawn for a person has its control characters spelled out.
    let answers_differ = old.answer != new.answer && visible(old.answer) != visible(new.answer);
    let times = old.time_ms.zip(new.time_ms);
    let takes_longer = times.is_some_and(|(before, after)| {
        after > before * SLOWER_BY_FACTOR && after > before + SLOWER_BY_MS
    });
    Differences {
        of_verdict,
        of_answer: both_answer && answers_differ && of_verdict != Some(ChangeKind::Fixed),
        is_slower: both_pass && takes_longer,
    }
}

pub(super) fn change_of_verdict(before: Verdict, after: Verdict) -> Option<ChangeKind> {
    if before == after || before.passes() && after.passes() {
        None
    } else if before == Verdict::Skipped || after == Verdict::Skipped {
        Some(ChangeKind::Verdict)
    } else if before.passes() {
        Some(ChangeKind::Failing)
    } else if after.passes() {
        Some(ChangeKind::Fixed)
    } else {
        Some(ChangeKind::Verdict)
    }
}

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
pub(super) fn summary_of(kinds: impl Iterator<Item = ChangeKind>, old_rows: usize) -> Summary {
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
