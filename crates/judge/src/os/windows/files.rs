//! Places and permissions of files.

use std::io;
use std::path::{Path, PathBuf};

/// A file that is always empty.
pub(crate) const NULL_DEVICE: &str = "NUL";
pub(crate) const FOLDER_IN_MEMORY: Option<&str> = None;

/// Where to make temporary folders, the best place first.
///
/// The usual one has the user's name in its path, and the parts of MinGW do not agree on how to
/// spell a Korean name. So then one that every user can write in comes before it.
pub(crate) fn temporary_folders() -> Vec<PathBuf> {
    let usual = std::env::temp_dir();
    let shared = std::env::var_os("ProgramData").filter(|_| !usual.as_os_str().is_ascii());
    shared.map(PathBuf::from).into_iter().chain([usual]).collect()
}

pub(crate) fn is_executable(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("exe"))
}

/// Only the sandbox asks this, and Windows has none.
pub(crate) fn is_root() -> bool {
    false
}

/// Lets us change what is ours, though a program has marked it as read-only.
#[allow(
    clippy::permissions_set_readonly_false,
    reason = "on Windows this grants nothing to others"
)]
pub(crate) fn open_to_owner(path: &Path) -> io::Result<()> {
    let mut permissions = path.metadata()?.permissions();
    if !permissions.readonly() {
        return Ok(());
    }
    permissions.set_readonly(false);
    std::fs::set_permissions(path, permissions)
}

/// The name by which a user knows a program, which is without `.exe` or `.bat`.
pub(crate) fn program_name(program: &Path) -> String {
    program.file_stem().unwrap_or(program.as_os_str()).to_string_lossy().into()
}
