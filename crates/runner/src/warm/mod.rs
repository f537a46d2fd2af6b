//! Running a program on many inputs without starting its runtime for each.
//!
//! A [`WarmBatch`] of inputs is one ordinary request, whose program is a [`Harness`]. For Java and
//! Kotlin that is `WarmJvm.java`, which `jvm` builds; the program's `classes` are refused unless all
//! that they use is allowed. For Python it is `warm_python.py`, which forks for each input.
//!
//! A harness reads a request on its standard input, and writes reports on its standard output.
//! Both are in the form of Java's `DataOutput`. Times are nanoseconds in a `long`, and a list or a
//! string of bytes follows its length in an `int`.
//!
//! | Message | Parts |
//! |---|---|
//! | The request | Time for each input, and for all; for a JVM, the main class and the classes, each a name and a file; the inputs |
//! | A report, one for each input | A byte for how it ended; the exit code; CPU time; wall time; standard output; standard error |
//!
//! A program could forge reports, so the limits do not rest on them: a batch counts only if all of it
//! together has used no more than one new process may.

mod class_file;
pub(crate) mod classes;
pub(crate) mod jvm;

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use self::classes::{HARNESS_CLASS, WarmClasses, with_dots};
use self::jvm::JvmHarness;
use crate::run::limits::Limits;
use crate::run::outcome::{Outcome, Run};

/// A whole batch may take this many times the CPU time that one of its inputs may.
pub const WARM_LIMITS_IN_A_BATCH: u32 = 10;
const MOST_INPUTS: usize = 1000;
/// The inputs of a batch are copied into one request, and from there into the harness's memory.
const MOST_INPUT_BYTES: usize = 4 << 20;
const MOST_OUTPUT_BYTES: usize = 16 << 20;

/// What runs one program on many inputs.
#[derive(Clone, Copy)]
pub(crate) enum Harness<'a> {
    Jvm { built: &'a JvmHarness, classes: &'a WarmClasses },
    Python { source: &'a Path },
}

impl Harness<'_> {
    /// What follows the interpreter's options.
    pub(crate) fn arguments(self) -> Vec<OsString> {
        match self {
            Self::Jvm { built, classes } => {
                // Each case loads its classes anew, so the optimising compiler would work in vain.
                let mut arguments = vec!["-XX:TieredStopAtLevel=1".into(), "-cp".into()];
                arguments.extend([built.folder().into(), with_dots(HARNESS_CLASS).into()]);
                arguments.extend(classes.runtime.clone().map(Into::into));
                arguments
            }
            Self::Python { source } => {
                vec!["-c".into(), include_str!("warm_python.py").into(), source.into()]
            }
        }
    }

    /// A batch is kept this short so that its caller soon hears of a failure. A JVM gets longer,
    /// since the next one has to compile the JDK's classes again.
    fn time_for_a_batch(self) -> Duration {
        match self {
            Self::Jvm { .. } => Duration::from_secs(3),
            Self::Python { .. } => Duration::from_millis(500),
        }
    }
}

/// Many inputs as one request for a harness.
pub(crate) struct WarmBatch {
    /// What each input may use.
    limits: Limits,
    /// The request's standard input.
    pub(crate) request: Vec<u8>,
}

impl WarmBatch {
    /// `None` if the first input is too long for a harness.
    pub(crate) fn new(harness: Harness<'_>, inputs: &[&[u8]], limits: Limits) -> Option<Self> {
        let mut total_bytes = 0;
        let fitting = inputs.iter().take(MOST_INPUTS).take_while(|input| {
            total_bytes += input.len();
            total_bytes <= MOST_INPUT_BYTES
        });
        let inputs = Some(&inputs[..fitting.count()]).filter(|inputs| !inputs.is_empty())?;

        // No input is begun after the time for all, which leaves the last one room to end in.
        let room = limits.cpu_time.saturating_mul(WARM_LIMITS_IN_A_BATCH * 3 / 4);
        let time_for_all = harness.time_for_a_batch().min(room);
        let mut request = Vec::new();
        for time in [limits.cpu_time, time_for_all] {
            request.extend(i64::try_from(time.as_nanos()).unwrap_or(i64::MAX).to_be_bytes());
        }
        if let Harness::Jvm { classes, .. } = harness {
            put_bytes(&mut request, classes.main.as_bytes())?;
            put_length(&mut request, classes.files.len())?;
            for (name, file) in &classes.files {
                put_bytes(&mut request, name.as_bytes())?;
                put_bytes(&mut request, file)?;
            }
        }
        put_length(&mut request, inputs.len())?;
        for input in inputs {
            put_bytes(&mut request, input)?;
        }
        Some(Self { limits, request })
    }

    pub(crate) fn limits_of_the_whole(&self) -> Limits {
        Limits {
            cpu_time: self.limits.cpu_time.saturating_mul(WARM_LIMITS_IN_A_BATCH),
            output_bytes: MOST_OUTPUT_BYTES,
            overrun_percent: 0,
            ..self.limits
        }
    }

    /// The runs within the run of the `whole` request.
    pub(crate) fn runs_in(&self, whole: &Run) -> Vec<Option<Run>> {
        // Memory is known only for the whole, and a new process may need somewhat more.
        let is_well_within_limits = matches!(whole.outcome, Outcome::Exited(_))
            && whole.memory_kib <= self.limits.memory_kib() / 2;
        // A process that one case has left may have met the next.
        if !is_well_within_limits || whole.has_left_processes {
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
            has_died_of_exception: false,
            has_left_processes: false,
            bad_indexes: Vec::new(),
            refusal: None,
            wanted_file: None,
            cpu_time: report.cpu_time,
            wall_time: report.wall_time,
            time_queued: None,
            memory_kib,
        })
    }
}

const ENDED: u8 = 1;
const OUT_OF_TIME: u8 = 2;
const UNKNOWN: u8 = 3;

fn put_length(message: &mut Vec<u8>, length: usize) -> Option<()> {
    message.extend(i32::try_from(length).ok()?.to_be_bytes());
    Some(())
}

fn put_bytes(message: &mut Vec<u8>, bytes: &[u8]) -> Option<()> {
    put_length(message, bytes.len())?;
    message.extend(bytes);
    Some(())
}

#[derive(Debug, PartialEq, Eq)]
enum WarmEnding {
    Exited(i32),
    OutOfTime,
    /// The harness cannot tell what a new process would have done.
    Unknown,
}

struct WarmReport<'a> {
    ending: WarmEnding,
    cpu_time: Duration,
    wall_time: Duration,
    stdout: &'a [u8],
    stderr: &'a [u8],
}

/// The reports up to the first that is malformed or cut short.
fn reports_in(mut output: &[u8]) -> impl Iterator<Item = WarmReport<'_>> {
    std::iter::from_fn(move || take_report(&mut output)).fuse()
}

fn take_report<'a>(output: &mut &'a [u8]) -> Option<WarmReport<'a>> {
    let [kind] = take(output)?;
    let exit_code = i32::from_be_bytes(take(output)?);
    let ending = match kind {
        ENDED => WarmEnding::Exited(exit_code),
        OUT_OF_TIME => WarmEnding::OutOfTime,
        UNKNOWN => WarmEnding::Unknown,
        _ => return None,
    };
    Some(WarmReport {
        ending,
        cpu_time: Duration::from_nanos(u64::from_be_bytes(take(output)?)),
        wall_time: Duration::from_nanos(u64::from_be_bytes(take(output)?)),
        stdout: take_bytes(output)?,
        stderr: take_bytes(output)?,
    })
}

fn take<const LENGTH: usize>(output: &mut &[u8]) -> Option<[u8; LENGTH]> {
    output.split_off(..LENGTH)?.try_into().ok()
}

fn take_bytes<'a>(output: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = usize::try_from(u32::from_be_bytes(take(output)?)).ok()?;
    output.split_off(..length)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_reports_are_read() {
        let report = b"\x01\0\0\0\x07\0\0\0\0\0\0\0\x05\0\0\0\0\0\0\0\x06\0\0\0\x02-1\0\0\0\0";
        let two = report.repeat(2);
        for end in 0..=two.len() {
            assert_eq!(reports_in(&two[..end]).count(), end / report.len());
        }
        let first = reports_in(&two).next().unwrap();
        assert_eq!(first.ending, WarmEnding::Exited(7));
        assert_eq!(first.cpu_time, Duration::from_nanos(5));
        assert_eq!(first.stdout, b"-1");
        assert_eq!(reports_in(b"Error occurred during initialization of VM").count(), 0);
    }
}
