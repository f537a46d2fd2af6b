//! The messages to and from the helper: a length, and then that many bytes of `postcard`.
//!
//! Both ends are one binary, so the format may change freely. To keep it out of the public API,
//! the public types are described to `serde` by private copies of their fields, which the compiler
//! holds to the originals.

use std::io::{self, Read, Write};
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::os::Launch;
use crate::run::job::{Job, Role};
use crate::run::limits::Limits;
use crate::run::outcome::{BadIndex, Outcome, Run, Signal};

const LENGTH_BYTES: usize = size_of::<u64>();

#[derive(Debug, Serialize, Deserialize)]
#[allow(clippy::large_enum_variant, reason = "only one exists at a time")]
pub(super) enum Request {
    Run(#[serde(with = "JobFields")] Job),
    /// The last job again. Only what its input file holds is new.
    RunAgain,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) enum Reply {
    Ran(#[serde(with = "RunFields")] Run),
    /// The job could not be run, for this reason.
    Failed(String),
}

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

#[derive(Serialize, Deserialize)]
#[serde(remote = "Job")]
struct JobFields {
    launch: Launch,
    role: Role,
    #[serde(with = "LimitsFields")]
    limits: Limits,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Limits")]
struct LimitsFields {
    cpu_time: Duration,
    memory_mib: u64,
    output_bytes: usize,
    overrun_percent: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Run")]
struct RunFields {
    #[serde(with = "OutcomeVariants")]
    outcome: Outcome,
    #[serde(with = "bytes_at_once")]
    stdout: Vec<u8>,
    #[serde(with = "bytes_at_once")]
    stderr: Vec<u8>,
    cause_of_crash: Option<String>,
    /// The runner finds these afterwards, since only it knows the source.
    #[serde(skip)]
    bad_indexes: Vec<BadIndex>,
    cpu_time: Duration,
    wall_time: Duration,
    time_queued: Option<Duration>,
    memory_kib: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Outcome")]
enum OutcomeVariants {
    Exited(i32),
    Signalled(#[serde(with = "SignalFields")] Signal),
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    FileLimit,
    ProcessLimit,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Signal")]
struct SignalFields(i32);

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

#[cfg(test)]
mod tests {
    use super::*;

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
    fn a_job_arrives_whole_even_with_the_largest_limits() {
        let launch = Launch {
            program: "sh".into(),
            arguments: vec!["".into(), "사다리 조작\n".into()],
            folder: "a folder".into(),
            input: "input".into(),
            environment: Default::default(),
            stack_bytes: Some(u64::MAX),
            confinement: None,
        };
        let job =
            Job { launch, role: Role::Solution, limits: Limits::new(Duration::MAX, u64::MAX) };
        let bytes = sent(&Request::Run(job.clone()));
        let Ok(Request::Run(received)) = receive(&mut &bytes[..]) else { panic!("no job") };
        assert_eq!(received, job);
    }

    #[test]
    fn replies_with_every_outcome_arrive_one_after_another() {
        let replies = [
            Reply::Ran(run_with(Outcome::Exited(-1))),
            Reply::Ran(run_with(Outcome::Signalled(Signal(11)))),
            Reply::Failed("cannot start".into()),
            Reply::Ran(run_with(Outcome::TimeLimit)),
            Reply::Ran(run_with(Outcome::MemoryLimit)),
            Reply::Ran(run_with(Outcome::OutputLimit)),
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
        let bytes = sent(&Reply::Ran(run_with(Outcome::Exited(0))));
        for length in 0..bytes.len() {
            assert!(receive::<Reply>(&mut &bytes[..length]).is_err(), "cut at {length}");
        }
    }

    #[test]
    fn text_from_a_command_that_is_no_helper_is_an_error() {
        let mut text = &b"error: unrecognized subcommand\n"[..];
        assert!(receive::<Reply>(&mut text).is_err());
    }
}
