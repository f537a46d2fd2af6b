//! The supervisor, a small process that starts programs on Unix.
//!
//! `wait4` reports the *parent's* peak memory for a child that used less, so programs are started
//! from a process that stays small. It also adopts their orphans, and kills them all if its own
//! parent goes away, however that happens.
//!
//! The parent sends a request and gets a reply. Each message is a length, and then that many bytes of
//! `postcard`. What the program has printed follows the reply as it is. Both ends are one binary, so
//! the format may change freely.

use std::io::{self, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

use ladderpipe_messages::Message;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::outcome::Run;
use super::watch::PreparedTask;
use super::{Cancel, RunRequest};
use crate::error::Error;
use crate::os::{self, ParentProcess};

const CHECK_CANCEL_EVERY: Duration = Duration::from_millis(20);
/// A supervisor that has held more output than this is no longer small, and is replaced.
const MOST_OUTPUT_HELD: usize = 1 << 20;

/// Gives a command that calls [`serve`]. Usually that is this binary with a hidden argument. Windows
/// has no need of a supervisor, and never starts one.
pub type SupervisorCommand = fn() -> io::Result<Command>;

/// A supervisor that is running, as its parent sees it.
#[derive(Debug)]
pub(super) struct Supervisor {
    command: Command,
    child: Child,
    replies: BufReader<ChildStdout>,
    last_request: Option<RunRequest>,
    has_grown: bool,
}

impl Supervisor {
    pub(super) fn start(mut command: Command) -> io::Result<Self> {
        // It has to outlive a Ctrl-C long enough to clean up.
        os::detach_from_ctrl_c(&mut command);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let (child, replies) = spawn(&mut command)?;
        Ok(Self { command, child, replies, last_request: None, has_grown: false })
    }

    /// Once a run has been cancelled, the supervisor is gone for good.
    pub(super) fn run(&mut self, request: RunRequest, cancel: &Cancel) -> Result<Run, Error> {
        // One that has confined a program would pass some of that on to any other.
        let has_confined = self.last_request.as_ref().is_some_and(RunRequest::is_confined);
        if self.has_grown || (has_confined && !request.is_confined()) {
            self.stop();
            (self.child, self.replies) = spawn(&mut self.command)?;
            (self.last_request, self.has_grown) = (None, false);
        }
        let requests = self.child.stdin.as_mut().ok_or_else(has_gone)?;
        // From one case to the next, only what the input file holds is new.
        let if_new = Some(&request).filter(|it| self.last_request.as_ref() != Some(it));
        send(&if_new, requests).map_err(|_| has_gone())?;
        self.last_request = Some(request);
        while !os::wait_until_readable(self.replies.get_ref(), CHECK_CANCEL_EVERY) {
            if cancel.is_cancelled() {
                self.stop();
                return Err(Error::Interrupted);
            }
        }
        let reply = receive_reply(&mut self.replies).map_err(|_| has_gone())?;
        let run = reply.map_err(io::Error::other)?;
        self.has_grown = run.stdout.len() > MOST_OUTPUT_HELD;
        Ok(run)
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
    io::Error::other(Message::new("supervisor-gone"))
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
    while let Ok(if_new) = receive::<Option<RunRequest>>(&mut requests) {
        let new = if_new.map(|request| PreparedTask::new(request, ParentProcess::Dedicated));
        let Some(mut prepared) = new.or(last) else { break };
        // The parent sends nothing during a run, so input that is readable then has been closed.
        let reply: Reply = match prepared.run(&os::is_stdin_readable) {
            Err(Error::Interrupted) => break,
            ran => ran.map_err(|error| error.to_string()),
        };
        send_reply(&reply, &mut replies)?;
        last = Some(prepared);
    }
    Ok(())
}

const LENGTH_BYTES: usize = size_of::<u64>();

/// The run, or the reason why the request could not be run.
type Reply = Result<Run, String>;

fn send_reply(reply: &Reply, to: &mut impl Write) -> io::Result<()> {
    let stdout = reply.as_ref().map_or(&[][..], |run| &run.stdout);
    send(&(reply, stdout.len()), to)?;
    to.write_all(stdout)
}

fn receive_reply(from: &mut impl Read) -> io::Result<Reply> {
    let (mut reply, stdout_bytes): (Reply, usize) = receive(from)?;
    if let Ok(run) = &mut reply {
        run.stdout = vec![0; stdout_bytes];
        from.read_exact(&mut run.stdout)?;
    }
    Ok(reply)
}

/// Sends the message in one write, so that the other side wakes once.
fn send(message: &impl Serialize, to: &mut impl Write) -> io::Result<()> {
    let room_for_length = vec![0; LENGTH_BYTES];
    let mut bytes = postcard::to_extend(message, room_for_length).map_err(io::Error::other)?;
    let length = (bytes.len() - LENGTH_BYTES) as u64;
    bytes[..LENGTH_BYTES].copy_from_slice(&length.to_le_bytes());
    to.write_all(&bytes)
}

/// Fails if the stream ends before a whole message, or holds something else.
fn receive<T: DeserializeOwned>(from: &mut impl Read) -> io::Result<T> {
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

    fn sent_reply(reply: &Reply) -> Vec<u8> {
        let mut bytes = Vec::new();
        send_reply(reply, &mut bytes).unwrap();
        bytes
    }

    fn run_with(outcome: Outcome) -> Run {
        Run {
            outcome,
            stdout: (0..=255).collect(),
            stderr: b"line\n\0".into(),
            cause_of_crash: None,
            has_died_of_exception: false,
            has_left_processes: true,
            bad_indexes: Vec::new(),
            refusal: None,
            wanted_file: None,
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
        let bytes: Vec<u8> = replies.iter().flat_map(sent_reply).collect();
        let mut stream = &bytes[..];
        for reply in replies {
            let received = receive_reply(&mut stream).unwrap();
            assert_eq!(format!("{received:?}"), format!("{reply:?}"));
        }
        assert!(stream.is_empty());
    }

    #[test]
    fn a_message_cut_short_anywhere_is_an_error() {
        let bytes = sent_reply(&Reply::Ok(run_with(Outcome::Exited(0))));
        for length in 0..bytes.len() {
            assert!(receive_reply(&mut &bytes[..length]).is_err(), "cut at {length}");
        }
    }

    #[test]
    fn text_from_a_command_that_is_no_supervisor_is_an_error() {
        let mut text = &b"error: unrecognized subcommand\n"[..];
        assert!(receive_reply(&mut text).is_err());
    }
}
