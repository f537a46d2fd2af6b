//! All the figures of a bench, and their table.

use std::io::{self, Write};

use ladderpipe_core::Engine;
use ladderpipe_io::report::{Cell, Row, Setup, Summary, TableKind, TableWriter};
use ladderpipe_io::{Verdict, counted};
use serde::Serialize;

use super::conditions::Conditions;
use super::measurement::Measurement;
use super::pace::Pace;

const COLUMNS: &[&str] = &[
    "problem",
    "stage",
    "engine",
    "threads",
    "cases",
    "cases_per_s",
    "mb_per_s",
    "median_ms",
    "spread_pct",
    "speedup",
    "efficiency",
    "version",
    "processor",
    "instruction_set",
    "max_added",
    "baseline_cases_per_s",
    "ratio",
    "change",
];

/// All that a [`Bench`](crate::Bench) has found.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Measurements {
    /// By problem, then engine, then step, then threads.
    pub figures: Vec<Measurement>,
    /// What they were measured with.
    pub conditions: Conditions,
    /// What could not be measured, and how the baseline was measured otherwise.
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
        Setup { kind: TableKind::Figures, ..Setup::new("ladderpipe bench", COLUMNS) }
    }

    /// The number of figures that are [slower](Pace::Slower) than the baseline's.
    pub fn regressions(&self) -> usize {
        self.count_of(Pace::Slower)
    }

    /// Adds a row for each figure. It fails if the table cannot be written.
    pub fn write_rows(&self, table: &mut TableWriter<impl Write>) -> io::Result<()> {
        for figure in &self.figures {
            let status = figure.pace().map_or(Verdict::Solved.into(), Pace::status);
            table.add(&Row { cells: &self.cells(figure), status, case: None })?;
        }
        Ok(())
    }

    /// What its table ends with. It has counts only if there was a baseline.
    pub fn summary(&self) -> Summary {
        let counts = Pace::ALL.iter().map(|&pace| (pace.status(), self.count_of(pace) as u64));
        let counts: Vec<_> = counts.filter(|&(_, count)| count > 0).collect();
        let compared: u64 = counts.iter().map(|(_, count)| count).sum();
        let figures = counted(self.figures.len(), "figure");
        let regressions = match self.regressions() {
            0 => "No regression".to_owned(),
            count => counted(count, "regression"),
        };
        let headline = if compared == 0 {
            figures
        } else if compared == self.figures.len() as u64 {
            format!("{regressions} in {figures}")
        } else {
            format!("{regressions} in the {compared} of {figures} that the baseline has")
        };
        Summary { headline, counts, ..Summary::default() }
    }

    fn count_of(&self, pace: Pace) -> usize {
        self.figures.iter().filter(|figure| figure.pace() == Some(pace)).count()
    }

    fn cells(&self, figure: &Measurement) -> [Cell<'_>; COLUMNS.len()] {
        let number = |value: f64, decimals| Cell::Figure(Some(value), decimals);
        let rate = |rate: f64| number(rate, if rate < 100.0 { 1 } else { 0 });
        let seconds = figure.median.as_secs_f64();
        let megabytes = figure.bytes as f64 / 1e6 / seconds;
        let against = figure.against_baseline;
        [
            Cell::Word(figure.problem.name()),
            Cell::Word(figure.step.name()),
            Cell::Word(figure.engine.map_or("", Engine::name)),
            number(figure.threads as f64, 0),
            number(figure.cases as f64, 0),
            rate(figure.cases_per_second()),
            number(megabytes, if megabytes < 100.0 { 3 } else { 0 }),
            number(seconds * 1e3, 3),
            number(figure.spread_percent(), 1),
            number(figure.speedup, 2),
            number(figure.efficiency, 2),
            Cell::Text(self.conditions.version),
            Cell::Text(&self.conditions.processor),
            Cell::Text(&self.conditions.instruction_set),
            Cell::Text(&self.conditions.max_added),
            against.map_or(Cell::Figure(None, 0), |old| rate(old.cases_per_second)),
            Cell::Figure(against.map(|old| old.ratio), 2),
            Cell::Word(figure.pace().map_or("", |pace| pace.status().word)),
        ]
    }
}
