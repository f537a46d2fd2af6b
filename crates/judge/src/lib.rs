//! Builds a program from its source and runs it under limits. It knows nothing of the problems.
//!
//! ```
//! use std::time::Duration;
//!
//! use ladderpipe_judge::{Limits, Outcome, Program, Runner};
//!
//! let limits = Limits::new(Duration::from_secs(5), 256);
//! let run = Runner::new()?.run(&Program::from_command("sort -n")?, b"10\n2\n", limits)?;
//! assert_eq!((run.outcome, &run.stdout[..]), (Outcome::Exited(0), &b"2\n10\n"[..]));
//! # Ok::<(), ladderpipe_judge::Error>(())
//! ```
//!
//! **This is no sandbox.** A program can do whatever its user can. The crate is empty except on
//! Unix; memory is watched while a program runs, and stray descendants are found, only on Linux.

#![cfg(unix)]

mod helper;
mod java;
mod language;
mod program;
mod run;
mod runner;
mod supervise;
mod sys;
mod tree;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

pub use helper::serve;
pub use language::Language;
pub use program::Program;
pub use run::{Limits, Outcome, Run, Signal};
pub use runner::Runner;

/// Why there is no [`Program`] or no [`Run`]. Only [`Error::Compile`] is the program's own fault.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The source does not build; this is what the compiler said.
    #[error("it does not compile:\n{0}")]
    Compile(String),
    /// The file's extension is none of the languages'.
    #[error("no language has this extension; the known ones are {}", Language::extensions().collect::<Vec<_>>().join(", "))]
    UnknownLanguage,
    /// A compiler, an interpreter or a command is not there; these are the names that were tried.
    #[error("{} was not found; install it, or put it on the PATH", .0.join(" or "))]
    NotFound(Vec<String>),
    /// A command is empty, or a quote in it never closes.
    #[error("the command is empty, or a quote in it never closes")]
    BadCommand,
    /// [`interrupt`] was called.
    #[error("interrupted")]
    Interrupted,
    /// The system refused something that the runner needs.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Ends every build and run in this process, now and from now on, with [`Error::Interrupted`].
/// Their processes are gone by the time they return. Call it on Ctrl-C.
pub fn interrupt() {
    INTERRUPTED.store(true, Relaxed);
}

fn is_interrupted() -> bool {
    INTERRUPTED.load(Relaxed)
}
