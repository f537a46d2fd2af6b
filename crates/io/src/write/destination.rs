//! What a path that is named as an output stands for.

use std::fs;
use std::io::{self, IsTerminal};
use std::path::{Component, Path, PathBuf, Prefix};

/// Linux gives up on a path after this many links.
const MOST_LINKS: usize = 40;

/// Where writing to a path would go.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Destination {
    /// `-`, `/dev/stdout` and the like.
    StandardOutput,
    /// `/dev/stderr` and the like.
    StandardError,
    /// A device, a pipe or another open descriptor. It is written to, and never replaced.
    Stream(PathBuf),
    /// A file that is replaced whole, or is not there yet. Links to it have been followed.
    File(PathBuf),
}

impl Destination {
    /// It follows links one at a time: `/dev/stdout` leads on to whatever file the shell has opened,
    /// and replacing that would lose what is in it.
    pub fn of(path: &Path) -> Self {
        if path.as_os_str() == "-" {
            return Self::StandardOutput;
        }
        if let Some(device) = windows_device(path) {
            return Self::of_windows_device(&device, path);
        }
        let mut path = path.to_owned();
        for _ in 0..MOST_LINKS {
            if is_descriptor(&path) {
                return match path.file_name().and_then(|number| number.to_str()) {
                    Some("1") => Self::StandardOutput,
                    Some("2") => Self::StandardError,
                    _ => Self::Stream(path),
                };
            }
            let Ok(target) = fs::read_link(&path) else { break };
            path = folder_of(&path).join(target);
        }
        let is_special = path.metadata().is_ok_and(|about| !about.is_file());
        if is_special { Self::Stream(path) } else { Self::File(path) }
    }

    /// The console reads the bytes of a file in its own code page, which garbles Korean. The standard
    /// streams hand it characters.
    fn of_windows_device(device: &str, path: &Path) -> Self {
        let is_console = matches!(device, "CON" | "CONOUT$");
        if is_console && io::stdout().is_terminal() {
            Self::StandardOutput
        } else if is_console && io::stderr().is_terminal() {
            Self::StandardError
        } else {
            Self::Stream(path.into())
        }
    }
}

/// The name in capitals of the device that Windows takes the path for, such as `NUL`, `CON` or `PIPE`.
/// Its versions differ on names such as `nul.csv`, so the system is asked.
fn windows_device(path: &Path) -> Option<String> {
    if !cfg!(windows) {
        return None;
    }
    let path = std::path::absolute(path).ok()?;
    let Component::Prefix(prefix) = path.components().next()? else { return None };
    let Prefix::DeviceNS(name) = prefix.kind() else { return None };
    let name = name.to_str()?;
    let is_drive = name.ends_with(':');
    (!is_drive).then(|| name.to_ascii_uppercase())
}

fn is_descriptor(path: &Path) -> bool {
    let Ok(folder) = folder_of(path).canonicalize() else { return false };
    folder.ends_with("fd") && (folder.starts_with("/proc") || folder.starts_with("/dev"))
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
