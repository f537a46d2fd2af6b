//! The supervisor, a small process that starts programs on Unix.
//!
//! `wait4` reports the *parent's* peak memory for a child that used less, so programs are started
//! from a process that stays small. It also adopts their orphans, and kills them all if its own
//! parent goes away, however that happens.
//!
//! The parent sends a request and gets a reply. Each message is a length, and then that many bytes of
//! `postcard`. Both ends are one binary, so the format may change freely.

use std::io::{self, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::outcome::Run;
use super::watch::PreparedTask;
use super::{Cancel, RunRequest};
use crate::error::Error;
use crate::os::{self, ParentProcess};

const CHECK_CANCEL_EVERY: Duration = Duration::from_millis(20);

/// Gives a command that calls [`serve`]. Usually that is this binary with a hidden argument. Windows
/// has no need of a supervisor, and never starts one.
pub type SupervisorCommand = fn() -> io::Result<Command>;

/// A supervisor that is running, as its parent sees it.
#[derive(Debug)]
pub(super) struct Supervisor {
    command: Command,
    child: Child,
    replies: BufReader<ChildStdout>,
    has_confined: bool,
}

impl Supervisor {
    pub(super) fn start(mut command: Command) -> io::Result<Self> {
        // It has to outlive a Ctrl-C long enough to clean up.
        os::detach_from_ctrl_c(&mut command);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let (child, replies) = spawn(&mut command)?;
        Ok(Self { command, child, replies, has_confined: false })
    }

    /// Once a run has been cancelled, the supervisor is gone for good.
    pub(super) fn run(&mut self, request: &RunRequest, cancel: &Cancel) -> Result<Run, Error> {
        // One that has confined a program would pass some of that on to any other.
        if self.has_confined && !request.is_confined() {
            self.stop();
            (self.child, self.replies) = spawn(&mut self.command)?;
        }
        self.has_confined = request.is_confined();
        let requests = self.child.stdin.as_mut().ok_or_else(has_gone)?;
        send(request, requests).map_err(|_| has_gone())?;
        while !os::wait_until_readable(self.replies.get_ref(), CHECK_CANCEL_EVERY) {
            if cancel.is_cancelled() {
                self.stop();
                return Err(Error::Interrupted);
            }
        }
        let reply: Reply = receive(&mut self.replies).map_err(|_| has_gone())?;
        Ok(reply.map_err(io::Error::other)?)
    }

    /// Closes its input, on which it kills what it is running and ends, and waits for that.
    fn stop(&mut self) {
        self.child.stdin = None;
        // It may be in the middle of a long reply, and cannot end until that has been read.
        let _ = io::copy(&mut self.replies, &mut io::sink());
        let _ = self.child.wait();
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        self.stop();
    }
}

fn spawn(command: &mut Command) -> io::Result<(Child, BufReader<ChildStdout>)> {
    let mut child = command.spawn()?;
    let replies = child.stdout.take().ok_or_else(has_gone)?;
    Ok((child, BufReader::new(replies)))
}

fn has_gone() -> io::Error {
    io::Error::other("the process that starts programs has gone")
}

/// A supervisor's whole work: it answers its parent on standard input and output until they close.
/// Call it first thing from the [`SupervisorCommand`].
///
/// # Errors
///
/// It fails if a reply cannot be written, and on Windows, which has no need of a supervisor.
pub fn serve() -> io::Result<()> {
    os::adopt_orphans();
    let mut requests = io::stdin().lock();
    // The buffer of standard output would send a reply in pieces, a line at a time.
    let mut replies = os::unbuffered_stdout()?;
    let mut last: Option<PreparedTask> = None;
    while let Ok(request) = receive(&mut requests) {
        // From one case to the next, only what the input file holds is new.
        let same = last.take().filter(|prepared| prepared.request == request);
        let mut prepared =
            same.unwrap_or_else(|| PreparedTask::new(request, ParentProcess::Dedicated));
        // The parent sends nothing during a run, so input that is readable then has been closed.
        let reply: Reply = match prepared.run(&os::is_stdin_readable) {
            Err(Error::Interrupted) => break,
            ran => ran.map_err(|error| error.to_string()),
        };
        send(&reply, &mut replies)?;
        last = Some(prepared);
    }
    Ok(())
}

const LENGTH_BYTES: usize = size_of::<u64>();

/// The run, or the reason why the request could not be run.
type Reply = Result<Run, String>;

/// Sends the message in one write, so that the other side wakes once.
fn send(message: &impl Serialize, to: &mut impl Write) -> io::Result<()> {
    let room_for_length = vec![0; LENGTH_BYTES];
    let mut bytes = postcard::to_extend(message, room_for_length).map_err(io::Error::other)?;
    let length = (bytes.len() - LENGTH_BYTES) as u64;
    bytes[..LENGTH_BYTES].copy_from_slice(&length.to_le_bytes());
    to.write_all(&bytes)
}

/// Fails if the stream ends before a whole message, or holds something else.
fn receive<Message: DeserializeOwned>(from: &mut impl Read) -> io::Result<Message> {
    let mut length = [0; LENGTH_BYTES];
    from.read_exact(&mut length)?;
    // The buffer grows only as bytes arrive, so a wrong length cannot use up the memory.
    let mut bytes = Vec::new();
    from.take(u64::from_le_bytes(length)).read_to_end(&mut bytes)?;
    postcard::from_bytes(&bytes).map_err(io::Error::other)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::os::Launch;
    use crate::run::RunKind;
    use crate::run::limits::Limits;
    use crate::run::outcome::{Outcome, Signal};

    fn sent(message: &impl Serialize) -> Vec<u8> {
        let mut bytes = Vec::new();
        send(message, &mut bytes).unwrap();
        bytes
    }

    fn run_with(outcome: Outcome) -> Run {
        Run {
            outcome,
            stdout: (0..=255).collect(),
            stderr: b"line\n\0".into(),
            cause_of_crash: None,
            bad_indexes: Vec::new(),
            time_queued: Some(Duration::new(6, 7)),
            cpu_time: Duration::new(1, 2),
            wall_time: Duration::new(3, 4),
            memory_kib: 5,
        }
    }

    #[test]
    fn a_task_arrives_whole_even_with_the_largest_limits() {
        let launch = Launch {
            program: "sh".into(),
            arguments: vec!["".into(), "사다리 조작\n".into()],
            folder: "a folder".into(),
            input: "input".into(),
            environment: Default::default(),
            stack_bytes: Some(u64::MAX),
            confinement: None,
        };
        let request = RunRequest {
            launch,
            kind: RunKind::Solution,
            limits: Limits::new(Duration::MAX, u64::MAX),
        };
        let received: RunRequest = receive(&mut &sent(&request)[..]).unwrap();
        assert_eq!(received, request);
    }

    #[test]
    fn replies_with_every_outcome_arrive_one_after_another() {
        let replies = [
            Reply::Ok(run_with(Outcome::Exited(-1))),
            Reply::Ok(run_with(Outcome::Signalled(Signal(11)))),
            Reply::Err("cannot start".into()),
            Reply::Ok(run_with(Outcome::TimeLimit)),
            Reply::Ok(run_with(Outcome::MemoryLimit)),
            Reply::Ok(run_with(Outcome::OutputLimit)),
        ];
        let bytes: Vec<u8> = replies.iter().flat_map(sent).collect();
        let mut stream = &bytes[..];
        for reply in replies {
            let received: Reply = receive(&mut stream).unwrap();
            assert_eq!(format!("{received:?}"), format!("{reply:?}"));
        }
        assert!(stream.is_empty());
    }

    #[test]
    fn a_message_cut_short_anywhere_is_an_error() {
        let bytes = sent(&Reply::Ok(run_with(Outcome::Exited(0))));
        for length in 0..bytes.len() {
            assert!(receive::<Reply>(&mut &bytes[..length]).is_err(), "cut at {length}");
        }
    }

    #[test]
    fn text_from_a_command_that_is_no_supervisor_is_an_error() {
        let mut text = &b"error: unrecognized subcommand\n"[..];
        assert!(receive::<Reply>(&mut text).is_err());
    }
}
