//! What came of a run.

use std::time::Duration;

use ladderpipe_messages::Message;
use serde::{Deserialize, Serialize};

use super::limits::Limits;
use crate::os;
use crate::text::decode;

const ONE_LINE_CHARACTERS: usize = 400;

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    /// By itself and within the limits, with this exit code.
    Exited(i32),
    /// By a signal that was not ours, or on Windows by a crash.
    Signalled(Signal),
    /// It passed the CPU time or the wall time.
    TimeLimit,
    /// It passed the memory limit, or its runtime gave up for lack of memory.
    MemoryLimit,
    /// It wrote too much to standard output.
    OutputLimit,
    /// In the sandbox, it wrote too much to files, or made too many.
    FileLimit,
    /// In the sandbox, it had too many processes or threads.
    ProcessLimit,
}

/// A signal's number, or on Windows the status code of a crash.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Signal(pub i32);

impl Signal {
    /// Its name and its usual cause.
    pub fn message(self) -> Message {
        os::describe_signal(self.0)
            .unwrap_or_else(|| Message::new("signal-by-number").with("number", self.0))
    }
}

/// One run of a program.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Run {
    /// How it ended.
    pub outcome: Outcome,
    /// What it printed, up to the limit.
    // The supervisor sends this after its reply, so that it is not copied into one.
    #[serde(skip)]
    pub stdout: Vec<u8>,
    /// The last few kilobytes of its standard error.
    #[serde(with = "bytes_at_once")]
    pub stderr: Vec<u8>,
    /// The line of its standard error that says why it crashed, or why one of its threads did.
    pub cause_of_crash: Option<String>,
    /// Whether its runtime reports that it died of an exception or a panic, so that its exit code is
    /// not one that it chose.
    #[serde(skip)]
    pub has_died_of_exception: bool,
    /// Whether a process that it had started outlived its parent. Only a supervisor sees that.
    pub has_left_processes: bool,
    /// The lines of its source that it was seen to index past an array on. In C and C++ that takes
    /// [sanitizers](crate::Builder::with_sanitizers). In Java, Kotlin, Python, Rust and Go it is
    /// the deepest line of the exception that it has died of.
    // The runner finds these after the supervisor has replied, since only it knows the code.
    #[serde(skip)]
    pub bad_indexes: Vec<BadIndex>,
    /// What shows that the sandbox has refused it something, whether or not it went on to fail.
    #[serde(skip)]
    pub refusal: Option<Refusal>,
    /// The start of the [file that was asked for](crate::Invocation::wanted_file), up to the limit
    /// on output, if it has written one.
    #[serde(skip)]
    pub wanted_file: Option<Vec<u8>>,
    /// User and system time.
    pub cpu_time: Duration,
    /// From start to end.
    pub wall_time: Duration,
    /// About how much of that it spent queuing for a processor, where the system tells.
    pub time_queued: Option<Duration>,
    /// The peak of its resident memory.
    pub memory_kib: u64,
}

/// A confined program's own report that it was refused something.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    /// The line of its standard error.
    pub said: String,
    /// Whether it wanted shared memory, as Python's `multiprocessing` does. A right program may
    /// need that, unlike the user's files or the network.
    pub is_of_shared_memory: bool,
}

/// A line of the source that has indexed past an array.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BadIndex {
    /// Its number, from 1.
    pub line: usize,
    /// Its text, without the spaces around it.
    pub source: String,
    /// What went wrong, such as `index 11 out of bounds for type 'int [11]'`.
    pub what: Message,
}

impl Run {
    /// Whether it was out of time so narrowly, or so starved of the processor, that it might pass
    /// on a quiet machine.
    fn is_narrow_miss(&self, limits: Limits) -> bool {
        let was_mostly_asleep = self.cpu_time < limits.cpu_time / 4;
        let was_far_over = self.cpu_time >= limits.cpu_time_to_kill();
        self.outcome == Outcome::TimeLimit && !was_mostly_asleep && !was_far_over
    }

    /// Whether the machine may be to blame for its outcome, so that it deserves a run alone: it is
    /// a narrow miss, or it may have been kept waiting, or the system has killed it.
    pub fn is_in_doubt(&self, limits: Limits) -> bool {
        let may_have_queued = self.time_queued.is_none_or(|queued| queued > self.wall_time / 4);
        let was_killed = matches!(
            self.outcome,
            Outcome::Signalled(Signal(number)) if os::is_kill_from_outside(number)
        );
        self.is_narrow_miss(limits)
            || (self.is_out_of_wall_time(limits) && may_have_queued)
            || was_killed
    }

    /// Whether it was given up on although it had neither worked nor slept for too long. The
    /// machine was then too busy to run it, and the outcome says nothing of the program.
    pub fn was_starved(&self, limits: Limits) -> bool {
        let own_time = self.wall_time.saturating_sub(self.time_queued.unwrap_or_default());
        self.is_out_of_wall_time(limits) && own_time <= limits.wall_time()
    }

    /// Whether it was stopped for sleeping too long, as far as the system tells.
    pub(crate) fn has_hung(&self, limits: Limits) -> bool {
        let is_known_to_have_slept = self.time_queued.is_some() && !self.was_starved(limits);
        self.is_out_of_wall_time(limits) && is_known_to_have_slept
    }

    pub(crate) fn is_out_of_wall_time(&self, limits: Limits) -> bool {
        self.outcome == Outcome::TimeLimit && self.cpu_time < limits.cpu_time
    }

    /// Whether it ended by itself, and not well.
    pub(crate) fn has_crashed(&self) -> bool {
        let has_ended_by_itself =
            matches!(self.outcome, Outcome::Exited(_) | Outcome::Signalled(_));
        has_ended_by_itself && self.outcome != Outcome::Exited(0)
    }

    /// Its standard output, and then its standard error.
    pub(crate) fn all_it_said(&self) -> String {
        [&self.stdout, &self.stderr].map(|bytes| decode(bytes)).concat()
    }

    /// In one line, the start of what a tool has said, or else how it has ended.
    pub(crate) fn in_one_line(&self) -> Message {
        let said = self.all_it_said();
        let lines: Vec<&str> = said.lines().map(str::trim).filter(|it| !it.is_empty()).collect();
        match (self.outcome, lines.is_empty()) {
            (Outcome::Exited(code), true) => Message::new("ended-exit").with("code", code),
            (Outcome::Signalled(signal), true) => {
                Message::new("ended-signal").saying("signal", signal.message())
            }
            (_, true) => Message::new("tool-hangs"),
            (_, false) => {
                Message::verbatim(format_args!("{:.ONE_LINE_CHARACTERS$}", lines.join("; ")))
            }
        }
    }
}

/// `serde` would copy a program's output a byte at a time.
mod bytes_at_once {
    use serde::{Deserialize, Deserializer, Serializer};

    pub(super) fn serialize<S: Serializer>(bytes: &[u8], to: S) -> Result<S::Ok, S::Error> {
        to.serialize_bytes(bytes)
    }

    pub(super) fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<Vec<u8>, D::Error> {
        <&[u8]>::deserialize(from).map(Vec::from)
    }
}
