//! The figures of a bench, what they were measured with, and their table.

use std::io::{self, Write};
use std::process::Command;
use std::time::Duration;
use std::{env, fs};

use fearless_simd::Level;
use ladderpipe_core::{Cap, Engine, Kind};
use ladderpipe_io::report::{Cell, Row, Setup, Summary, TableKind, TableWriter};
use ladderpipe_io::{Message, Verdict};
use serde::Serialize;

use super::baseline::{AgainstBaseline, Pace};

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
    pub(super) fn name(self) -> &'static str {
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
    /// Its throughput over that of the same step on the fewest threads that were measured.
    pub speedup: f64,
    /// The speed-up over the factor by which the threads have grown, so 1 is perfect.
    pub efficiency: f64,
    /// `None` unless there is a baseline, and it has this figure.
    pub against_baseline: Option<AgainstBaseline>,
}

impl Measurement {
    /// The throughput in the median run.
    pub fn cases_per_second(&self) -> f64 {
        self.cases as f64 / self.median.as_secs_f64()
    }

    pub(super) fn spread_percent(&self) -> f64 {
        self.spread.div_duration_f64(self.median) * 100.0
    }

    pub(super) fn pace(&self) -> Option<Pace> {
        self.against_baseline.map(|against| against.pace)
    }
}

/// Sets the speed-ups and efficiencies of one step's figures, which start with the fewest threads.
pub(super) fn set_scaling(sweep: &mut [Measurement]) {
    let Some(&Measurement { median, threads, .. }) = sweep.first() else { return };
    for figure in sweep {
        figure.speedup = median.div_duration_f64(figure.median);
        figure.efficiency = figure.speedup * threads as f64 / figure.threads as f64;
    }
}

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
    pub warnings: Vec<Message>,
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

    /// The number of figures that are too [uneven](Pace::Unsure) to be compared with the baseline's.
    pub fn unsure(&self) -> usize {
        self.count_of(Pace::Unsure)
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
        let result = match self.regressions() {
            0 if self.unsure() > 0 => Message::new("bench-no-clear-result"),
            count => Message::new("bench-regressions").counting("count", count),
        };
        let headline = if compared == 0 {
            Message::new("bench-figures")
        } else if compared == self.figures.len() as u64 {
            Message::new("bench-all-compared")
        } else {
            Message::new("bench-some-compared").with("compared", compared)
        };
        let headline = headline.saying("result", result).counting("count", self.figures.len());
        Summary { headline, warnings: self.warnings.clone(), counts, ..Summary::default() }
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

/// What figures were measured with. Each field is the column of its name.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Conditions {
    /// The version of this library.
    pub version: &'static str,
    /// The processor's model, or its architecture if the system does not tell.
    pub processor: String,
    /// The vector instructions that are chosen at run time, such as `avx2` or `neon`.
    pub instruction_set: String,
    /// The most rungs that may be added, or `any`.
    pub max_added: String,
}

impl Conditions {
    pub(super) fn here(cap: Cap) -> Self {
        Self {
            version: env!("CARGO_PKG_VERSION"),
            processor: processor(),
            instruction_set: instruction_set(),
            max_added: match cap {
                Cap::AtMost(rungs) => rungs.to_string(),
                Cap::Any => "any".to_owned(),
            },
        }
    }
}

fn processor() -> String {
    let model = match env::consts::OS {
        "macos" => model_from_sysctl(),
        "windows" => env::var("PROCESSOR_IDENTIFIER").ok(),
        _ => model_from_cpuinfo(),
    };
    let model = model.unwrap_or_default().split_whitespace().collect::<Vec<_>>().join(" ");
    if model.is_empty() { env::consts::ARCH.to_owned() } else { model }
}

fn model_from_sysctl() -> Option<String> {
    let said = Command::new("/usr/sbin/sysctl").args(["-n", "machdep.cpu.brand_string"]).output();
    String::from_utf8(said.ok()?.stdout).ok()
}

fn model_from_cpuinfo() -> Option<String> {
    let text = fs::read_to_string("/proc/cpuinfo").ok()?;
    let line = text.lines().find(|line| line.starts_with("model name"))?;
    Some(line.split_once(':')?.1.to_owned())
}

/// The variants of a level differ by target, and only its `Debug` names them all: `Sse4_2(…)`.
fn instruction_set() -> String {
    let level = format!("{:?}", Level::new());
    level.split('(').next().unwrap_or_default().to_lowercase().replace('_', ".")
}
