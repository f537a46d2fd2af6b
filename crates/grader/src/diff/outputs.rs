//! Comparing the outputs of two runs of any program, on all threads.

use std::io::{self, Write};

use ladderpipe_io::report::{Cell, Row, Setup, TableKind, TableWriter};
use ladderpipe_io::{Agreement, OutputPair, OutputPairs, PairReading, Side, SideFault};
use rayon::prelude::*;
use serde::Serialize;

use super::change::{ChangeCounts, ChangeKind};
use crate::control::{Control, Stage};
use crate::error::Error;

/// Those of a table of changes, so that one script reads both, and then the line.
const COLUMNS: &[&str] = &["id", "solution", "change", "old", "new", "line"];

/// The changes of so many pairs are in memory at a time.
const PAIRS_AT_A_TIME: usize = 4096;

/// Two folders, archives or files of outputs, paired by their paths. It comes from
/// [`Diff::open`](crate::Diff::open), and has read no output yet.
pub struct OutputComparison(pub(super) OutputPairs);

/// An output that differs, is in only one of the runs, or cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct OutputChange<'a> {
    /// Its path below the folder or in the archive.
    pub id: &'a str,
    /// What differs.
    pub kind: ChangeKind,
    /// The first line that differs, cut short; or why the old output cannot be read.
    pub old: String,
    /// The same for the new output.
    pub new: String,
    /// The number of that line.
    pub line: Option<u64>,
}

impl OutputComparison {
    /// The title and the columns of its table.
    pub fn setup() -> Setup {
        Setup { kind: TableKind::Changes, ..Setup::new("ladderpipe diff", COLUMNS) }
    }

    /// The files that it will read.
    pub fn pairs(&self) -> &OutputPairs {
        &self.0
    }

    /// Compares every pair, and gives `take` the changes in the order of their paths, some at a
    /// time. It fails if `take` does, or if it is cancelled.
    pub fn run(
        &self,
        control: &Control,
        take: &mut dyn FnMut(&[OutputChange<'_>]) -> io::Result<()>,
    ) -> Result<ChangeCounts, Error> {
        let stage = control.begin(Stage::Comparing, Some(self.0.iter().count() as u64));
        let mut counts = ChangeCounts::of("diff-outputs");
        let mut pairs = self.0.iter().peekable();
        while pairs.peek().is_some() {
            let some: Vec<OutputPair<'_>> = pairs.by_ref().take(PAIRS_AT_A_TIME).collect();
            let read = |pair: &OutputPair<'_>| {
                control.check()?;
                let reading = pair.read();
                stage.advance(1, 1);
                Ok(reading)
            };
            let readings: Vec<_> = some.par_iter().map(read).collect::<Result<_, Error>>()?;
            let mut changes = Vec::new();
            for (pair, reading) in some.iter().zip(readings) {
                counts.in_old_run += u64::from(pair.is_in_old_run());
                counts.compared += u64::from(
                    matches!(&reading, Ok(PairReading::Both(it)) if *it != Agreement::BothEmpty),
                );
                changes.extend(OutputChange::of(pair.name, reading));
            }
            changes.iter().for_each(|change| counts.add(change.kind));
            take(&changes)?;
        }
        Ok(counts)
    }
}

impl<'a> OutputChange<'a> {
    fn of(id: &'a str, reading: Result<PairReading, SideFault>) -> Option<Self> {
        let on_side = |kind, side, text| match side {
            Side::Old => Self { id, kind, old: text, new: String::new(), line: None },
            Side::New => Self { id, kind, old: String::new(), new: text, line: None },
        };
        Some(match reading {
            Ok(PairReading::Both(Agreement::Same | Agreement::BothEmpty)) => return None,
            Ok(PairReading::Both(Agreement::Different(at))) => {
                Self { id, kind: ChangeKind::Changed, old: at.old, new: at.new, line: at.line }
            }
            Ok(PairReading::Only(Side::Old, line)) => on_side(ChangeKind::Removed, Side::Old, line),
            Ok(PairReading::Only(Side::New, line)) => on_side(ChangeKind::Added, Side::New, line),
            Err(SideFault { side, fault }) => {
                on_side(ChangeKind::Unreadable, side, fault.cause().to_string())
            }
        })
    }

    /// Adds a row for each change. It fails if the table cannot be written.
    pub fn write_rows(changes: &[Self], table: &mut TableWriter<impl Write>) -> io::Result<()> {
        changes.iter().try_for_each(|change| {
            let status = change.kind.status();
            let cells = [
                Cell::Text(change.id),
                Cell::Word(""),
                Cell::Word(status.word),
                Cell::Text(&change.old),
                Cell::Text(&change.new),
                Cell::Figure(change.line.map(|line| line as f64), 0),
            ];
            table.add(&Row { cells: &cells, status, case: None })
        })
    }
}
