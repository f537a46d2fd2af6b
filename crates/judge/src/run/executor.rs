//! Having a task carried out, by the supervisor if there is one.

use std::io;

use crate::cancel::Cancel;
use crate::error::Error;
use crate::os::{self, ParentProcess};
use crate::run::helper::client::{Supervisor, SupervisorCommand};
use crate::run::job::Task;
use crate::run::outcome::Run;
use crate::run::supervise::PreparedTask;

/// Carries out tasks, in a supervisor if it has one, and otherwise from this process.
#[derive(Debug)]
pub(crate) struct Executor {
    pub(crate) supervisor: Option<Supervisor>,
    pub(crate) cancel: Cancel,
}

impl Executor {
    pub(crate) fn new(command: Option<SupervisorCommand>, cancel: &Cancel) -> io::Result<Self> {
        let supervisor = match command {
            Some(command) if os::NEEDS_A_SUPERVISOR => Some(Supervisor::start(command()?)?),
            _ => None,
        };
        Ok(Self { supervisor, cancel: cancel.clone() })
    }

    pub(crate) fn execute(&mut self, task: Task) -> Result<Run, Error> {
        if self.cancel.is_cancelled() {
            return Err(Error::Interrupted);
        }
        match &mut self.supervisor {
            Some(supervisor) => supervisor.run(&task, &self.cancel),
            None => {
                PreparedTask::new(task, ParentProcess::Shared).run(&|| self.cancel.is_cancelled())
            }
        }
    }
}
