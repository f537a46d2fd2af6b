//! The sources on a command line.

use std::io::IsTerminal;
use std::path::PathBuf;

use crate::flags::is_dash;
use crate::ui;

const END_OF_INPUT: &str = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };

/// Standard input, where no source is given.
pub(super) fn or_standard_input(sources: &[PathBuf]) -> Vec<PathBuf> {
    if !sources.is_empty() {
        return sources.into();
    }
    if std::io::stdin().is_terminal() {
        ui::note(format_args!("Reading cases from standard input; end them with {END_OF_INPUT}."));
    }
    vec!["-".into()]
}

/// Whether somebody is typing the cases.
pub(super) fn are_typed(sources: &[PathBuf]) -> bool {
    sources.iter().any(|source| is_dash(source)) && std::io::stdin().is_terminal()
}
