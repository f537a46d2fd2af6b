//! Turning the arguments in the language table into words, which spaces separate.
//!
//! | Placeholder | Meaning |
//! |---|---|
//! | `{source}` | Our copy of the source |
//! | `{further}` | A word for each further source |
//! | `{executable}` | What is built from it |
//! | `{home}` | The folder of the original |
//! | `{work}` | The folder to build in |
//! | `{main}` | Java's main class |
//! | `{memory}` | The limit in MiB. It alone may stand after the start of a word |

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use crate::run::limits::Limits;

/// A JVM does not start with less than this, which would be no fault of the program's.
const LEAST_MEMORY_MIB: u64 = 16;

/// One word of a command.
#[derive(Debug)]
pub(super) enum CommandWord {
    Fixed(OsString),
    /// It still holds `{memory}`, because the limit is known only at each run.
    WithMemory(&'static str),
}

impl CommandWord {
    fn under(&self, limits: Limits) -> OsString {
        match self {
            Self::Fixed(word) => word.clone(),
            Self::WithMemory(word) => {
                let memory_mib = limits.memory_mib.max(LEAST_MEMORY_MIB);
                word.replace("{memory}", &memory_mib.to_string()).into()
            }
        }
    }
}

/// A command whose program has been found.
#[derive(Debug)]
pub(super) struct CommandLine {
    pub(super) program: OsString,
    pub(super) arguments: Vec<CommandWord>,
}

impl CommandLine {
    pub(super) fn arguments_under(&self, limits: Limits) -> Vec<OsString> {
        self.arguments.iter().map(|argument| argument.under(limits)).collect()
    }
}

/// What the placeholders stand for in one build.
pub(super) struct Placeholders<'a> {
    pub(super) source: &'a Path,
    pub(super) executable: &'a Path,
    pub(super) home: &'a Path,
    pub(super) work: &'a Path,
    pub(super) main: &'a str,
    pub(super) further: &'a [PathBuf],
}

impl Placeholders<'_> {
    pub(super) fn expand(&self, program: &Path, templates: &[&'static str]) -> CommandLine {
        let words = templates.iter().flat_map(|template| template.split_whitespace());
        let mut arguments = Vec::new();
        for word in words {
            if word == "{further}" {
                arguments.extend(self.further.iter().map(|path| CommandWord::Fixed(path.into())));
            } else {
                arguments.push(self.argument(word));
            }
        }
        CommandLine { program: program.into(), arguments }
    }

    fn argument(&self, word: &'static str) -> CommandWord {
        if word.contains("{memory}") {
            return CommandWord::WithMemory(word);
        }
        CommandWord::Fixed(self.fill_in(word).unwrap_or_else(|| word.into()))
    }

    /// Replaces the placeholder that a word starts with, if there is one. Its value is put in
    /// whole, so a path is never split at its spaces or searched for placeholders.
    fn fill_in(&self, word: &str) -> Option<OsString> {
        let (placeholder, rest) = word.strip_prefix('{')?.split_once('}')?;
        let mut filled = self.value_of(placeholder)?.to_owned();
        filled.push(rest);
        Some(filled)
    }

    fn value_of(&self, placeholder: &str) -> Option<&OsStr> {
        match placeholder {
            "source" => Some(self.source.as_os_str()),
            "executable" => Some(self.executable.as_os_str()),
            "home" => Some(self.home.as_os_str()),
            "work" => Some(self.work.as_os_str()),
            "main" => Some(OsStr::new(self.main)),
            _ => None,
        }
    }
}
