//! Starting a process and holding it to its limits. Nothing here knows a language.
//!
//! A [`RunRequest`] says what to start, and the [`Executor`] has it carried out, from this process or in
//! the `supervisor`. Either way `watch` starts it, reads what it prints, and kills all that it has
//! started, when it ends or when the meter in `limits` says so. What comes back is in `outcome`.

pub(crate) mod invocation;
pub(crate) mod limits;
pub(crate) mod outcome;
pub(crate) mod own_folder;
pub(crate) mod supervisor;
mod watch;

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use ladderpipe_messages::Message;
use serde::{Deserialize, Serialize};

use self::limits::Limits;
use self::outcome::Run;
use self::supervisor::{Supervisor, SupervisorCommand};
use self::watch::PreparedTask;
use crate::error::Error;
use crate::os::{self, Launch, ParentProcess};

/// All that one run needs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct RunRequest {
    pub(crate) launch: Launch,
    pub(crate) kind: RunKind,
    pub(crate) limits: Limits,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum RunKind {
    /// The end of its standard error is kept, since the cause of a crash is there.
    Solution,
    /// The same, but its folder holds the files that it was given, which may be large.
    WithFiles,
    /// The start of its standard error is kept, since a compiler's first complaints matter most.
    Tool,
}

impl RunRequest {
    pub(crate) fn is_confined(&self) -> bool {
        self.launch.confinement.is_some()
    }
}

/// Carries out requests, in a supervisor if it has one, and otherwise from this process.
#[derive(Debug)]
pub(crate) struct Executor {
    supervisor: Option<Supervisor>,
    cancel: Cancel,
}

impl Executor {
    pub(crate) fn new(command: Option<SupervisorCommand>, cancel: &Cancel) -> io::Result<Self> {
        let supervisor = match command {
            Some(command) if os::NEEDS_A_SUPERVISOR => Some(Supervisor::start(command()?)?),
            _ => None,
        };
        Ok(Self { supervisor, cancel: cancel.clone() })
    }

    pub(crate) fn execute(&mut self, request: RunRequest) -> Result<Run, Error> {
        if self.cancel.is_cancelled() {
            return Err(Error::Interrupted);
        }
        let program = request.launch.program.clone();
        let ran = match &mut self.supervisor {
            Some(supervisor) => supervisor.run(request, &self.cancel),
            None => PreparedTask::new(request, ParentProcess::Shared)
                .run(&|| self.cancel.is_cancelled()),
        };
        let Err(Error::Io(error)) = ran else { return ran };
        let message = Message::new("program-cannot-start")
            .with("program", program.display())
            .saying("cause", Message::of_io(&error));
        Err(io::Error::new(error.kind(), message).into())
    }
}

/// Ends the builds and runs that it was given to, with [`Error::Interrupted`]. Clones share their
/// state, so one thread can cancel the work of others.
#[derive(Clone, Debug, Default)]
pub struct Cancel {
    is_cancelled: Arc<AtomicBool>,
}

impl Cancel {
    /// One that is not cancelled yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Ends its builds and runs, now and from now on. This call does not wait for them, but their
    /// processes are gone by the time they return.
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    /// Whether it or any of its clones has been cancelled.
    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Relaxed)
    }
}
