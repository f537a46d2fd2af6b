//! The one command to give after a failure, spelled so that it can be pasted into a shell.

use std::env;
use std::ffi::OsStr;
use std::io::{IsTerminal, Write, stderr};
use std::path::Path;

use ladderpipe_io::{Message, visible};

use super::messages::{is_quiet, lang, note};
use crate::flags::is_dash;

pub(crate) struct NextStep {
    /// A word is `None` if it cannot be typed, or would not mean the same a second time.
    words: Vec<Option<String>>,
}

impl NextStep {
    pub(crate) fn new(command: &str) -> Self {
        Self {
            words: vec![
                program().and_then(|name| quoted(&name, cfg!(windows))),
                Some(command.into()),
            ],
        }
    }

    pub(crate) fn word(&mut self, word: impl AsRef<OsStr>) {
        self.words.push(word.as_ref().to_str().and_then(|word| quoted(word, cfg!(windows))));
    }

    /// Adds the flag once for each value.
    pub(crate) fn flag(&mut self, name: &str, values: impl IntoIterator<Item = impl AsRef<OsStr>>) {
        for value in values {
            self.word(name);
            self.word(value);
        }
    }

    /// Standard input, a pipe or a file inside an archive cannot be named again.
    pub(crate) fn path(&mut self, path: &Path) {
        if is_dash(path) || !(path.is_file() || path.is_dir()) {
            self.words.push(None);
        } else if path.to_string_lossy().starts_with('-') {
            self.word(Path::new(".").join(path));
        } else {
            self.word(path);
        }
    }

    /// Says it on a terminal, if it would work. It is never folded, which would break it.
    pub(crate) fn say(mut self, purpose: Message) {
        if env::args_os().any(|word| word.to_string_lossy().starts_with("--lang")) {
            self.flag("--lang", [lang().code()]);
        }
        let words: Option<Vec<String>> = self.words.into_iter().collect();
        if let Some(words) = words.filter(|_| stderr().is_terminal() && !is_quiet()) {
            note(purpose);
            writeln!(stderr(), "  {}", words.join(" ")).ok();
        }
    }
}

/// Its bare name if the `PATH` leads to this very program, and else the path that has started it.
fn program() -> Option<String> {
    let own = env::current_exe().ok()?.canonicalize().ok()?;
    let name = format!("ladderpipe{}", env::consts::EXE_SUFFIX);
    let folders = env::var_os("PATH").unwrap_or_default();
    let found =
        env::split_paths(&folders).find_map(|folder| folder.join(&name).canonicalize().ok());
    if found == Some(own) {
        Some("ladderpipe".into())
    } else {
        env::args_os().next()?.into_string().ok()
    }
}

/// On Windows it must mean the same to `cmd` and to PowerShell, which some signs cannot.
fn quoted(word: &str, is_windows: bool) -> Option<String> {
    let is_plain = |sign: char| {
        sign.is_alphanumeric() || "_-+./:".contains(sign) || is_windows && sign == '\\'
    };
    if visible(word) != word {
        None
    } else if !word.is_empty() && word.chars().all(is_plain) {
        Some(word.into())
    } else if !is_windows {
        Some(format!("'{}'", word.replace('\'', r"'\''")))
    } else if word.contains(['"', '%', '$', '`']) {
        None
    } else {
        // A backslash would escape the closing quote, and a folder does as well with a slash.
        Some(
            word.strip_suffix('\\')
                .map_or(format!("\"{word}\""), |folder| format!("\"{folder}/\"")),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_is_quoted_for_the_shells_of_its_system() {
        for (word, on_unix, on_windows) in [
            ("1주차/a.py", Some("1주차/a.py"), Some("1주차/a.py")),
            (r"a\b", Some(r"'a\b'"), Some(r"a\b")),
            ("kim's (2).c", Some(r"'kim'\''s (2).c'"), Some("\"kim's (2).c\"")),
            (r"my tests\", Some(r"'my tests\'"), Some("\"my tests/\"")),
            ("$HOME", Some("'$HOME'"), None),
            ("a\nb", None, None),
        ] {
            assert_eq!(quoted(word, false).as_deref(), on_unix);
            assert_eq!(quoted(word, true).as_deref(), on_windows);
        }
    }
}
