//! Reading a command as a shell would: its words, its program, and the files that it names.
//!
//! The path of a program is absolute, because it may be started in another folder. Only the program
//! knows what its arguments mean, so every likely reading of a word is tried, and those that are
//! files are kept.

use std::collections::HashSet;
use std::path::{self, Path, PathBuf};

use shlex::Shlex;

use crate::os::CONVENTIONS;

/// No command can hold this, so it can stand for a backslash while the words are split.
const HIDDEN_BACKSLASH: &str = "\0";

pub(crate) struct CommandWords {
    /// The words up to any quote that never closes.
    pub(crate) words: Vec<String>,
    pub(crate) is_malformed: bool,
}

impl CommandWords {
    pub(crate) fn of(command: &str) -> Self {
        if CONVENTIONS.has_backslash_escapes {
            Self::with_escapes(command)
        } else {
            Self::keeping_backslashes(command)
        }
    }

    fn with_escapes(command: &str) -> Self {
        let mut splitter = Shlex::new(command);
        Self { words: splitter.by_ref().collect(), is_malformed: splitter.had_error }
    }

    /// On Windows a backslash parts folders, and escapes only a double quote.
    fn keeping_backslashes(command: &str) -> Self {
        let between_escapes =
            command.split("\\\"").map(|piece| piece.replace('\\', HIDDEN_BACKSLASH));
        let mut split = Self::with_escapes(&between_escapes.collect::<Vec<_>>().join("\\\""));
        for word in &mut split.words {
            *word = word.replace(HIDDEN_BACKSLASH, "\\");
        }
        split
    }
}

/// A tool on the `PATH`. It is never taken from the current folder, which may be a student's.
pub(crate) fn find_program(name: &str) -> Option<PathBuf> {
    path::absolute(which::which(name).ok()?).ok()
}

/// A tool in the `bin` below its `home`.
pub(crate) fn find_in_home(name: &str, home: &Path) -> Option<PathBuf> {
    which::which_in(name, Some(home.join("bin")), ".").ok()
}

/// The program that the user has named, by its name or by its path.
pub(crate) fn find_command(name: &str) -> Option<PathBuf> {
    let is_path = name.contains(path::is_separator);
    if !is_path && !CONVENTIONS.finds_commands_in_current_folder {
        return find_program(name);
    }
    let here = Path::new(".").join(name);
    if let Ok(program) = which::which(&here) {
        return path::absolute(program).ok();
    }
    if !is_path {
        return find_program(name);
    }
    // `which` passes over a file that is not executable. Trying to start it gives the real reason,
    // where "not found" would mislead.
    path::absolute(here).ok().filter(|file| file.is_file())
}

/// A file's name may follow one of these inside a word, as in `--input=a.txt` or `@arguments`.
const SIGNS_BEFORE_A_FILE: [char; 4] = ['=', '<', '>', '@'];
/// Outside quotes, a shell ends a word at these as it does at a space.
const SHELL_OPERATORS: [char; 8] = [';', '&', '|', '(', ')', '<', '>', '`'];
/// Words are taken apart this many times over. Each round undoes one layer of quotes or one sign.
const MOST_ROUNDS: usize = 16;

/// Every existing file that a command names, each once, so that no output overwrites one.
///
/// It looks at each word, at what follows `=`, `<`, `>` or `@` in a word, and at the words
/// inside a word that is itself a script, as in `sh -c 'python3 "my s.py" <in; true'`. Any of
/// these may also be a program on the `PATH`, as in `timeout 5 solver`. It errs towards naming
/// too much, but expands no variables or wildcards. Of a malformed command it reads what it can.
pub fn files_named_in(command: &str) -> Vec<PathBuf> {
    let mut files = Vec::new();
    let mut seen = HashSet::new();
    // The first reading gives the words that the program gets. The second gives those that the
    // user meant, if they expected a shell.
    let mut words = CommandWords::of(command).words;
    words.extend(words_of_script(command));
    for _ in 0..MOST_ROUNDS {
        let mut inner_words = Vec::new();
        for word in words {
            if seen.insert(word.clone()) {
                add_files_called(&word, &mut files);
                inner_words.extend(words_inside(&word));
            }
        }
        words = inner_words;
    }
    files
}

fn add_files_called(word: &str, files: &mut Vec<PathBuf>) {
    let path = Path::new(word);
    // A word with a separator may still lack its `.exe`.
    let is_plain_path = word.contains(std::path::is_separator) && path.is_file();
    if !is_plain_path && let Some(program) = find_command(word) {
        add_once(program, files);
    }
    if path.is_file() {
        add_once(path.into(), files);
    }
}

fn add_once(file: PathBuf, files: &mut Vec<PathBuf>) {
    if !files.contains(&file) {
        files.push(file);
    }
}

fn words_inside(word: &str) -> Vec<String> {
    // A file called `my s.py` is no script, and does not name `s.py`.
    if Path::new(word).is_file() {
        return Vec::new();
    }
    let mut words = words_of_script(word);
    if let Some((_, after_sign)) = word.split_once(SIGNS_BEFORE_A_FILE) {
        words.push(after_sign.into());
    }
    words
}

/// The words that a shell would see, up to any quote that never closes.
fn words_of_script(script: &str) -> Vec<String> {
    CommandWords::of(&without_operators(script)).words
}

/// `shlex` knows quotes but no operators, so those outside quotes are turned into spaces first.
fn without_operators(script: &str) -> String {
    let mut spaced = String::new();
    let mut open_quote = None;
    let mut letters = script.chars();
    while let Some(letter) = letters.next() {
        if open_quote.is_none() && SHELL_OPERATORS.contains(&letter) {
            spaced.push(' ');
            continue;
        }
        spaced.push(letter);
        if letter == '\\' && open_quote != Some('\'') {
            spaced.extend(letters.next());
        } else if open_quote == Some(letter) {
            open_quote = None;
        } else if open_quote.is_none() && matches!(letter, '\'' | '"') {
            open_quote = Some(letter);
        }
    }
    spaced
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_of_windows_keep_their_backslashes() {
        let command = r#".\a.exe "C:\내 풀이\b.py" \\host\share\ 'x\y' "say \"hi\"""#;
        let words = [r".\a.exe", r"C:\내 풀이\b.py", r"\\host\share\", r"x\y", r#"say "hi""#];
        assert_eq!(CommandWords::keeping_backslashes(command).words, words);
        assert!(CommandWords::keeping_backslashes(r#""C:\open"#).is_malformed);
    }
}
