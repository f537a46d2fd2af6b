//! Running programs, one after another.

use std::io::{self, Seek, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use crate::build::program::Program;
use crate::error::Error;
use crate::language::crash::{Crash, crash_in, reported_crash_in, says_jvm_did_not_start};
use crate::os;
use crate::run::limits::Limits;
use crate::run::outcome::{Outcome, Run};
use crate::run::own_folder::{OwnFolder, TEMPORARY_PREFIX};
use crate::run::supervisor::SupervisorCommand;
use crate::run::{Cancel, Executor, RunRequest};
use crate::text::{decode, keep_end};

const KEPT_STDERR_BYTES: usize = 4096;

/// Runs one program at a time. Keep one for each thread.
#[derive(Debug)]
pub struct Runner {
    input: NamedTempFile,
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
            input: new_input_file()?,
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
        self.write_input(input)?;
        program.run_apart(|| self.run_once_it_starts(program, limits))?
    }

    /// Runs a Java or Kotlin `program` on the first few `inputs` in one JVM, each with classes and
    /// standard streams of its own. `limits` hold for each input.
    ///
    /// There is an entry for each input that was reached, which is `None` if only a new process can
    /// tell what the program does on it. The JVM ends after a few seconds, or with an input that is
    /// out of time, so call again with the rest. There is no entry at all, and no use in calling
    /// again, if the program [cannot run so](Program::can_run_warm), if there is no `javac`, or if
    /// the JVM has used over half of the memory limit.
    ///
    /// A run's times leave out the start of the JVM, and its memory is the peak of the whole JVM.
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
        let (input, folder) = (self.input.path(), self.folder.path());
        let warm = program.warm_request(inputs, input, folder, limits, &mut self.executor)?;
        let Some((batch, request)) = warm else {
            return Ok(Vec::new());
        };
        self.write_input(&batch.request)?;
        let whole = self.execute(request)?;
        let mut runs = batch.runs_in(&whole);
        for run in runs.iter_mut().flatten() {
            relate_to_the_source(run, program, self.folder.path());
            note_cause_of_crash(run, program);
        }
        Ok(runs)
    }

    fn run_once_it_starts(&mut self, program: &Program, limits: Limits) -> Result<Run, Error> {
        let mut run = self.run_once(program, limits)?;
        if run.has_crashed() || run.has_hung(limits) {
            self.check_that_it_can_start(program, &run, limits)?;
        }
        if run.has_crashed() && says_jvm_did_not_start(&run) {
            // A JVM has just been seen to start, so the machine was short of something for a
            // moment.
            run = self.run_once(program, limits)?;
        }
        note_cause_of_crash(&mut run, program);
        Ok(run)
    }

    fn run_once(&mut self, program: &Program, limits: Limits) -> Result<Run, Error> {
        let request = program.request(self.input.path(), self.folder.path(), limits);
        let own_folder = self.folder.path().to_owned();
        let mut run = self.execute(request)?;
        relate_to_the_source(&mut run, program, &own_folder);
        Ok(run)
    }

    fn execute(&mut self, request: RunRequest) -> Result<Run, Error> {
        let run = self.executor.execute(request);
        if !self.folder.is_as_new() {
            self.folder = OwnFolder::new()?;
        }
        run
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
        if let Some(request) = program.idle_request(self.input.path(), self.folder.path(), limits) {
            let idle = self.execute(request)?;
            if idle.has_crashed() || idle.has_hung(limits) {
                return Err(program.broken_tool(&idle));
            }
        }
        program.note_that_it_starts();
        Ok(())
    }

    fn write_input(&mut self, input: &[u8]) -> io::Result<()> {
        let file = self.input.as_file_mut();
        // Emptying the file first would make some file systems write it to disk on each run.
        file.rewind()?;
        file.write_all(input)?;
        file.set_len(input.len() as u64)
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
    if run.has_crashed() {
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

/// Rewriting a file on disk costs a good part of what starting a small program does, so the file
/// is kept in memory where that is possible.
fn new_input_file() -> io::Result<NamedTempFile> {
    if let Some(folder) = os::FOLDER_IN_MEMORY
        && let Ok(file) = NamedTempFile::with_prefix_in(TEMPORARY_PREFIX, folder)
    {
        return Ok(file);
    }
    NamedTempFile::with_prefix(TEMPORARY_PREFIX)
}
