//! `*` and `?` in the paths on a command line, which the shells of Windows leave to the program.
//!
//! Quotes are no guide to what is meant as a pattern: PowerShell adds them to an argument with a
//! space, and takes them off any other. So the value of a flag always stays as it is, and any other
//! argument is a path, in whose names Windows allows neither sign. Brackets stand for themselves, as
//! in `[BOJ]15684.java`.

use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};

use clap::{Arg, Command};
use glob::MatchOptions;

/// The command line with each pattern replaced by the paths that match it, in order of name. A
/// pattern that matches nothing stays, so that the error names it.
pub(crate) fn expand(line: impl IntoIterator<Item = OsString>, command: &Command) -> Vec<OsString> {
    let flags = flags_with_values(command);
    let mut line = line.into_iter();
    let mut expanded = Vec::from_iter(line.next());
    let mut have_flags_ended = false;
    while let Some(argument) = line.next() {
        let text = argument.to_string_lossy();
        if have_flags_ended || !text.starts_with('-') {
            let paths = matching_paths(&text);
            if paths.is_empty() {
                expanded.push(argument);
            }
            expanded.extend(paths.into_iter().map(PathBuf::into_os_string));
            continue;
        }
        have_flags_ended = text == "--";
        let value = if awaits_value(&text, &flags) { line.next() } else { None };
        expanded.push(argument);
        expanded.extend(value);
    }
    expanded
}

fn flags_with_values(command: &Command) -> Vec<&Arg> {
    let commands = command.get_subcommands().chain([command]);
    let arguments = commands.flat_map(Command::get_arguments);
    arguments.filter(|argument| argument.get_action().takes_values()).collect()
}

/// Whether the next argument is the value of this one, as after `--run` or `-qo`, but not `-j2`.
fn awaits_value(argument: &str, flags: &[&Arg]) -> bool {
    if let Some(name) = argument.strip_prefix("--") {
        return flags.iter().any(|flag| flag.get_long() == Some(name));
    }
    let takes_value = |letter| flags.iter().any(|flag| flag.get_short() == Some(letter));
    argument.split_once(takes_value).is_some_and(|(_, attached)| attached.is_empty())
}

fn matching_paths(pattern: &str) -> Vec<PathBuf> {
    if !Path::new(pattern).components().any(has_wildcard) {
        return Vec::new();
    }
    let options = MatchOptions { case_sensitive: false, ..MatchOptions::new() };
    // A closing bracket means something only after an opening one.
    let Ok(paths) = glob::glob_with(&pattern.replace('[', "[[]"), options) else {
        return Vec::new();
    };
    let wants_hidden = is_hidden(Path::new(pattern));
    paths.flatten().filter(|path| wants_hidden || !is_hidden(path)).collect()
}

/// The `?` of a prefix such as `\\?\C:` is none.
fn has_wildcard(step: Component<'_>) -> bool {
    matches!(step, Component::Normal(name) if name.to_string_lossy().contains(['*', '?']))
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

#[cfg(test)]
mod tests {
    use clap::ArgAction;

    use super::*;

    /// Tests run in the folder of the crate, where `Cargo.to?l` matches one file.
    fn expanded(line: &str) -> String {
        let command = Command::new("ladderpipe")
            .arg(Arg::new("quiet").short('q').long("quiet").action(ArgAction::SetTrue))
            .subcommand(Command::new("judge").arg(Arg::new("run").short('r').long("run")));
        let arguments = expand(line.split(' ').map(OsString::from), &command);
        arguments.join(" ".as_ref()).into_string().unwrap()
    }

    #[test]
    fn the_value_of_a_flag_stays_as_it_is() {
        for flag in ["--run ", "--run=", "-r ", "-r", "-qr "] {
            let line = format!("ladderpipe judge {flag}Cargo.to?l");
            assert_eq!(expanded(&line), line);
        }
    }

    #[test]
    fn any_other_argument_is_expanded() {
        for before in ["-q", "--quiet", "--run x", "--run=x", "-rr", "-", "-- --run"] {
            let start = format!("ladderpipe judge {before}");
            assert_eq!(expanded(&format!("{start} Cargo.to?l")), format!("{start} Cargo.toml"));
        }
    }
}
