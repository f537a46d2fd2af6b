//! One run: start the program, drain its pipes, watch it, and leave nothing behind.
//!
//! Memory is watched, not capped: `RLIMIT_AS` stops a JVM from starting, and turns a program that
//! is over its limit into one that crashes.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::sys::{self, Pid};
use crate::{Error, Limits, Outcome, Run, Signal, tree};

const LOOK_EVERY: Duration = Duration::from_millis(10);
const STDERR_BYTES: usize = 4096;
/// What runtimes say when they give up before the limit is reached.
const OUT_OF_MEMORY: &[&str] = &[
    "java.lang.OutOfMemoryError",
    "MemoryError",
    "std::bad_alloc",
    "heap out of memory",
    "memory allocation of",
];

pub(crate) struct Job {
    pub(crate) words: Vec<OsString>,
    pub(crate) folder: PathBuf,
    /// A file, as at the judge: a program may seek in it, map it, or never read it.
    pub(crate) input: PathBuf,
    pub(crate) limits: Limits,
}

/// Who supervises, and what.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    /// The helper: every child of this process is the program's, and closing its input stops it.
    Helper,
    /// Any other process, which may have children of its own.
    Direct,
    /// The same for a compiler, whose first complaints matter more than its last.
    Compiler,
}

pub(crate) fn supervise(job: &Job, role: Role) -> Result<Run, Error> {
    let (program, arguments) = job.words.split_first().ok_or(Error::BadCommand)?;
    let mut command = Command::new(program);
    command.args(arguments).current_dir(&job.folder).process_group(0);
    command.stdin(File::open(&job.input)?).stdout(Stdio::piped()).stderr(Stdio::piped());
    let stack_bytes = job.limits.memory_kib().saturating_mul(1024);
    match role {
        Role::Helper => sys::set_limits(stack_bytes),
        Role::Direct => sys::set_limits_in_child(&mut command, stack_bytes),
        Role::Compiler => drop(command.env("TMPDIR", &job.folder)),
    }
    let start = Instant::now();
    let not_started = |error: io::Error| {
        io::Error::new(error.kind(), format!("cannot start {}: {error}", program.display()))
    };
    let mut child = command.spawn().map_err(not_started)?;
    let pipes = [child.stdout.take().map(OwnedFd::from), child.stderr.take().map(OwnedFd::from)];
    let mut watch = Watch {
        pid: child.id() as Pid,
        role,
        limits: job.limits,
        pipes: pipes.map(|pipe| pipe.map(File::from)),
        said: Default::default(),
        seen: (Duration::ZERO, 0),
    };

    let stopped_for = watch.until_end(start);
    let wall_time = start.elapsed();
    let ended = watch.kill_all()?;
    // A descendant may still hold a pipe, so take what is there and do not wait for its end.
    while watch.said[0].len() <= job.limits.output_bytes
        && watch.drain(None, Duration::ZERO)
        && start.elapsed() < wall_time + LOOK_EVERY * 10
    {}

    let (stopped_for, [mut stdout, stderr]) = (stopped_for?, watch.said);
    let cpu_time = ended.cpu_time.max(watch.seen.0);
    let memory_kib = if stopped_for == Some(Outcome::MemoryLimit) {
        ended.memory_kib.max(watch.seen.1)
    } else {
        ended.memory_kib
    };
    let gave_up = || {
        !ended.status.success()
            && OUT_OF_MEMORY.iter().any(|words| String::from_utf8_lossy(&stderr).contains(words))
    };
    let outcome = match (stopped_for, ended.status.signal()) {
        _ if memory_kib > job.limits.memory_kib() => Outcome::MemoryLimit,
        _ if stdout.len() > job.limits.output_bytes => Outcome::OutputLimit,
        (Some(limit), _) => limit,
        _ if gave_up() => Outcome::MemoryLimit,
        _ if cpu_time > job.limits.cpu_time => Outcome::TimeLimit,
        (_, Some(signal)) => Outcome::Signalled(Signal(signal)),
        _ => Outcome::Exited(ended.status.code().unwrap_or(-1)),
    };
    stdout.truncate(job.limits.output_bytes);
    Ok(Run { outcome, stdout, stderr, cpu_time, wall_time, memory_kib })
}

struct Watch {
    pid: Pid,
    role: Role,
    limits: Limits,
    /// Standard output and standard error, until they close.
    pipes: [Option<File>; 2],
    said: [Vec<u8>; 2],
    /// The CPU time and the memory at the last look.
    seen: (Duration, u64),
}

impl Watch {
    /// Returns when the program has ended, or with the limit that it has passed.
    fn until_end(&mut self, start: Instant) -> Result<Option<Outcome>, Error> {
        let (notice, mut next_look) = (sys::exit_notice(self.pid), LOOK_EVERY);
        let patience = if notice.is_some() { LOOK_EVERY } else { Duration::from_millis(1) };
        // Most runs are over at once and their output fits the pipe, so one wake-up will do.
        sys::poll([notice.as_ref().map(OwnedFd::as_fd)], patience / 2);
        loop {
            self.drain(notice.as_ref(), patience);
            if sys::has_ended(self.pid) {
                return Ok(None);
            } else if self.said[0].len() > self.limits.output_bytes {
                return Ok(Some(Outcome::OutputLimit));
            } else if start.elapsed() < next_look {
                continue;
            }
            let is_dismissed = self.role == Role::Helper
                && sys::poll([Some(io::stdin().as_fd())], Duration::ZERO) == [true];
            if is_dismissed || crate::is_interrupted() {
                return Err(Error::Interrupted);
            }
            self.seen = tree::usage(&self.processes());
            if self.seen.1 > self.limits.memory_kib() {
                return Ok(Some(Outcome::MemoryLimit));
            } else if self.seen.0 >= self.limits.cpu_time_to_kill()
                || start.elapsed() > self.limits.wall_time()
            {
                return Ok(Some(Outcome::TimeLimit));
            }
            next_look = start.elapsed() + LOOK_EVERY;
        }
    }

    /// Waits for output or for `notice`, reads what there is, and says whether there was any.
    fn drain(&mut self, notice: Option<&OwnedFd>, patience: Duration) -> bool {
        let [out, err] = self.pipes.each_ref().map(|pipe| pipe.as_ref().map(File::as_fd));
        let [out, err, _] = sys::poll([out, err, notice.map(OwnedFd::as_fd)], patience);
        for (stream, _) in [out, err].into_iter().enumerate().filter(|(_, ready)| *ready) {
            let mut buffer = [0; 16 << 10];
            match self.pipes[stream].as_mut().map(|pipe| pipe.read(&mut buffer)) {
                Some(Ok(read @ 1..)) => self.said[stream].extend_from_slice(&buffer[..read]),
                _ => self.pipes[stream] = None,
            }
        }
        let stderr = &mut self.said[1];
        match self.role {
            Role::Compiler => stderr.truncate(STDERR_BYTES),
            _ => drop(stderr.drain(..stderr.len().saturating_sub(STDERR_BYTES))),
        }
        out || err
    }

    fn processes(&self) -> Vec<Pid> {
        let mut found = tree::descendants(if self.role == Role::Helper {
            std::process::id() as Pid
        } else {
            self.pid
        });
        if !found.contains(&self.pid) {
            found.push(self.pid);
        }
        found
    }

    /// Kills the program and all that it started, and adds up what they used.
    fn kill_all(&self) -> io::Result<sys::Ended> {
        if self.role != Role::Helper {
            self.processes().into_iter().for_each(sys::kill);
        }
        sys::kill(-self.pid);
        sys::kill(self.pid);
        let mut ended = sys::reap(self.pid, true)?.ok_or(io::ErrorKind::NotFound)?;
        // Orphans have come to the helper, even those that left the group. With none it gets an error.
        while self.role == Role::Helper
            && let Ok(orphan) = sys::reap(-1, false)
        {
            if let Some(orphan) = orphan {
                (ended.cpu_time, ended.memory_kib) =
                    (ended.cpu_time + orphan.cpu_time, ended.memory_kib.max(orphan.memory_kib));
                continue;
            }
            let living = tree::descendants(std::process::id() as Pid);
            if living.is_empty() {
                break;
            }
            living.into_iter().for_each(sys::kill);
            std::thread::sleep(Duration::from_micros(200));
        }
        Ok(ended)
    }
}
