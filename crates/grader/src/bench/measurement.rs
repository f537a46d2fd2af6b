//! One figure.

use std::time::Duration;

use ladderpipe_core::{Engine, Kind};
use serde::Serialize;

use super::pace::{AgainstBaseline, Pace};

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
