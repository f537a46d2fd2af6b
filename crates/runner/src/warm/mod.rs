//! Running a Java or Kotlin program on many inputs in one JVM.
//!
//! The program's `classes` are read once, and refused unless all that they use is allowed. A
//! [`WarmBatch`] of inputs is then one ordinary request, whose program is the [`Harness`] in
//! `WarmJvm.java`. That is compiled once for all the programs that use one JDK.
//!
//! The harness reads a request on its standard input, and writes reports on its standard output.
//! Both are in the form of Java's `DataOutput`. Times are nanoseconds in a `long`, and a list or a
//! string of bytes follows its length in an `int`.
//!
//! | Message | Parts |
//! |---|---|
//! | The request | CPU time for each input, and for all; the main class; the classes, each a name and a file; the inputs |
//! | A report, one for each input | A byte for how it ended; the exit code; CPU time; wall time; standard output; standard error |

mod class_file;
pub(crate) mod classes;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::Duration;

use self::classes::{HARNESS_CLASS, WarmClasses, with_dots};
use crate::cache::{BuildCache, BuildKey, files_below};
use crate::error::Error;
use crate::run::Executor;
use crate::run::limits::Limits;
use crate::run::outcome::{Outcome, Run};
use crate::run::own_folder::OwnFolder;
use crate::sandbox::ProcessContext;
use crate::toolchain::Jvm;
use crate::toolchain::command::find_in_home;

/// A batch is kept this short so that its caller soon hears of a failure.
const TIME_FOR_ALL: Duration = Duration::from_secs(3);
const MOST_INPUTS: usize = 1000;
/// The inputs of a batch are copied into one request, and from there into the JVM's heap.
const MOST_INPUT_BYTES: usize = 4 << 20;
/// The harness stops itself, so its request's own limit is only for when that fails.
const SPARE_TIME: Duration = Duration::from_secs(1);
const MOST_OUTPUT_BYTES: usize = 16 << 20;

/// Many inputs as one request for the harness.
pub(crate) struct WarmBatch {
    /// What each input may use.
    limits: Limits,
    /// What follows the JVM's options.
    pub(crate) arguments: Vec<OsString>,
    /// The request's standard input.
    pub(crate) request: Vec<u8>,
}

impl WarmBatch {
    /// `None` if the first input is too long for the harness.
    pub(crate) fn new(
        harness: &Harness,
        classes: &WarmClasses,
        inputs: &[&[u8]],
        limits: Limits,
    ) -> Option<Self> {
        let mut total_bytes = 0;
        let fitting = inputs.iter().take(MOST_INPUTS).take_while(|input| {
            total_bytes += input.len();
            total_bytes <= MOST_INPUT_BYTES
        });
        let inputs = Some(&inputs[..fitting.count()]).filter(|inputs| !inputs.is_empty())?;
        let request = WarmRequest {
            time_for_each: limits.cpu_time,
            time_for_all: TIME_FOR_ALL,
            classes,
            inputs,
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

    /// The runs within the run of the `whole` request.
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
            has_died_of_exception: false,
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

const SOURCE: &str = include_str!("WarmJvm.java");
const SOURCE_FILE: &str = "WarmJvm.java";
/// So short a build is over before the JVM's optimising compiler would pay.
const BUILD: &str =
    "-J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -J-XX:-UsePerfData -proc:none -nowarn -d .";

/// The harness that each `javac` has built, for as long as some program keeps it.
static BUILT: Mutex<BTreeMap<PathBuf, Weak<Harness>>> = Mutex::new(BTreeMap::new());

#[derive(Debug)]
pub(crate) struct Harness {
    folder: OwnFolder,
}

impl Harness {
    /// `None` if the JVM comes with no `javac`, or that does not build it.
    pub(crate) fn for_jvm(
        jvm: &Jvm,
        context: &ProcessContext,
        cache: &BuildCache,
        executor: &mut Executor,
    ) -> Result<Option<Arc<Self>>, Error> {
        // In Java 8 the compiler's home is the folder above the JVM's.
        let mut homes = jvm.home.ancestors().take(2);
        let Some(javac) = homes.find_map(|home| find_in_home("javac", home)) else {
            return Ok(None);
        };
        let mut built = BUILT.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(harness) = built.get(&javac).and_then(Weak::upgrade) {
            return Ok(Some(harness));
        }
        let harness = Self::build(&javac, context, cache, executor)?.map(Arc::new);
        if let Some(harness) = &harness {
            built.insert(javac, Arc::downgrade(harness));
        }
        Ok(harness)
    }

    fn build(
        javac: &Path,
        context: &ProcessContext,
        cache: &BuildCache,
        executor: &mut Executor,
    ) -> Result<Option<Self>, Error> {
        let folder = OwnFolder::new()?;
        let key = BuildKey::new().with_program(javac).with(BUILD).with(SOURCE);
        if cache.restore(&key, folder.path()).is_some() {
            return Ok(Some(Self { folder }));
        }
        fs::write(folder.path().join(SOURCE_FILE), SOURCE)?;
        let words = BUILD.split_whitespace().chain([SOURCE_FILE]);
        let arguments = words.map(Into::into).collect();
        match executor.execute(context.compiler_request(javac.into(), arguments, folder.path())) {
            Ok(run) if run.outcome == Outcome::Exited(0) => {
                cache.store(&key, folder.path(), &files_below(folder.path()), &[]);
                Ok(Some(Self { folder }))
            }
            Err(Error::Interrupted) => Err(Error::Interrupted),
            _ => Ok(None),
        }
    }

    /// The folder of its classes.
    pub(crate) fn folder(&self) -> &Path {
        self.folder.path()
    }
}

const ENDED: u8 = 1;
const OUT_OF_TIME: u8 = 2;
const UNKNOWN: u8 = 3;

struct WarmRequest<'a> {
    /// An input is stopped after this, and the harness with it.
    time_for_each: Duration,
    /// No further input is begun after this.
    time_for_all: Duration,
    classes: &'a WarmClasses,
    inputs: &'a [&'a [u8]],
}

impl WarmRequest<'_> {
    /// `None` if a part is too long for Java.
    fn to_bytes(&self) -> Option<Vec<u8>> {
        let mut message = Vec::new();
        for time in [self.time_for_each, self.time_for_all] {
            message.extend(i64::try_from(time.as_nanos()).unwrap_or(i64::MAX).to_be_bytes());
        }
        put_bytes(&mut message, self.classes.main.as_bytes())?;
        put_length(&mut message, self.classes.files.len())?;
        for (name, file) in &self.classes.files {
            put_bytes(&mut message, name.as_bytes())?;
            put_bytes(&mut message, file)?;
        }
        put_length(&mut message, self.inputs.len())?;
        for input in self.inputs {
            put_bytes(&mut message, input)?;
        }
        Some(message)
    }
}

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
