//! The runner's side of the supervisor: starting it, giving it tasks, and stopping it.

use std::io::{self, BufReader};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

use crate::cancel::Cancel;
use crate::error::Error;
use crate::os;
use crate::run::helper::message::{Reply, receive, send};
use crate::run::job::Task;
use crate::run::outcome::Run;

const CHECK_CANCEL_EVERY: Duration = Duration::from_millis(20);

/// Gives a command that calls [`serve`](crate::serve). Usually that is this binary with a hidden
/// argument. Windows has no need of a supervisor, and never starts one.
pub type SupervisorCommand = fn() -> io::Result<Command>;

/// A supervisor that is running, as its parent sees it.
#[derive(Debug)]
pub(crate) struct Supervisor {
    command: Command,
    child: Child,
    replies: BufReader<ChildStdout>,
    has_confined: bool,
}

impl Supervisor {
    pub(crate) fn start(mut command: Command) -> io::Result<Self> {
        // It has to outlive a Ctrl-C long enough to clean up.
        os::detach_from_ctrl_c(&mut command);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let (child, replies) = spawn(&mut command)?;
        Ok(Self { command, child, replies, has_confined: false })
    }

    /// Once a run has been cancelled, the supervisor is gone for good.
    pub(crate) fn run(&mut self, task: &Task, cancel: &Cancel) -> Result<Run, Error> {
        // One that has confined a program would pass some of that on to any other.
        if self.has_confined && !task.is_confined() {
            self.stop();
            (self.child, self.replies) = spawn(&mut self.command)?;
        }
        self.has_confined = task.is_confined();
        let requests = self.child.stdin.as_mut().ok_or_else(has_gone)?;
        send(task, requests).map_err(|_| has_gone())?;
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
