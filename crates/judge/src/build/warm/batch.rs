//! Many inputs as one task, and a run for each out of what that task has printed.

use std::ffi::OsString;
use std::time::Duration;

use super::classes::{HARNESS_CLASS, WarmClasses, with_dots};
use super::harness::Harness;
use super::messages::{WarmEnding, WarmReport, WarmRequest, reports_in};
use crate::run::limits::Limits;
use crate::run::outcome::{Outcome, Run};

/// A batch is kept this short so that its caller soon hears of a failure.
const TIME_FOR_ALL: Duration = Duration::from_secs(3);
const MOST_INPUTS: usize = 1000;
/// The harness stops itself, so its task's own limit is only for when that fails.
const SPARE_TIME: Duration = Duration::from_secs(1);
const MOST_OUTPUT_BYTES: usize = 16 << 20;

/// Many inputs as one task for the harness.
pub(crate) struct WarmBatch {
    /// What each input may use.
    limits: Limits,
    /// What follows the JVM's options.
    pub(crate) arguments: Vec<OsString>,
    /// The task's standard input.
    pub(crate) request: Vec<u8>,
}

impl WarmBatch {
    /// `None` if an input is too long for the harness.
    pub(crate) fn new(
        harness: &Harness,
        classes: &WarmClasses,
        inputs: &[&[u8]],
        limits: Limits,
    ) -> Option<Self> {
        let request = WarmRequest {
            time_for_each: limits.cpu_time,
            time_for_all: TIME_FOR_ALL,
            classes,
            inputs: &inputs[..inputs.len().min(MOST_INPUTS)],
        };
        let mut arguments =
            vec!["-cp".into(), harness.folder().into(), with_dots(HARNESS_CLASS).into()];
        arguments.extend(classes.runtime.clone().map(Into::into));
        Some(Self { limits, arguments, request: request.to_bytes()? })
    }

    pub(crate) fn limits_of_the_whole(&self) -> Limits {
        Limits {
            cpu_time: self.limits.cpu_time.saturating_add(TIME_FOR_ALL + SPARE_TIME),
            output_bytes: MOST_OUTPUT_BYTES,
            ..self.limits
        }
    }

    /// The runs within the run of the `whole` task.
    pub(crate) fn runs_in(&self, whole: &Run) -> Vec<Option<Run>> {
        // Memory is known only for the whole, and a new process may need somewhat more.
        if whole.memory_kib > self.limits.memory_kib() / 2 {
            return Vec::new();
        }
        reports_in(&whole.stdout).map(|report| self.run_of(&report, whole.memory_kib)).collect()
    }

    fn run_of(&self, report: &WarmReport<'_>, memory_kib: u64) -> Option<Run> {
        let outcome = match report.ending {
            WarmEnding::Unknown => return None,
            _ if report.stdout.len() > self.limits.output_bytes => return None,
            WarmEnding::Exited(code) if report.cpu_time <= self.limits.cpu_time => {
                Outcome::Exited(code)
            }
            WarmEnding::Exited(_) | WarmEnding::OutOfTime => Outcome::TimeLimit,
        };
        Some(Run {
            outcome,
            stdout: report.stdout.into(),
            stderr: report.stderr.into(),
            cause_of_crash: None,
            bad_indexes: Vec::new(),
            cpu_time: report.cpu_time,
            wall_time: report.wall_time,
            time_queued: None,
            memory_kib,
        })
    }
}
