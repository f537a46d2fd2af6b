//! Where a program is, as a shell would find it.

use std::path::{self, Path, PathBuf};

/// The path is absolute, because the program may be started in another folder.
pub(crate) fn find_program(name: &str) -> Option<PathBuf> {
    if !name.contains(path::is_separator) {
        let on_path = which::which(name).ok()?;
        return path::absolute(on_path).ok();
    }
    // `which` would pass over a file that is not executable. Trying to start it gives the real
    // reason, where "not found" would mislead.
    if Path::new(name).is_file() { path::absolute(name).ok() } else { None }
}
