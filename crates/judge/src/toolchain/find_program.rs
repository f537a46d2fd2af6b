//! Where a program is, as a shell would find it.
//!
//! The paths are absolute, because the program may be started in another folder.

use std::path::{self, Path, PathBuf};

use crate::os::CONVENTIONS;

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
