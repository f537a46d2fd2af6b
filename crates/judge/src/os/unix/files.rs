//! Places and permissions of files.

use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use rustix::fs::{Access, access};

/// A file that is always empty.
pub(crate) const NULL_DEVICE: &str = "/dev/null";
/// A folder whose files are kept in memory, if it exists.
pub(crate) const FOLDER_IN_MEMORY: Option<&str> = Some("/dev/shm");

const ALL_FOR_THE_OWNER: u32 = 0o700;

/// Where to make temporary folders, the best place first. Java would split a path at a colon.
pub(crate) fn temporary_folders() -> Vec<PathBuf> {
    let usual = std::env::temp_dir();
    let has_a_colon = usual.as_os_str().as_encoded_bytes().contains(&b':');
    has_a_colon.then(|| "/tmp".into()).into_iter().chain([usual]).collect()
}

pub(crate) fn is_executable(file: &Path) -> bool {
    access(file, Access::EXEC_OK).is_ok()
}

/// Whether this user is one whom no permission stops.
pub(crate) fn is_root() -> bool {
    rustix::process::geteuid().is_root()
}

/// Lets us read, change and run what is ours, whatever permissions a program has left it with.
pub(crate) fn open_to_owner(path: &Path) -> io::Result<()> {
    fs::set_permissions(path, Permissions::from_mode(ALL_FOR_THE_OWNER))
}

/// The name by which a user knows a program.
pub(crate) fn program_name(program: &Path) -> String {
    program.file_name().unwrap_or(program.as_os_str()).to_string_lossy().into()
}
