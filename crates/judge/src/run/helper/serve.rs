//! The supervisor's own side: it takes tasks and sends back runs.

use std::io;

use crate::error::Error;
use crate::os::{self, ParentProcess};
use crate::run::helper::message::{Reply, receive, send};
use crate::run::supervise::PreparedTask;

/// A supervisor's whole work: it answers its parent on standard input and output until they close.
/// Call it first thing from the [`SupervisorCommand`](crate::SupervisorCommand).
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
    while let Ok(task) = receive(&mut requests) {
        // From one case to the next, only what the input file holds is new.
        let same = last.take().filter(|prepared| prepared.task == task);
        let mut prepared =
            same.unwrap_or_else(|| PreparedTask::new(task, ParentProcess::Dedicated));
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
