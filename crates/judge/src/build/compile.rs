//! Running a compiler.

use std::path::Path;
use std::time::Duration;

use crate::build::template::CommandLine;
use crate::cancel::Cancel;
use crate::error::Error;
use crate::os;
use crate::run::job::Job;
use crate::run::limits::Limits;
use crate::run::outcome::{Outcome, Run};
use crate::run::supervise::{JobKind, supervise};

const COMPILER_CPU_TIME: Duration = Duration::from_secs(120);
const COMPILER_MEMORY_MIB: u64 = 4096;

/// What came of trying a language's build commands.
pub(super) enum Compilation<'a> {
    SucceededWith(&'a CommandLine),
    /// Every command failed. The complaint is the first one's, since the others are fallbacks.
    Failed {
        complaint: String,
    },
}

/// Runs the commands in `folder` until one succeeds.
pub(super) fn compile<'a>(
    commands: &'a [CommandLine],
    folder: &Path,
    cancel: &Cancel,
) -> Result<Compilation<'a>, Error> {
    let mut first_complaint = None;
    for command in commands {
        let run = run_compiler(command, folder, cancel)?;
        if run.outcome == Outcome::Exited(0) {
            return Ok(Compilation::SucceededWith(command));
        }
        if first_complaint.is_none() {
            first_complaint = Some(complaint_in(run));
        }
    }
    Ok(Compilation::Failed { complaint: first_complaint.unwrap_or_default() })
}

fn run_compiler(command: &CommandLine, folder: &Path, cancel: &Cancel) -> Result<Run, Error> {
    if cancel.is_cancelled() {
        return Err(Error::Interrupted);
    }
    let limits = Limits::new(COMPILER_CPU_TIME, COMPILER_MEMORY_MIB);
    let job = Job {
        words: command.words(limits),
        folder: folder.into(),
        input: os::NULL_DEVICE.into(),
        limits,
    };
    supervise(&job, JobKind::Compiler, &|| cancel.is_cancelled())
}

fn complaint_in(run: Run) -> String {
    if matches!(run.outcome, Outcome::TimeLimit | Outcome::MemoryLimit) {
        return "the compiler ran out of time or memory".into();
    }
    let mut printed = run.stdout;
    printed.extend(run.stderr);
    String::from_utf8_lossy(&printed).trim().to_owned()
}
