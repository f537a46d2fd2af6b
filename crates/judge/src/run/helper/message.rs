//! The messages to and from the supervisor: a length, and then that many bytes of `postcard`.
//!
//! Both ends are one binary, so the format may change freely.

use std::io::{self, Read, Write};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::run::outcome::Run;

const LENGTH_BYTES: usize = size_of::<u64>();

/// The run, or the reason why the task could not be run.
pub(super) type Reply = Result<Run, String>;

/// Sends the message in one write, so that the other side wakes once.
pub(super) fn send(message: &impl Serialize, to: &mut impl Write) -> io::Result<()> {
    let room_for_length = vec![0; LENGTH_BYTES];
    let mut bytes = postcard::to_extend(message, room_for_length).map_err(io::Error::other)?;
    let length = (bytes.len() - LENGTH_BYTES) as u64;
    bytes[..LENGTH_BYTES].copy_from_slice(&length.to_le_bytes());
    to.write_all(&bytes)
}

/// Fails if the stream ends before a whole message, or holds something else.
pub(super) fn receive<Message: DeserializeOwned>(from: &mut impl Read) -> io::Result<Message> {
    let mut length = [0; LENGTH_BYTES];
    from.read_exact(&mut length)?;
    // The buffer grows only as bytes arrive, so a wrong length cannot use up the memory.
    let mut bytes = Vec::new();
    from.take(u64::from_le_bytes(length)).read_to_end(&mut bytes)?;
    postcard::from_bytes(&bytes).map_err(io::Error::other)
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::os::Launch;
    use crate::run::job::{Task, TaskKind};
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
        let task =
            Task { launch, kind: TaskKind::Solution, limits: Limits::new(Duration::MAX, u64::MAX) };
        let received: Task = receive(&mut &sent(&task)[..]).unwrap();
        assert_eq!(received, task);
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
