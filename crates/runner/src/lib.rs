//! Builds a program from its source and runs it under limits. It knows nothing of the problems.
//!
//! ```
//! use std::time::Duration;
//!
//! use ladderpipe_runner::{Builder, Cancel, Limits, Outcome, Runner, Sandbox};
//!
//! # if cfg!(windows) { return Ok(eprintln!("not run: it uses a command of Unix")); }
//! let program = Builder::new(Sandbox::Off).command("sort -n")?;
//! let limits = Limits::new(Duration::from_secs(5), 256);
//! let run = Runner::start(None, &Cancel::new())?.run(&program, b"10\n2\n", limits)?;
//! assert_eq!(run.outcome, Outcome::Exited(0));
//! assert_eq!(run.stdout, b"2\n10\n");
//! # Ok::<(), ladderpipe_runner::Error>(())
//! ```
//!
//! This crate is internal, and changes freely. Its API is the same on Linux, macOS and Windows. On
//! any other Unix a program is measured only once it has ended.
//!
//! Each part uses only those below it.
//!
//! | Part | Job |
//! |---|---|
//! | `runner` | Runs a program on an input, and tells its failure from its interpreter's |
//! | `build` | Makes a program from a project or a command |
//! | `warm` | Runs many inputs in one JVM, or in forks of one Python |
//! | `cache` | Keeps what compilers have made |
//! | `sandbox` | Says what a process is given, and what it may read |
//! | `project` | Finds the files that make up one program |
//! | `language` | Knows how each language is built, and reads its code and its crashes |
//! | `toolchain` | Finds compilers and interpreters |
//! | `run` | Starts one process, and holds it to its limits |
//! | `os` | Has all that differs between platforms |

mod build;
mod cache;
mod error;
mod language;
mod os;
mod project;
mod run;
mod runner;
mod sandbox;
mod text;
mod toolchain;
mod warm;

pub use build::Builder;
pub use build::own_source::OwnSource;
pub use build::program::Program;
pub use error::Error;
pub use language::Language;
pub use language::file_use::FileUse;
pub use project::outline::EntryPoint;
pub use project::{Neighbour, ProgramFile, Project};
pub use run::Cancel;
pub use run::invocation::Invocation;
pub use run::limits::Limits;
pub use run::outcome::{BadIndex, Outcome, Refusal, Run, Signal};
pub use run::supervisor::{SupervisorCommand, serve};
pub use runner::Runner;
pub use sandbox::Sandbox;
pub use toolchain::command::files_named_in;
pub use warm::WARM_LIMITS_IN_A_BATCH;
