//! The helper's own side: it takes jobs and sends back runs.

use std::io;

use crate::cancel::Cancel;
use crate::error::Error;
use crate::os::{self, ParentProcess};
use crate::run::helper::message::{self, Reply, Request};
use crate::run::supervise::PreparedJob;

/// The helper's whole work: it answers a [`Runner`](crate::Runner) on standard input and output
/// until they close. Call it first thing from the command given to
/// [`Runner::with_helper`](crate::Runner::with_helper).
///
/// # Errors
///
/// It fails if a reply cannot be written, and on Windows, which has no need of a helper.
pub fn serve() -> io::Result<()> {
    os::adopt_orphans();
    let mut requests = io::stdin().lock();
    // The buffer of standard output would send a reply in pieces, a line at a time.
    let mut replies = os::unbuffered_stdout()?;
    let mut last = None;
    while let Ok(request) = message::receive(&mut requests) {
        if let Request::Run(job) = request {
            last = Some(PreparedJob::new(job, ParentProcess::Dedicated));
        }
        let Some(prepared) = &mut last else { break };
        let reply = match prepared.supervise(&should_stop) {
            Ok(run) => Reply::Ran(run),
            Err(Error::Interrupted) => break,
            Err(error) => Reply::Failed(error.to_string()),
        };
        message::send(&reply, &mut replies)?;
    }
    Ok(())
}

/// The runner sends nothing during a run, so input that is readable then has been closed.
fn should_stop() -> bool {
    os::is_stdin_readable() || Cancel::process_wide().is_cancelled()
}
