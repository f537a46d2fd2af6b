//! The files that a command names.
//!
//! Only the program knows what its arguments mean, so every likely reading of a word is tried, and
//! those that are files are kept.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::build::command_words::CommandWords;
use crate::toolchain::find_program::find_command;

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
