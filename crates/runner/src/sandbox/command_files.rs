//! Which of the user's files a confined command may read: those that its arguments name, and the
//! code in their folders and below. If it names none, that is the code below the current folder.
//!
//! Cases and answers often lie beside a solution, which is why a whole folder is never readable.

use std::collections::{BTreeSet, VecDeque};
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use super::readable::without_links;
use super::users_folders;
use crate::language::Language;
use crate::os;
use crate::toolchain::command::files_named_in;
use crate::toolchain::{children, name_of, parts_of};

/// These are code too, besides the extensions of the languages that we build.
const CODE_EXTENSIONS: &[&str] = &[
    "awk", "class", "dll", "jar", "jl", "lua", "php", "pl", "pm", "pyc", "R", "rb", "sh", "so",
    "ts",
];
const ANSWER_EXTENSIONS: &[&str] = &["out", "ans"];
/// A runtime looks for code in the folders that these name.
const SEARCH_VARIABLES: &[&str] = &["CLASSPATH", "LD_LIBRARY_PATH", "NODE_PATH", "PYTHONPATH"];
/// The kernel reads no more of a `#!` line than this.
const FIRST_LINE_BYTES: u64 = 256;
/// The current folder may be a whole home. What lies nearest is searched first.
const MOST_ENTRIES_SEARCHED: usize = 10_000;

pub(crate) struct CommandFiles {
    pub(crate) readable: Vec<PathBuf>,
    /// Python has to list a folder to import from it.
    pub(crate) listable: Vec<PathBuf>,
}

impl CommandFiles {
    /// The search for code does not enter a `hidden` folder.
    pub(crate) fn of(command: &str, arguments: &[String], hidden: &[PathBuf]) -> Self {
        let hidden = without_links(hidden);
        let mut named: Vec<PathBuf> = arguments.iter().flat_map(|word| paths_in(word)).collect();
        named.extend(programs_named_in(command));
        let named = without_links(&named);

        let on_the_path = without_links(&users_folders("PATH"));
        let installed = without_links(&parts_around(&users_folders("PATH")));
        let is_installed = |folder: &Path| {
            on_the_path.contains(folder) || installed.iter().any(|part| folder.starts_with(part))
        };
        let folders =
            named.iter().filter_map(|it| if it.is_dir() { Some(&**it) } else { it.parent() });
        let mut folders: Vec<PathBuf> =
            folders.filter(|folder| !is_installed(folder)).map(PathBuf::from).collect();
        if folders.is_empty() {
            folders.push(".".into());
        }
        folders.extend(SEARCH_VARIABLES.iter().flat_map(|name| users_folders(name)));
        let listable: Vec<PathBuf> = without_links(&folders).into_iter().collect();

        let is_a_case =
            |file: &Path| hidden.contains(file) || has_extension(file, ANSWER_EXTENSIONS);
        let mut readable = code_below(&listable, &hidden);
        readable
            .extend(named.into_iter().filter(|it| it.is_file() && (is_code(it) || !is_a_case(it))));
        Self { readable, listable }
    }
}

/// The paths that an argument may stand for, as in `--table=a.bin` or `out:lib/*`.
fn paths_in(argument: &str) -> Vec<PathBuf> {
    let value = argument.split_once('=').map_or(argument, |(_, value)| value).replace('*', "");
    std::env::split_paths(&value).chain([argument.into()]).collect()
}

/// What was installed with the programs that the command names, and with those on the `PATH`, any
/// of which a script may start. The shims of pyenv and its like need all of the folder above them.
pub(crate) fn installed_programs(command: &str) -> Vec<PathBuf> {
    let named = without_links(&programs_named_in(command));
    let mut folders = users_folders("PATH");
    folders.extend(named.iter().filter_map(|program| program.parent().map(PathBuf::from)));
    parts_around(&folders)
}

fn parts_around(folders_of_programs: &[PathBuf]) -> Vec<PathBuf> {
    let mut parts = Vec::new();
    for folder in folders_of_programs.iter().filter(|folder| folder.is_absolute()) {
        match (&*name_of(folder), folder.parent()) {
            ("bin", Some(prefix)) => parts.extend(parts_of(prefix)),
            ("shims", Some(manager)) => parts.push(manager.into()),
            _ => {}
        }
    }
    parts
}

/// The programs and scripts that the command names, and the interpreters of their `#!` lines. A
/// script's author chooses those, so only the ones on the `PATH` count.
pub(crate) fn programs_named_in(command: &str) -> Vec<PathBuf> {
    let mut programs = files_named_in(command);
    let lines: Vec<String> = programs.iter().filter_map(|it| interpreter_of(it)).collect();
    let path = users_folders("PATH");
    let is_on_the_path = |file: &PathBuf| path.iter().any(|folder| file.parent() == Some(folder));
    programs.extend(lines.iter().flat_map(|line| files_named_in(line)).filter(is_on_the_path));
    programs.retain(|file| is_code(file));
    programs.iter().filter_map(|file| std::path::absolute(file).ok()).collect()
}

/// Links are not followed, since they may lead anywhere.
fn code_below(tops: &[PathBuf], hidden: &BTreeSet<PathBuf>) -> Vec<PathBuf> {
    let mut code: Vec<PathBuf> = tops.iter().filter(|top| is_code(top)).cloned().collect();
    let mut folders: VecDeque<PathBuf> = tops.iter().cloned().collect();
    let mut searched = 0;
    while let Some(folder) = folders.pop_front() {
        for child in children(&folder).take(MOST_ENTRIES_SEARCHED - searched) {
            searched += 1;
            if child.is_symlink() || hidden.contains(&child) || name_of(&child).starts_with('.') {
                continue;
            }
            if child.is_dir() {
                folders.push_back(child);
            } else if is_code(&child) {
                code.push(child);
            }
        }
    }
    code
}

/// On a disk of Windows every file is marked as executable, so the mark alone shows nothing.
fn is_code(file: &Path) -> bool {
    let starts_as_a_program = || {
        let mut start = [0; 4];
        let is_read = File::open(file).and_then(|mut file| file.read_exact(&mut start)).is_ok();
        is_read && (start == *b"\x7fELF" || start.starts_with(b"#!"))
    };
    let has_the_name_of_code = Language::of(file).is_some()
        || has_extension(file, CODE_EXTENSIONS)
        || file.ends_with("package.json");
    file.is_file() && (has_the_name_of_code || (os::is_executable(file) && starts_as_a_program()))
}

fn has_extension(file: &Path, extensions: &[&str]) -> bool {
    file.extension().is_some_and(|extension| extensions.iter().any(|known| extension == *known))
}

fn interpreter_of(script: &Path) -> Option<String> {
    let start = File::open(script).ok()?.take(FIRST_LINE_BYTES);
    let first_line = BufReader::new(start).lines().next()?.ok()?;
    first_line.strip_prefix("#!").map(String::from)
}
