//! Builds a program from its source and runs it under limits. It knows nothing of the problems.
//!
//! ```
//! use std::time::Duration;
//!
//! use ladderpipe_judge::{Builder, Cancel, Limits, Outcome, Runner, Sandbox};
//!
//! # if cfg!(windows) { return Ok(eprintln!("not run: it uses a command of Unix")); }
//! let program = Builder::new(Sandbox::Off).command("sort -n")?;
//! let limits = Limits::new(Duration::from_secs(5), 256);
//! let run = Runner::start(None, &Cancel::new())?.run(&program, b"10\n2\n", limits)?;
//! assert_eq!(run.outcome, Outcome::Exited(0));
//! assert_eq!(run.stdout, b"2\n10\n");
//! # Ok::<(), ladderpipe_judge::Error>(())
//! ```
//!
//! The API is the same on Linux, macOS and Windows. On any other Unix a program is measured only
//! once it has ended.

mod build;
mod cancel;
mod decode;
mod error;
mod os;
mod own_folder;
mod project;
mod run;
mod sandbox;
mod source;
mod toolchain;

pub use build::builder::Builder;
pub use build::language::Language;
pub use build::named_files::files_named_in;
pub use build::program::Program;
pub use cancel::Cancel;
pub use error::Error;
pub use project::entry_point::EntryPoint;
pub use project::gather::{Neighbour, Project};
pub use project::source_file::Source;
pub use run::helper::client::SupervisorCommand;
pub use run::helper::serve::serve;
pub use run::limits::Limits;
pub use run::outcome::{BadIndex, Outcome, Run, Signal};
pub use run::runner::Runner;
pub use sandbox::mode::Sandbox;
pub use source::file_use::FileUse;
