//! Running programs, one after another.

use std::path::Path;

use crate::build::program::Program;
use crate::error::Error;
use crate::language::crash::{Crash, crash_in, reported_crash_in, says_jvm_did_not_start};
use crate::run::invocation::{InputFile, Invocation};
use crate::run::limits::Limits;
use crate::run::outcome::{Outcome, Run};
use crate::run::own_folder::OwnFolder;
use crate::run::supervisor::SupervisorCommand;
use crate::run::{Cancel, Executor};
use crate::sandbox::refusal::refusal_in;
use crate::text::{decode, keep_end};
use crate::warm::WarmBatch;

const KEPT_STDERR_BYTES: usize = 4096;

/// Runs one program at a time. Keep one for each thread.
#[derive(Debug)]
pub struct Runner {
    input: InputFile,
    /// Built programs run here. It is empty at the start of each run.
    folder: OwnFolder,
    executor: Executor,
}

impl Runner {
    /// Its runs end with [`Error::Interrupted`] once `cancel` is cancelled.
    ///
    /// With no `supervisor`, programs are started from this process. On Unix a program's peak
    /// memory then reads no lower than this process's own, and an orphan that has left its process
    /// group is not found.
    ///
    /// # Errors
    ///
    /// [`Error::Io`] if its temporary file or folder cannot be made, or the supervisor cannot
    /// start.
    pub fn start(supervisor: Option<SupervisorCommand>, cancel: &Cancel) -> Result<Self, Error> {
        Ok(Self {
            input: InputFile::new()?,
            folder: OwnFolder::new()?,
            executor: Executor::new(supervisor, cancel)?,
        })
    }

    /// Runs `program` with `input` as its standard input.
    ///
    /// # Errors
    ///
    /// [`Error::Interrupted`] if it is cancelled, [`Error::BrokenTool`] if its interpreter or its
    /// libraries cannot start, and [`Error::Io`] if the input cannot be written, the program cannot
    /// start or the supervisor has gone. A program that crashes or passes a limit is no error, but
    /// an [`Outcome`].
    pub fn run(&mut self, program: &Program, input: &[u8], limits: Limits) -> Result<Run, Error> {
        self.run_with(program, &Invocation { stdin: input, ..Invocation::default() }, limits)
    }

    /// Runs `program` with arguments and files as well.
    ///
    /// # Errors
    ///
    /// Those of [`Runner::run`].
    pub fn run_with(
        &mut self,
        program: &Program,
        invocation: &Invocation<'_>,
        limits: Limits,
    ) -> Result<Run, Error> {
        self.input.write(invocation.stdin)?;
        program.run_apart(|| self.run_once_it_starts(program, invocation, limits))?
    }

    /// Runs `program` on the first few `inputs` in one JVM, or in forks of one Python. Each has the
    /// program's state and its standard streams to itself. `limits` hold for each input, and the
    /// whole may take [`WARM_LIMITS_IN_A_BATCH`](crate::WARM_LIMITS_IN_A_BATCH) times as long.
    ///
    /// There is an entry for each input that was reached, which is `None` if only a new process can
    /// tell what the program does on it. A batch ends after a few seconds, or with an input that is
    /// out of time, so call again with the rest. There is no entry at all, and no use in calling
    /// again, if the program [cannot run so](Program::can_run_warm), if there is no `javac`, if the
    /// first input is over 4 MiB, if the batch has used over half of the memory limit, or if one
    /// input may have left something for the next.
    ///
    /// A run's times leave out the start of the runtime, and its memory is the peak of the batch.
    ///
    /// # Errors
    ///
    /// [`Error::Interrupted`] and [`Error::Io`], as for [`Runner::run`].
    pub fn run_warm(
        &mut self,
        program: &Program,
        inputs: &[&[u8]],
        limits: Limits,
    ) -> Result<Vec<Option<Run>>, Error> {
        let Some(harness) = program.harness(&mut self.executor)? else { return Ok(Vec::new()) };
        let Some(batch) = WarmBatch::new(harness, inputs, limits) else { return Ok(Vec::new()) };
        self.input.write(&batch.request)?;
        self.folder.clear()?;
        let (input, folder) = (self.input.path(), self.folder.path());
        let Some(request) =
            program.warm_request(harness, input, folder, batch.limits_of_the_whole())
        else {
            return Ok(Vec::new());
        };
        let whole = self.executor.execute(request)?;
        if program.has_written_beside_itself()? {
            return Ok(Vec::new());
        }
        let mut runs = batch.runs_in(&whole);
        for run in runs.iter_mut().flatten() {
            relate_to_the_source(run, program, self.folder.path());
            note_cause_of_crash(run, program);
        }
        Ok(runs)
    }

    fn run_once_it_starts(
        &mut self,
        program: &Program,
        invocation: &Invocation<'_>,
        limits: Limits,
    ) -> Result<Run, Error> {
        let mut run = self.run_once(program, invocation, limits)?;
        if run.has_crashed() || run.has_hung(limits) {
            self.check_that_it_can_start(program, &run, limits)?;
        }
        if run.has_crashed() && says_jvm_did_not_start(&run) {
            // A JVM has just been seen to start, so the machine was short of something for a
            // moment.
            run = self.run_once(program, invocation, limits)?;
        }
        note_cause_of_crash(&mut run, program);
        Ok(run)
    }

    fn run_once(
        &mut self,
        program: &Program,
        invocation: &Invocation<'_>,
        limits: Limits,
    ) -> Result<Run, Error> {
        self.folder.clear()?;
        let folder = self.folder.path();
        invocation.write_into(folder)?;
        let request = program.request(invocation, self.input.path(), folder, limits);
        let mut run = self.executor.execute(request)?;
        run.wanted_file = invocation.read_wanted_file(folder, limits.output_bytes);
        relate_to_the_source(&mut run, program, folder);
        Ok(run)
    }

    /// A failure is the program's only if its interpreter can start with no program at all.
    fn check_that_it_can_start(
        &mut self,
        program: &Program,
        failure: &Run,
        limits: Limits,
    ) -> Result<(), Error> {
        if program.lacks_a_library(failure) {
            return Err(program.broken_tool(failure));
        }
        if program.is_known_to_start() && !says_jvm_did_not_start(failure) {
            return Ok(());
        }
        self.folder.clear()?;
        if let Some(request) = program.idle_request(self.input.path(), self.folder.path(), limits) {
            let mut idle = self.executor.execute(request.clone())?;
            // Java 8 now and then takes seconds to end, so one stall shows nothing.
            if idle.has_hung(limits) {
                idle = self.executor.execute(request)?;
            }
            if idle.has_crashed() || idle.has_hung(limits) {
                return Err(program.broken_tool(&idle));
            }
        }
        program.note_that_it_starts();
        Ok(())
    }
}

/// Finds the lines that went out of bounds, and then puts the student's names into standard error.
/// The order matters, since the lines are found by the name of our copy of the source.
fn relate_to_the_source(run: &mut Run, program: &Program, own_folder: &Path) {
    run.bad_indexes = program.bad_indexes_in(&run.stderr);
    run.stderr = program.with_the_students_names(&run.stderr, own_folder);
}

/// Finds the cause of a crash, and keeps only the end of standard error.
fn note_cause_of_crash(run: &mut Run, program: &Program) {
    let stderr = decode(&run.stderr);
    if program.is_confined() {
        run.refusal = refusal_in(&stderr);
    }
    if run.has_crashed() {
        run.has_died_of_exception = reported_crash_in(&stderr, program.crash_formats()).is_some();
        if let Some(Crash { cause, is_out_of_memory }) = crash_in(&stderr, program.crash_formats())
        {
            run.cause_of_crash = Some(cause);
            if is_out_of_memory {
                run.outcome = Outcome::MemoryLimit;
            }
        }
    } else {
        // A thread can die of an exception, and leave the program to end as if all were well.
        run.cause_of_crash = reported_crash_in(&stderr, program.crash_formats()).map(|it| it.cause);
    }
    keep_end(&mut run.stderr, KEPT_STDERR_BYTES);
}
