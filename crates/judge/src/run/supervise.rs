//! One run: start the program, drain its pipes, watch it, and leave nothing behind.
//!
//! Memory is watched, not capped: `RLIMIT_AS` stops a JVM from starting, and turns a program that
//! is over its limit into one that crashes.

use std::fs::File;
use std::io;
use std::process::Command;
use std::time::{Duration, Instant};

use crate::error::Error;
use crate::os::{Captured, Ended, ParentProcess, ProcessTree, ResourceUsage, Termination};
use crate::run::job::Job;
use crate::run::kill::kill_and_reap;
use crate::run::limits::Limits;
use crate::run::outcome::{Outcome, Run, Signal};

const CHECK_EVERY: Duration = Duration::from_millis(10);
/// A descendant that escaped may print for ever, so the last reading has a deadline.
const LONGEST_LAST_READING: Duration = Duration::from_millis(100);
const KEPT_STDERR_BYTES: usize = 4096;
/// What runtimes say when they give up before the limit is reached.
const OUT_OF_MEMORY: &[&str] = &[
    "java.lang.OutOfMemoryError",
    "MemoryError",
    "std::bad_alloc",
    "heap out of memory",
    "memory allocation of",
];

/// What is run, and from which process.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum JobKind {
    /// A program is started from the helper, whose every child is the program's.
    ProgramInHelper,
    /// A program is started from any other process, which may have children of its own.
    Program,
    /// A compiler is started likewise. Its first complaints matter more than its last.
    Compiler,
}

/// Runs a job to its end, or until `is_cancelled` says so. Either way its processes are killed.
pub(crate) fn supervise(
    job: &Job,
    kind: JobKind,
    is_cancelled: &dyn Fn() -> bool,
) -> Result<Run, Error> {
    let mut supervisor = Supervisor::start(job, kind)?;
    // An interruption is passed on only after the kill, so that it leaves nothing running.
    let watched = supervisor.watch(is_cancelled);
    let wall_time = supervisor.started.elapsed();
    let ended = kill_and_reap(&supervisor.tree)?;
    let stopped_for = watched?;
    supervisor.read_the_rest();
    Ok(supervisor.into_run(ended, stopped_for, wall_time))
}

fn command_for(job: &Job, kind: JobKind) -> Result<Command, Error> {
    let Some((program, arguments)) = job.words.split_first() else {
        return Err(Error::BadCommand);
    };
    let mut command = Command::new(program);
    command.args(arguments).current_dir(&job.folder).stdin(File::open(&job.input)?);
    if kind == JobKind::Compiler {
        // A killed compiler leaves its temporary files, so they go where they will be removed.
        command.env("TMPDIR", &job.folder);
    }
    Ok(command)
}

struct Supervisor {
    tree: ProcessTree,
    kind: JobKind,
    limits: Limits,
    started: Instant,
    captured: Captured,
    /// What the tree was using at the last check.
    last_usage: ResourceUsage,
}

impl Supervisor {
    fn start(job: &Job, kind: JobKind) -> Result<Self, Error> {
        let command = command_for(job, kind)?;
        let program = command.get_program().to_owned();
        let parent = match kind {
            JobKind::ProgramInHelper => ParentProcess::Dedicated,
            JobKind::Program | JobKind::Compiler => ParentProcess::Shared,
        };
        let stack_bytes = match kind {
            JobKind::ProgramInHelper | JobKind::Program => Some(job.limits.memory_bytes()),
            JobKind::Compiler => None,
        };
        let started = Instant::now();
        let tree = ProcessTree::spawn(command, parent, stack_bytes).map_err(|error| {
            io::Error::new(error.kind(), format!("cannot start {}: {error}", program.display()))
        })?;
        Ok(Self {
            tree,
            kind,
            limits: job.limits,
            started,
            captured: Captured::default(),
            last_usage: ResourceUsage::default(),
        })
    }

    /// Returns `None` when the program has ended, or else the limit that it has passed.
    fn watch(&mut self, is_cancelled: &dyn Fn() -> bool) -> Result<Option<Outcome>, Error> {
        // Most runs are over at once and their output fits the pipe, so one wake-up will do.
        self.tree.wait_for_end(CHECK_EVERY / 2);
        let mut next_check = self.started + CHECK_EVERY;
        loop {
            self.tree.wait_and_read(&mut self.captured, CHECK_EVERY);
            self.trim_stderr();
            if self.tree.has_ended() {
                return Ok(None);
            }
            if self.has_printed_too_much() {
                return Ok(Some(Outcome::OutputLimit));
            }
            if Instant::now() < next_check {
                continue;
            }
            if is_cancelled() {
                return Err(Error::Interrupted);
            }
            self.last_usage = self.tree.usage();
            if let Some(limit) = self.limit_to_stop_for() {
                return Ok(Some(limit));
            }
            next_check = Instant::now() + CHECK_EVERY;
        }
    }

    fn limit_to_stop_for(&self) -> Option<Outcome> {
        if self.last_usage.memory_kib > self.limits.memory_kib() {
            return Some(Outcome::MemoryLimit);
        }
        let is_out_of_cpu_time = self.last_usage.cpu_time >= self.limits.cpu_time_to_kill();
        let is_out_of_wall_time = self.started.elapsed() > self.limits.wall_time();
        if is_out_of_cpu_time || is_out_of_wall_time {
            return Some(Outcome::TimeLimit);
        }
        None
    }

    fn has_printed_too_much(&self) -> bool {
        self.captured.stdout.len() > self.limits.output_bytes
    }

    fn trim_stderr(&mut self) {
        let stderr = &mut self.captured.stderr;
        if self.kind == JobKind::Compiler {
            stderr.truncate(KEPT_STDERR_BYTES);
        } else {
            let excess = stderr.len().saturating_sub(KEPT_STDERR_BYTES);
            stderr.drain(..excess);
        }
    }

    /// A descendant may still hold a pipe, so this takes what is there and does not wait for the
    /// pipe's end.
    fn read_the_rest(&mut self) {
        let deadline = Instant::now() + LONGEST_LAST_READING;
        while !self.has_printed_too_much() {
            let may_have_more = self.tree.read_without_waiting(&mut self.captured);
            self.trim_stderr();
            if !may_have_more || Instant::now() >= deadline {
                break;
            }
        }
    }

    fn into_run(self, mut ended: Ended, stopped_for: Option<Outcome>, wall_time: Duration) -> Run {
        // The checks also saw descendants that nobody waited for, and their memory added together.
        ended.usage.cpu_time = ended.usage.cpu_time.max(self.last_usage.cpu_time);
        if stopped_for == Some(Outcome::MemoryLimit) {
            ended.usage.memory_kib = ended.usage.memory_kib.max(self.last_usage.memory_kib);
        }
        let outcome = self.outcome(ended, stopped_for);
        let mut stdout = self.captured.stdout;
        stdout.truncate(self.limits.output_bytes);
        Run {
            outcome,
            stdout,
            stderr: self.captured.stderr,
            cpu_time: ended.usage.cpu_time,
            wall_time,
            memory_kib: ended.usage.memory_kib,
        }
    }

    /// A program may pass a limit and end between two checks, so the limits are checked again.
    fn outcome(&self, ended: Ended, stopped_for: Option<Outcome>) -> Outcome {
        if ended.usage.memory_kib > self.limits.memory_kib() {
            return Outcome::MemoryLimit;
        }
        if self.has_printed_too_much() {
            return Outcome::OutputLimit;
        }
        if let Some(limit) = stopped_for {
            return limit;
        }
        let has_failed = ended.termination != Termination::ExitCode(0);
        if has_failed && says_out_of_memory(&self.captured.stderr) {
            return Outcome::MemoryLimit;
        }
        if ended.usage.cpu_time > self.limits.cpu_time {
            return Outcome::TimeLimit;
        }
        match ended.termination {
            Termination::ExitCode(code) => Outcome::Exited(code),
            Termination::Signal(number) => Outcome::Signalled(Signal(number)),
        }
    }
}

fn says_out_of_memory(stderr: &[u8]) -> bool {
    let stderr = String::from_utf8_lossy(stderr);
    OUT_OF_MEMORY.iter().any(|words| stderr.contains(words))
}
