//! `completions`.

use std::io::Write;

use clap_complete::Shell;

use crate::exit::Exit;
use crate::output::Sink;

/// Print completions for a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(ladderpipe completions bash)")]
pub(crate) struct CompletionsFlags {
    /// The shell to complete in
    shell: Shell,
}

pub(crate) fn run(flags: &CompletionsFlags, mut whole: clap::Command) -> anyhow::Result<Exit> {
    // The generator panics if a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(flags.shell, &mut whole, "ladderpipe", &mut script);
    Sink::standard_output().outlasting_its_reader().write_all(&script)?;
    Ok(Exit::AllWell)
}
