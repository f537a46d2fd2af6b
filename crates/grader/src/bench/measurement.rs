//! The figures, and their table.

use std::io::{self, Write};
use std::time::Duration;

use ladderpipe_core::{Engine, Kind};
use ladderpipe_io::Verdict;
use ladderpipe_io::report::{Cell, Columns, Row, Setup, TableWriter};
use serde::Serialize;

const COLUMNS: Columns = &[
    "problem",
    "stage",
    "engine",
    "threads",
    "cases",
    "cases_per_s",
    "mb_per_s",
    "median_ms",
    "spread_pct",
];

/// The part of the work that is timed: the `stage` column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Step {
    /// From a CSV to cases.
    Parse,
    /// From cases to answers.
    Solve,
    /// From a CSV to a CSV, but for the system's reads and writes.
    EndToEnd,
}

impl Step {
    fn name(self) -> &'static str {
        match self {
            Self::Parse => "parse",
            Self::Solve => "solve",
            Self::EndToEnd => "end-to-end",
        }
    }
}

/// One step, timed on some number of threads.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Measurement {
    /// The kind of the cases.
    pub problem: Kind,
    /// What was timed.
    pub step: Step,
    /// `None` for parsing.
    pub engine: Option<Engine>,
    /// The threads that shared the work.
    pub threads: usize,
    /// The cases in one run.
    pub cases: usize,
    /// Their size as a CSV.
    pub bytes: usize,
    /// The middle one of the runs' times.
    pub median: Duration,
    /// The slowest run less the quickest.
    pub spread: Duration,
}

impl Measurement {
    /// The throughput in the median run.
    pub fn cases_per_second(&self) -> f64 {
        self.cases as f64 / self.median.as_secs_f64()
    }

    fn cells(&self) -> [Cell<'_>; COLUMNS.len()] {
        let figure = |value: f64, decimals| Cell::Figure(Some(value), decimals);
        let seconds = self.median.as_secs_f64();
        let rate = self.cases_per_second();
        let megabytes = self.bytes as f64 / 1e6 / seconds;
        [
            Cell::Word(self.problem.name()),
            Cell::Word(self.step.name()),
            Cell::Word(self.engine.map_or("", Engine::name)),
            figure(self.threads as f64, 0),
            figure(self.cases as f64, 0),
            figure(rate, if rate < 100.0 { 1 } else { 0 }),
            figure(megabytes, if megabytes < 100.0 { 3 } else { 0 }),
            figure(seconds * 1e3, 3),
            figure(self.spread.as_secs_f64() / seconds * 100.0, 1),
        ]
    }
}

/// All that a [`Bench`](crate::Bench) has found.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Measurements {
    /// By problem, then engine, then step, then threads.
    pub figures: Vec<Measurement>,
    /// What could not be measured.
    pub warnings: Vec<String>,
    /// The faulty cases, which were left out.
    pub invalid_cases: u64,
    /// The cases that both engines have answered.
    pub compared_cases: u64,
    /// Those of them on which the engines disagree.
    pub differing_cases: u64,
}

impl Measurements {
    /// The title and the columns of its table.
    pub fn setup() -> Setup {
        Setup::new("ladderpipe bench", COLUMNS)
    }

    /// Adds a row for each figure. It fails if the table cannot be written.
    pub fn write_rows(&self, table: &mut TableWriter<impl Write>) -> io::Result<()> {
        for figure in &self.figures {
            table.add(&Row {
                cells: &figure.cells(),
                status: Verdict::Solved.into(),
                case: None,
            })?;
        }
        Ok(())
    }
}
