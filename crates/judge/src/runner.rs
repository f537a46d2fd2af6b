//! Running programs, one after another.

use std::io::{self, BufReader};
use std::os::fd::AsFd;
use std::os::unix::fs::FileExt;
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

use tempfile::{NamedTempFile, TempDir};

use crate::helper::Message;
use crate::supervise::{Job, Role, supervise};
use crate::{Error, Limits, Program, Run, sys};

const PREFIX: &str = "ladderpipe-";

/// Runs one program at a time. Keep one for each thread.
#[derive(Debug)]
pub struct Runner {
    input: NamedTempFile,
    /// Where built programs run, so that those on other threads do not share their scratch files.
    folder: TempDir,
    helper: Option<Helper>,
}

#[derive(Debug)]
struct Helper {
    process: Child,
    replies: BufReader<ChildStdout>,
}

impl Runner {
    /// Starts programs from this process. A program's peak memory then reads no lower than this
    /// process's own, and an orphan that has left its process group is not found.
    pub fn new() -> Result<Self, Error> {
        // Rewriting a file on disk costs a good part of what starting a small program does.
        let input = NamedTempFile::with_prefix_in(PREFIX, "/dev/shm")
            .or_else(|_| NamedTempFile::with_prefix(PREFIX))?;
        Ok(Self { input, folder: TempDir::with_prefix(PREFIX)?, helper: None })
    }

    /// Starts programs from a helper, which has neither fault. `command` must call
    /// [`serve`](crate::serve); usually it is this binary with a hidden argument.
    pub fn with_helper(mut command: Command) -> Result<Self, Error> {
        // In a group of its own, the helper outlives a Ctrl-C long enough to clean up.
        let mut process = command
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()?;
        let replies = BufReader::new(
            process.stdout.take().ok_or(io::Error::other("the helper has no output"))?,
        );
        let helper = Helper { process, replies };
        Ok(Self { helper: Some(helper), ..Self::new()? })
    }

    /// Runs `program` with `input` as its standard input.
    pub fn run(&mut self, program: &Program, input: &[u8], limits: Limits) -> Result<Run, Error> {
        if crate::is_interrupted() {
            return Err(Error::Interrupted);
        }
        // Emptying the file first would make some file systems write it to disk on each run.
        self.input.as_file().write_all_at(input, 0)?;
        self.input.as_file().set_len(input.len() as u64)?;
        let job = program.job(self.input.path(), self.folder.path(), limits);
        match &mut self.helper {
            Some(helper) => helper.run(&job),
            None => supervise(&job, Role::Direct),
        }
    }
}

impl Helper {
    fn run(&mut self, job: &Job) -> Result<Run, Error> {
        let lost = |_| io::Error::other("the process that starts programs has gone");
        Message::of_job(job)
            .send(self.process.stdin.as_mut().ok_or(Error::Interrupted)?)
            .map_err(lost)?;
        while sys::poll([Some(self.replies.get_ref().as_fd())], Duration::from_millis(20))
            == [false]
        {
            if crate::is_interrupted() {
                self.dismiss();
                return Err(Error::Interrupted);
            }
        }
        Ok(Message::receive(&mut self.replies).map_err(lost)?.into_run()?)
    }

    /// Closes its input, on which it kills what it is running and ends.
    fn dismiss(&mut self) {
        self.process.stdin = None;
        io::copy(&mut self.replies, &mut io::sink()).ok();
        self.process.wait().ok();
    }
}

impl Drop for Helper {
    fn drop(&mut self) {
        self.dismiss();
    }
}
