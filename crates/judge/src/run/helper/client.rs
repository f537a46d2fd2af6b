//! The runner's side of the helper: starting it, giving it jobs, and stopping it.

use std::io::{self, BufReader};
use std::panic::AssertUnwindSafe;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

use crate::cancel::Cancel;
use crate::error::Error;
use crate::os;
use crate::run::helper::message::{self, Reply, Request};
use crate::run::job::Job;
use crate::run::outcome::Run;

const CHECK_CANCEL_EVERY: Duration = Duration::from_millis(20);

#[derive(Debug)]
pub(crate) struct Helper {
    /// `Runner` is unwind safe and a `Command` is not, but this one is never changed, so no panic
    /// can leave it half changed.
    command: AssertUnwindSafe<Command>,
    /// Cancelling a run ends the process. A runner that is given a new `Cancel` starts another.
    process: Option<HelperProcess>,
}

impl Helper {
    pub(crate) fn start(mut command: Command) -> io::Result<Self> {
        // The helper has to outlive a Ctrl-C long enough to clean up.
        os::detach_from_ctrl_c(&mut command);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let process = HelperProcess::spawn(&mut command)?;
        Ok(Self { command: AssertUnwindSafe(command), process: Some(process) })
    }

    pub(crate) fn run(&mut self, job: Job, cancel: &Cancel) -> Result<Run, Error> {
        if self.process.as_ref().is_some_and(|process| !process.is_fit_for(&job)) {
            self.process = None;
        }
        let process = match &mut self.process {
            Some(process) => process,
            None => self.process.insert(HelperProcess::spawn(&mut self.command)?),
        };
        process.give(job)?;
        while !process.wait_for_reply(CHECK_CANCEL_EVERY) {
            if cancel.is_cancelled() {
                // Dropping the process waits until it has killed the program.
                self.process = None;
                return Err(Error::Interrupted);
            }
        }
        match process.receive()? {
            Reply::Ran(run) => Ok(run),
            Reply::Failed(reason) => Err(io::Error::other(reason).into()),
        }
    }
}

#[derive(Debug)]
struct HelperProcess {
    child: Child,
    replies: BufReader<ChildStdout>,
    last_job: Option<Job>,
}

impl HelperProcess {
    fn spawn(command: &mut Command) -> io::Result<Self> {
        let mut child = command.spawn()?;
        let Some(stdout) = child.stdout.take() else {
            return Err(io::Error::other("the helper has no output"));
        };
        Ok(Self { child, replies: BufReader::new(stdout), last_job: None })
    }

    /// A helper that has confined a program would pass some of that on to any other.
    fn is_fit_for(&self, job: &Job) -> bool {
        job.is_confined() || !self.last_job.as_ref().is_some_and(Job::is_confined)
    }

    fn give(&mut self, job: Job) -> io::Result<()> {
        if self.last_job.as_ref() == Some(&job) {
            return self.send(&Request::RunAgain);
        }
        self.last_job = Some(job.clone());
        self.send(&Request::Run(job))
    }

    fn send(&mut self, request: &Request) -> io::Result<()> {
        let requests = self.child.stdin.as_mut().ok_or_else(helper_has_gone)?;
        message::send(request, requests).map_err(|_| helper_has_gone())
    }

    fn wait_for_reply(&self, timeout: Duration) -> bool {
        os::wait_until_readable(self.replies.get_ref(), timeout)
    }

    fn receive(&mut self) -> io::Result<Reply> {
        message::receive(&mut self.replies).map_err(|_| helper_has_gone())
    }
}

impl Drop for HelperProcess {
    /// Closes its input, on which it kills what it is running and ends.
    fn drop(&mut self) {
        self.child.stdin = None;
        // It may be in the middle of a long reply, and cannot end until that has been read.
        let _ = io::copy(&mut self.replies, &mut io::sink());
        let _ = self.child.wait();
    }
}

fn helper_has_gone() -> io::Error {
    io::Error::other("the process that starts programs has gone")
}
