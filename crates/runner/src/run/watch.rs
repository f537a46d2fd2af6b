//! One run: start the program, drain its pipes, watch it, and leave nothing behind.
//!
//! Every run ends in `kill_and_reap`, even if the program has ended by itself, because its
//! descendants may not have.

use std::io;
use std::time::{Duration, Instant};

use super::limits::Meter;
use super::outcome::{Outcome, Run, Signal};
use super::{RunKind, RunRequest};
use crate::error::Error;
use crate::os::{Captured, Ended, Launcher, Orphan, ParentProcess, ProcessTree, Termination};
use crate::text::{keep_end, keep_start};

const CHECK_EVERY: Duration = Duration::from_millis(10);
/// A descendant that escaped may print for ever, so the last reading has a deadline.
const LONGEST_LAST_READING: Duration = Duration::from_millis(100);
const LONGEST_WAIT_FOR_A_BUSY_FILE: Duration = Duration::from_secs(2);
/// This is enough to hold the cause of a crash above a long trace.
const READ_STDERR_BYTES: usize = 64 << 10;

/// A request that can be run any number of times.
pub(super) struct PreparedTask {
    pub(super) request: RunRequest,
    launcher: io::Result<Launcher>,
}

impl PreparedTask {
    pub(super) fn new(request: RunRequest, parent: ParentProcess) -> Self {
        Self { launcher: Launcher::new(&request.launch, parent), request }
    }

    /// Runs it to its end, or until `is_cancelled` says so. Either way its processes are killed.
    pub(super) fn run(&mut self, is_cancelled: &dyn Fn() -> bool) -> Result<Run, Error> {
        let request = &self.request;
        let again = |error: &mut io::Error| io::Error::new(error.kind(), error.to_string());
        let (meter, tree) = start(self.launcher.as_mut().map_err(again)?, request)?;
        let mut running = RunningTask { request, tree, meter, captured: Captured::default() };
        // An interruption is passed on only after the kill, so that it leaves nothing running.
        let watched = running.watch(is_cancelled);
        let wall_time = running.meter.wall_time();
        let reaped = kill_and_reap(&mut running.tree)?;
        let stopped_for = watched?;
        running.read_the_rest();
        Ok(running.into_run(reaped, stopped_for, wall_time))
    }
}

/// A program that we have just written out of the cache is busy while a child that another thread
/// started meanwhile still holds our descriptor, which it does until its own `exec`.
fn start<'a>(
    launcher: &mut Launcher,
    request: &'a RunRequest,
) -> io::Result<(Meter<'a>, ProcessTree)> {
    let deadline = Instant::now() + LONGEST_WAIT_FOR_A_BUSY_FILE;
    loop {
        let meter = Meter::start(request);
        match launcher.spawn() {
            Err(error)
                if error.kind() == io::ErrorKind::ExecutableFileBusy
                    && Instant::now() < deadline =>
            {
                std::thread::sleep(CHECK_EVERY);
            }
            started => return Ok((meter, started?)),
        }
    }
}

struct RunningTask<'a> {
    request: &'a RunRequest,
    tree: ProcessTree,
    meter: Meter<'a>,
    captured: Captured,
}

impl RunningTask<'_> {
    /// Returns `None` when the program has ended, or else the limit that it has passed.
    fn watch(&mut self, is_cancelled: &dyn Fn() -> bool) -> Result<Option<Outcome>, Error> {
        // Most runs are over at once and their output fits the pipe, so one wake-up will do.
        self.tree.wait_for_end(CHECK_EVERY / 2);
        while !self.tree.has_ended() {
            if self.has_printed_too_much() {
                return Ok(Some(Outcome::OutputLimit));
            }
            if self.meter.since_last_check() >= CHECK_EVERY {
                if is_cancelled() {
                    return Err(Error::Interrupted);
                }
                if let Some(limit) = self.meter.check(&mut self.tree) {
                    return Ok(Some(limit));
                }
            }
            let until_next_check = CHECK_EVERY.saturating_sub(self.meter.since_last_check());
            self.tree.wait_and_read(&mut self.captured, until_next_check);
            self.trim_stderr();
        }
        Ok(None)
    }

    fn has_printed_too_much(&self) -> bool {
        self.captured.stdout.len() > self.request.limits.output_bytes
    }

    fn trim_stderr(&mut self) {
        match self.request.kind {
            RunKind::Tool => keep_start(&mut self.captured.stderr, READ_STDERR_BYTES),
            RunKind::Solution | RunKind::WithFiles => {
                keep_end(&mut self.captured.stderr, READ_STDERR_BYTES)
            }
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

    fn into_run(self, reaped: Reaped, stopped_for: Option<Outcome>, wall_time: Duration) -> Run {
        let Reaped { mut ended, orphans } = reaped;
        // The checks also saw descendants that nobody waited for, and their memory added together.
        let last_usage = self.meter.last_usage();
        ended.usage.cpu_time = ended.usage.cpu_time.max(last_usage.cpu_time);
        if stopped_for == Some(Outcome::MemoryLimit) {
            ended.usage.memory_kib = ended.usage.memory_kib.max(last_usage.memory_kib);
        }
        let passed_limit = self.meter.check_what_is_left(orphans).or(stopped_for);
        let outcome = self.outcome(ended, passed_limit);
        let mut stdout = self.captured.stdout;
        stdout.truncate(self.request.limits.output_bytes);
        Run {
            outcome,
            stdout,
            stderr: self.captured.stderr,
            cause_of_crash: None,
            has_died_of_exception: false,
            has_left_processes: orphans > 0,
            bad_indexes: Vec::new(),
            refusal: None,
            wanted_file: None,
            cpu_time: ended.usage.cpu_time,
            wall_time,
            time_queued: self.meter.time_queued(),
            memory_kib: ended.usage.memory_kib,
        }
    }

    /// A program may pass a limit and end between two checks, so the limits are checked again.
    fn outcome(&self, ended: Ended, passed_limit: Option<Outcome>) -> Outcome {
        let limits = self.request.limits;
        if ended.usage.memory_kib > limits.memory_kib() {
            return Outcome::MemoryLimit;
        }
        if self.has_printed_too_much() {
            return Outcome::OutputLimit;
        }
        if let Some(limit) = passed_limit {
            return limit;
        }
        if ended.usage.cpu_time > limits.cpu_time {
            return Outcome::TimeLimit;
        }
        match ended.termination {
            Termination::ExitCode(code) => Outcome::Exited(code),
            Termination::Signal(number) => Outcome::Signalled(Signal(number)),
        }
    }
}

/// A killed process takes a moment to end, and cannot be reaped until it has.
const PAUSE_AFTER_KILLING: Duration = Duration::from_micros(200);

/// A program and its descendants, which are all gone.
struct Reaped {
    /// How the program ended, and what they all used.
    ended: Ended,
    /// The descendants that were still there, or that nobody had waited for.
    orphans: usize,
}

/// Kills the whole tree, waits until it is gone, and adds up what it used.
fn kill_and_reap(tree: &mut ProcessTree) -> io::Result<Reaped> {
    tree.kill();
    let mut ended = tree.reap()?;
    let mut orphans = 0;
    // Orphans come to the supervisor, even those that left the program's group. One may start
    // another while it is being killed, so this goes on until none is left.
    loop {
        match tree.reap_orphan() {
            Orphan::Reaped(usage) => {
                orphans += 1;
                ended.usage.cpu_time += usage.cpu_time;
                ended.usage.memory_kib = ended.usage.memory_kib.max(usage.memory_kib);
            }
            Orphan::StillRunning => {
                let found_any = tree.kill_orphans();
                if !found_any {
                    return Ok(Reaped { ended, orphans });
                }
                std::thread::sleep(PAUSE_AFTER_KILLING);
            }
            Orphan::NoneLeft => return Ok(Reaped { ended, orphans }),
        }
    }
}
