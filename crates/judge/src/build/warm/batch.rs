//! Many inputs as one job, and a run for each out of what that job has printed.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::classes::{Classes, HARNESS_CLASS, with_dots};
use super::harness::Harness;
use super::messages::{Ending, Report, Request, reports_in};
use crate::build::program::Program;
use crate::build::template::{CommandLine, CommandWord};
use crate::error::Error;
use crate::run::executor::Executor;
use crate::run::job::Job;
use crate::run::limits::Limits;
use crate::run::outcome::{Outcome, Run};

/// A batch is kept this short so that its caller soon hears of a failure.
const TIME_FOR_ALL: Duration = Duration::from_secs(3);
const MOST_INPUTS: usize = 1000;
/// The harness stops itself, so its job's own limit is only for when that fails.
const SPARE_TIME: Duration = Duration::from_secs(1);
const MOST_OUTPUT_BYTES: usize = 16 << 20;

pub(crate) struct Batch<'a> {
    program: &'a Program,
    harness: &'a Harness,
    command: CommandLine,
    /// What each input may use.
    limits: Limits,
    /// The job's standard input.
    pub(crate) request: Vec<u8>,
}

impl<'a> Batch<'a> {
    /// `None` if the program cannot run in a warm JVM.
    pub(crate) fn new(
        program: &'a Program,
        inputs: &[&[u8]],
        limits: Limits,
        executor: &mut Executor,
    ) -> Result<Option<Self>, Error> {
        let Some(classes) = program.warm_classes() else { return Ok(None) };
        let Some(harness) = program.harness(executor)? else { return Ok(None) };
        let Some(command) = command_for(program, harness, classes) else { return Ok(None) };
        let request = Request {
            time_for_each: limits.cpu_time,
            time_for_all: TIME_FOR_ALL,
            classes,
            inputs: &inputs[..inputs.len().min(MOST_INPUTS)],
        };
        Ok(request.to_bytes().map(|request| Self { program, harness, command, limits, request }))
    }

    pub(crate) fn job(&self, input: &Path, own_folder: &Path) -> Job {
        let limits = Limits {
            cpu_time: self.limits.cpu_time.saturating_add(TIME_FOR_ALL + SPARE_TIME),
            output_bytes: MOST_OUTPUT_BYTES,
            ..self.limits
        };
        let mut job = self.program.job_for(&self.command, input, own_folder, limits);
        let surroundings =
            self.program.surroundings.also_reading(vec![self.harness.folder().into()]);
        job.launch.confinement = surroundings.confinement(own_folder, job.role);
        job
    }

    /// The runs within the run of the `whole` job.
    pub(crate) fn runs_in(&self, whole: &Run) -> Vec<Option<Run>> {
        // Memory is known only for the whole, and a new process may need somewhat more.
        if whole.memory_kib > self.limits.memory_kib() / 2 {
            return Vec::new();
        }
        reports_in(&whole.stdout).map(|report| self.run_of(&report, whole.memory_kib)).collect()
    }

    fn run_of(&self, report: &Report<'_>, memory_kib: u64) -> Option<Run> {
        let outcome = match report.ending {
            Ending::Unknown => return None,
            _ if report.stdout.len() > self.limits.output_bytes => return None,
            Ending::Exited(code) if report.cpu_time <= self.limits.cpu_time => {
                Outcome::Exited(code)
            }
            Ending::Exited(_) | Ending::OutOfTime => Outcome::TimeLimit,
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

/// The JVM has the options of a new process, so that its heap and its stack behave alike.
fn command_for(program: &Program, harness: &Harness, classes: &Classes) -> Option<CommandLine> {
    let built = program.built.as_ref()?;
    let options = built.language.interpreter.as_ref()?.options;
    let mut command = built.copy.placeholders().expand(program.command.program.as_ref(), options);
    let mut words = vec!["-cp".into(), harness.folder().into(), with_dots(HARNESS_CLASS).into()];
    words.extend(classes.runtime.clone().map(Into::into));
    command.arguments.extend(words.into_iter().map(CommandWord::Fixed));
    Some(command)
}

impl Program {
    /// Whether [`Runner::run_warm`](crate::Runner::run_warm) is worth trying: it is in Java or
    /// Kotlin, and uses nothing that reaches past one run, such as threads, files or reflection.
    pub fn can_run_warm(&self) -> bool {
        self.warm_classes().is_some()
    }

    fn warm_classes(&self) -> Option<&Classes> {
        let built = self.built.as_ref().filter(|built| built.compiler.jvm.is_some())?;
        let read = || Classes::built_in(built.copy.folder(), built.copy.placeholders().main);
        built.warm_classes.get_or_init(read).as_ref()
    }

    fn harness(&self, executor: &mut Executor) -> Result<Option<&Arc<Harness>>, Error> {
        let Some(built) = &self.built else { return Ok(None) };
        let Some(jvm) = &built.compiler.jvm else { return Ok(None) };
        if let Some(known) = built.harness.get() {
            return Ok(known.as_ref());
        }
        let harness = Harness::for_jvm(jvm, &self.surroundings, executor)?;
        Ok(built.harness.get_or_init(|| harness).as_ref())
    }
}
