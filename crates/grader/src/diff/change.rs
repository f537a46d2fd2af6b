//! What has changed between two rows for the same case, and the table of such changes.

use std::borrow::Cow;
use std::io::{self, Write};

use ladderpipe_io::report::{Cell, Row, Status, Summary, TableWriter, Tone};
use ladderpipe_io::{Message, RecordedRow, Verdict, grouped, visible};
use serde::Serialize;

/// Start-up times wander by tens of milliseconds, and longer ones by tens of per cent.
const SLOWER_BY_MS: f64 = 50.0;
const SLOWER_BY_FACTOR: f64 = 1.5;
/// Another machine may take this many times as long, and so pass a limit that the first has kept.
const MACHINES_DIFFER_BY_FACTOR: f64 = 4.0;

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
    /// The output, the answer or what was graded against it differs.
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
    /// One of two outputs cannot be read.
    Unreadable,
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
        Self::Unreadable,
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
            Self::Unreadable => Status { word: "unreadable", tone: Tone::Trouble },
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

    /// What the `old` or the `new` column says of one of its rows.
    fn spell(&self, row: RecordedRow<'_>) -> String {
        let is_of_answer =
            self.old.zip(self.new).is_some_and(|(old, new)| answers_differ(old, new));
        match self.kind {
            ChangeKind::Changed if is_of_answer => row.answer.to_owned(),
            ChangeKind::Changed => row.expected.unwrap_or_default().to_owned(),
            ChangeKind::Removed | ChangeKind::Added if verdict(row).passes() => row.answer.into(),
            ChangeKind::Slower => format!("{} ms", row.time_ms.unwrap_or_default()),
            _ => verdict(row).to_string(),
        }
    }
}

/// A table with no verdicts is one of answers that were found.
fn verdict(row: RecordedRow<'_>) -> Verdict {
    row.verdict.unwrap_or(Verdict::Solved)
}

/// What became of one case in one run.
#[derive(Clone, Copy)]
pub(super) struct Outcome {
    pub(super) verdict: Verdict,
    pub(super) time_ms: Option<f64>,
}

impl Outcome {
    pub(super) fn of(row: RecordedRow<'_>) -> Self {
        Self { verdict: verdict(row), time_ms: row.time_ms }
    }
}

/// The time at which a solution that was too slow has been stopped.
#[derive(Clone, Copy)]
pub(super) struct TimeLimit {
    milliseconds: f64,
}

impl TimeLimit {
    /// `None` if none of a solution's outcomes is a `TLE`.
    pub(super) fn reached_in(outcomes: impl IntoIterator<Item = Outcome>) -> Option<Self> {
        let overruns = outcomes.into_iter().filter(|it| it.verdict == Verdict::TimeLimit);
        let milliseconds = overruns.map(|it| it.time_ms.unwrap_or(0.0)).reduce(f64::max)?;
        Some(Self { milliseconds })
    }

    /// Whether a case that has passed in this time might not on another machine.
    fn is_near(self, passed: Outcome) -> bool {
        let least = SLOWER_BY_MS.max(self.milliseconds / MACHINES_DIFFER_BY_FACTOR);
        passed.time_ms.is_none_or(|time| time > least)
    }
}

/// Every way in which two rows for the same case differ.
#[derive(Clone, Copy, Default)]
pub(super) struct Differences {
    of_verdict: Option<ChangeKind>,
    of_answer: bool,
    is_slower: bool,
    /// Whether the rows could have shown a regression.
    pub(super) is_compared: bool,
    pub(super) is_skipped: bool,
}

impl Differences {
    pub(super) fn kinds(self) -> impl Iterator<Item = ChangeKind> {
        let of_answer = self.of_answer.then_some(ChangeKind::Changed);
        let of_time = self.is_slower.then_some(ChangeKind::Slower);
        self.of_verdict.into_iter().chain(of_answer).chain(of_time)
    }
}

/// `limit` is the one that the solution has reached in the old run.
pub(super) fn between(
    old: RecordedRow<'_>,
    new: RecordedRow<'_>,
    limit: Option<TimeLimit>,
) -> Differences {
    let of_verdict = change_of_outcome(Outcome::of(old), Outcome::of(new), limit);
    let both_pass = verdict(old).passes() && verdict(new).passes();
    // A fix changes the answer as a matter of course, and a failure shows a new stored one.
    let is_changed = match of_verdict {
        Some(ChangeKind::Fixed) => false,
        Some(ChangeKind::Failing) => answers_differ(old, new),
        _ => answers_differ(old, new) || expectations_differ(old, new),
    };
    let times = old.time_ms.zip(new.time_ms);
    let takes_longer = times.is_some_and(|(before, after)| {
        after > before * SLOWER_BY_FACTOR && after > before + SLOWER_BY_MS
    });
    let is_skipped = [old, new].iter().any(|&row| verdict(row) == Verdict::Skipped);
    Differences {
        of_verdict,
        of_answer: is_changed,
        is_slower: both_pass && takes_longer,
        is_compared: !is_skipped && verdict(new) != Verdict::Invalid,
        is_skipped,
    }
}

/// An empty answer is one only if the program has run to its end.
fn answers_differ(old: RecordedRow<'_>, new: RecordedRow<'_>) -> bool {
    let has_answer = |row: RecordedRow<'_>| {
        !row.answer.is_empty() || verdict(row).passes() || verdict(row) == Verdict::WrongAnswer
    };
    texts_differ(old.answer, new.answer) && has_answer(old) && has_answer(new)
}

/// `grade` puts what it has graded into `expected`. `solve` leaves that empty, as it grades nothing.
fn expectations_differ(old: RecordedRow<'_>, new: RecordedRow<'_>) -> bool {
    old.expected.zip(new.expected).is_some_and(|(old, new)| texts_differ(old, new))
        && matches!(old.verdict, None | Some(Verdict::Accepted | Verdict::WrongAnswer))
        && new.verdict != Some(Verdict::Solved)
}

/// A table that was drawn for a person has its control characters spelled out.
fn texts_differ(old: &str, new: &str) -> bool {
    old != new && visible(old) != visible(new)
}

/// `limit` is the one that the solution has reached in the old run. Which of its slow cases pass
/// depends on the machine, so losing one of those is no new failure.
pub(super) fn change_of_outcome(
    old: Outcome,
    new: Outcome,
    limit: Option<TimeLimit>,
) -> Option<ChangeKind> {
    let (before, after) = (old.verdict, new.verdict);
    let is_still_slow = after == Verdict::TimeLimit && limit.is_some_and(|it| it.is_near(old));
    if before == after || before.passes() && after.passes() {
        None
    } else if before == Verdict::Skipped || after == Verdict::Skipped || is_still_slow {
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
            rows => format!("{} … {} ({} cases)", change.id(), self.last_id, grouped(rows as u64))
                .into(),
        };
        let spell = |row: RecordedRow<'_>| match row.verdict {
            Some(Verdict::Skipped) => change.spell(row),
            _ if self.is_uniform => change.spell(row),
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

/// The totals of a comparison.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ChangeCounts {
    /// The rows or the outputs of the old run.
    pub in_old_run: u64,
    /// The pairs that could have shown a regression. With none, a comparison says nothing.
    pub compared: u64,
    /// The rows that either run has skipped.
    pub skipped: u64,
    /// The number of each kind of change.
    pub by_kind: Vec<(ChangeKind, u64)>,
    /// The id of the message that counts the rows or the outputs.
    #[serde(skip)]
    noun: &'static str,
}

impl ChangeCounts {
    pub(super) fn of(noun: &'static str) -> Self {
        let by_kind = ChangeKind::ALL.iter().map(|&kind| (kind, 0)).collect();
        Self { in_old_run: 0, compared: 0, skipped: 0, by_kind, noun }
    }

    pub(super) fn add(&mut self, kind: ChangeKind) {
        for (counted_kind, count) in &mut self.by_kind {
            *count += u64::from(*counted_kind == kind);
        }
    }

    /// The number of changes that fail the comparison.
    pub fn regressions(&self) -> u64 {
        self.count_where(ChangeKind::is_regression)
    }

    /// The number of outputs that could not be read.
    pub fn unreadable(&self) -> u64 {
        self.count_where(|kind| kind == ChangeKind::Unreadable)
    }

    fn count_where(&self, counts: fn(ChangeKind) -> bool) -> u64 {
        self.by_kind.iter().filter(|(kind, _)| counts(*kind)).map(|(_, count)| count).sum()
    }

    /// What its table ends with.
    pub fn summary(&self) -> Summary {
        let found = self.by_kind.iter().filter(|(_, count)| *count > 0);
        let counts: Vec<_> = found.map(|&(kind, count)| (kind.status(), count)).collect();
        let headline = match self.regressions() {
            0 if self.unreadable() > 0 => Message::new("diff-not-all-compared"),
            0 if self.compared == 0 => Message::new("diff-nothing-to-compare"),
            0 if counts.is_empty() => Message::new("diff-no-difference"),
            0 => Message::new("diff-no-regression"),
            count => Message::new("diff-regressions").counting("count", count),
        };
        let whole = Message::new(self.noun).counting("count", self.in_old_run);
        Summary { headline: headline.saying("whole", whole), counts, ..Summary::default() }
    }
}
