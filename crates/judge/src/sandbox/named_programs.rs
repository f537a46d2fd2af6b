//! The files that a confined command needs in order to run.
//!
//! A command may name a file of data or of answers as well as its script, so only programs count.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::build::language::Language;
use crate::build::named_files::files_named_in;
use crate::os;

/// These are run by an interpreter, besides the extensions of the languages that we build.
const OTHER_EXTENSIONS: &[&str] =
    &["jar", "class", "pyc", "sh", "rb", "pl", "php", "lua", "awk", "ts"];
/// The kernel reads no more of a `#!` line than this.
const FIRST_LINE_BYTES: u64 = 256;
const MOST_ENTRIES_SEARCHED: usize = 10_000;

/// The programs and scripts that the command names, and those that their `#!` lines name.
pub(crate) fn programs_named_in(command: &str) -> Vec<PathBuf> {
    let mut programs = files_named_in(command);
    let interpreters: Vec<String> = programs.iter().filter_map(|it| interpreter_of(it)).collect();
    programs.extend(interpreters.iter().flat_map(|line| files_named_in(line)));
    programs.retain(|file| is_program(file));
    programs.iter().filter_map(|file| std::path::absolute(file).ok()).collect()
}

/// What `java` may load with these arguments: the classes and jars below the folders among them, or
/// else below the current folder.
pub(crate) fn classes_for(arguments: &[String]) -> Vec<PathBuf> {
    let mut places: Vec<PathBuf> = arguments.iter().flat_map(std::env::split_paths).collect();
    places.retain(|place| place.is_dir() || is_class_or_jar(place));
    if places.is_empty() {
        places.push(".".into());
    }
    let below = |place| WalkDir::new(place).into_iter().take(MOST_ENTRIES_SEARCHED).flatten();
    let files = places.into_iter().flat_map(below).map(walkdir::DirEntry::into_path);
    files.filter(|file| is_class_or_jar(file) && file.is_file()).collect()
}

fn is_class_or_jar(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension == "class" || extension == "jar")
}

fn is_program(file: &Path) -> bool {
    let extension = file.extension().unwrap_or_default();
    os::is_executable(file)
        || Language::of(file).is_some()
        || OTHER_EXTENSIONS.iter().any(|known| extension == *known)
}

fn interpreter_of(script: &Path) -> Option<String> {
    let start = File::open(script).ok()?.take(FIRST_LINE_BYTES);
    let first_line = BufReader::new(start).lines().next()?.ok()?;
    first_line.strip_prefix("#!").map(String::from)
}
