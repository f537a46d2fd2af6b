//! `completions`.

use clap::CommandFactory;
use clap_complete::Shell;

use crate::args::Arguments;
use crate::exit::Exit;
use crate::output::Sink;

pub(crate) fn run(shell: Shell) -> anyhow::Result<Exit> {
    // The generator panics if a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "ladderpipe", &mut script);
    Sink::open(None, [])?.with(|out| out.write_all(&script))?;
    Ok(Exit::AllWell)
}
