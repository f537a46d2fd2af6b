//! The small process that starts programs, and the messages to and from it.
//!
//! `wait4` reports the *parent's* peak memory for a child that used less, so programs are started
//! from a process that stays small. It also adopts their orphans, and kills them all if its own
//! parent goes away, however that happens.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::time::Duration;

use crate::supervise::{Job, Role, supervise};
use crate::{Error, Limits, Outcome, Run, Signal, sys};

/// The helper's whole work: it answers a [`Runner`](crate::Runner) on standard input and output
/// until they close. Call it first thing from the command given to
/// [`Runner::with_helper`](crate::Runner::with_helper).
pub fn serve() -> io::Result<()> {
    sys::adopt_orphans();
    // Standard output would send a reply in pieces, a line at a time.
    let (mut requests, mut replies) =
        (io::stdin().lock(), File::from(io::stdout().as_fd().try_clone_to_owned()?));
    while let Ok(request) = Message::receive(&mut requests) {
        let reply = match supervise(&request.into_job(), Role::Helper) {
            Ok(run) => Message::of_run(run),
            Err(Error::Interrupted) => break,
            Err(error) => {
                Message { numbers: [FAILED, 0, 0, 0, 0], texts: vec![error.to_string().into()] }
            }
        };
        reply.send(&mut replies)?;
    }
    Ok(())
}

/// Five numbers, the number of texts, and each text after its length. Both ends are one binary.
pub(crate) struct Message {
    numbers: [u64; 5],
    texts: Vec<Vec<u8>>,
}

const FAILED: u64 = 5;

fn nanoseconds(time: Duration) -> u64 {
    time.as_nanos().try_into().unwrap_or(u64::MAX)
}

impl Message {
    pub(crate) fn send(&self, to: &mut impl Write) -> io::Result<()> {
        let mut bytes: Vec<u8> = self
            .numbers
            .into_iter()
            .chain([self.texts.len() as u64])
            .flat_map(u64::to_ne_bytes)
            .collect();
        for text in &self.texts {
            bytes.extend((text.len() as u64).to_ne_bytes());
            bytes.extend(text);
        }
        to.write_all(&bytes)
    }

    pub(crate) fn receive(from: &mut impl Read) -> io::Result<Self> {
        fn number(from: &mut impl Read) -> io::Result<u64> {
            let mut bytes = [0; 8];
            from.read_exact(&mut bytes).map(|()| u64::from_ne_bytes(bytes))
        }
        let mut message = Self { numbers: [0; 5], texts: Vec::new() };
        for slot in &mut message.numbers {
            *slot = number(from)?;
        }
        for _ in 0..number(from)? {
            let (length, mut text) = (number(from)?, Vec::new());
            from.take(length).read_to_end(&mut text)?;
            message.texts.push(text);
        }
        Ok(message)
    }

    pub(crate) fn of_job(job: &Job) -> Self {
        let Limits { cpu_time, memory_mib, output_bytes } = job.limits;
        let texts = [job.folder.as_os_str(), job.input.as_os_str()]
            .into_iter()
            .chain(job.words.iter().map(OsString::as_os_str));
        Self {
            numbers: [nanoseconds(cpu_time), memory_mib, output_bytes as u64, 0, 0],
            texts: texts.map(|text| text.as_bytes().into()).collect(),
        }
    }

    fn into_job(self) -> Job {
        let [cpu_time, memory_mib, output_bytes, ..] = self.numbers;
        let limits = Limits {
            cpu_time: Duration::from_nanos(cpu_time),
            memory_mib,
            output_bytes: output_bytes as usize,
        };
        let mut texts = self.texts.into_iter().map(OsString::from_vec);
        let [folder, input] = [(); 2].map(|()| texts.next().unwrap_or_default().into());
        Job { folder, input, words: texts.collect(), limits }
    }

    fn of_run(run: Run) -> Self {
        let (kind, code) = match run.outcome {
            Outcome::Exited(code) => (0, code),
            Outcome::Signalled(Signal(number)) => (1, number),
            Outcome::TimeLimit => (2, 0),
            Outcome::MemoryLimit => (3, 0),
            Outcome::OutputLimit => (4, 0),
        };
        let numbers = [
            kind,
            code as u64,
            nanoseconds(run.cpu_time),
            nanoseconds(run.wall_time),
            run.memory_kib,
        ];
        Self { numbers, texts: vec![run.stdout, run.stderr] }
    }

    pub(crate) fn into_run(self) -> io::Result<Run> {
        let [kind, code, cpu_time, wall_time, memory_kib] = self.numbers;
        let mut texts = self.texts.into_iter();
        let [stdout, stderr] = [(); 2].map(|()| texts.next().unwrap_or_default());
        let outcome = match kind {
            0 => Outcome::Exited(code as i32),
            1 => Outcome::Signalled(Signal(code as i32)),
            2 => Outcome::TimeLimit,
            3 => Outcome::MemoryLimit,
            4 => Outcome::OutputLimit,
            _ => return Err(io::Error::other(String::from_utf8_lossy(&stdout))),
        };
        let [cpu_time, wall_time] = [cpu_time, wall_time].map(Duration::from_nanos);
        Ok(Run { outcome, stdout, stderr, cpu_time, wall_time, memory_kib })
    }
}
