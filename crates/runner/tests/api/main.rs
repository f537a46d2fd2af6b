//! Building and running programs from this process. The tests of the binary add a supervisor.

mod blame;
mod cache;
mod cancel;
mod named_files;
mod own_programs;
mod projects;
mod runs;

use ladderpipe_runner::{Builder, Cancel, Error, Program, Runner, Sandbox};

fn runner() -> Runner {
    Runner::start(None, &Cancel::new()).unwrap()
}

fn builder() -> Builder {
    Builder::new(Sandbox::Auto)
}

fn command(command: &str) -> Result<Program, Error> {
    Builder::new(Sandbox::Off).command(command)
}
