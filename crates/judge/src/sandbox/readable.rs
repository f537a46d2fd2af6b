//! The parts of the system, and of a toolchain, that a confined program may read.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::os;
use crate::toolchain::installation::{children, name_of, parts_of};

/// The folders under which the system installs programs.
const SYSTEM_PREFIXES: &[&str] = &["/", "/usr", "/usr/local", "/home/linuxbrew/.linuxbrew"];
const SYSTEM_FOLDERS: &[&str] = &[
    "/usr/share",
    "/usr/local/share",
    "/home/linuxbrew/.linuxbrew/Cellar",
    "/nix/store",
    "/gnu/store",
    // Runtimes look here for their own stack, and for the cores and the memory that they have.
    "/proc",
    "/sys/devices/system",
    "/sys/fs/cgroup",
    "/sys/kernel/mm",
];

/// The starts of the names in `/etc` that programs need, and that hold no secret.
const PLAIN_SETTINGS: &[&str] = &[
    "ccache",
    "clang",
    "crypto-policies",
    "group",
    "hostname",
    "java",
    "ld.so.",
    "locale",
    "nsswitch",
    "openjdk",
    "os-release",
    "passwd",
    "pypy",
    "python",
    "timezone",
];
/// Node does not start if it is refused this file.
const SETTINGS_OF_OPENSSL: &[&str] = &["/etc/ssl/openssl.cnf", "/etc/pki/tls/openssl.cnf"];

/// The system and a `toolchain`, less whatever of the `hidden` lies inside them.
pub(crate) fn system_and(toolchain: &[PathBuf], hidden: &[PathBuf]) -> Vec<PathBuf> {
    let mut wanted: Vec<PathBuf> = SYSTEM_FOLDERS.iter().map(PathBuf::from).collect();
    wanted.extend(SYSTEM_PREFIXES.iter().flat_map(|prefix| parts_of(Path::new(prefix))));
    wanted.extend_from_slice(toolchain);
    wanted.extend(settings());
    let hidden = without_links(hidden);
    let mut readable = Vec::new();
    for path in without_links(&wanted) {
        add_around(path, &hidden, &mut readable);
    }
    readable
}

/// Those that exist, each once.
fn without_links(paths: &[PathBuf]) -> BTreeSet<PathBuf> {
    paths.iter().filter_map(|path| path.canonicalize().ok()).collect()
}

/// For anyone but root, permissions keep the passwords and the keys in `/etc` safe.
fn settings() -> Vec<PathBuf> {
    if !os::is_root() {
        return vec!["/etc".into()];
    }
    let is_plain =
        |path: &PathBuf| PLAIN_SETTINGS.iter().any(|start| name_of(path).starts_with(start));
    let plain = children(Path::new("/etc")).filter(is_plain);
    plain.chain(SETTINGS_OF_OPENSSL.iter().map(PathBuf::from)).collect()
}

/// Landlock can only allow, so a folder with something hidden in it gives way to its other children.
fn add_around(path: PathBuf, hidden: &BTreeSet<PathBuf>, readable: &mut Vec<PathBuf>) {
    let holds_something_hidden = hidden.iter().any(|it| *it != path && it.starts_with(&path));
    if !holds_something_hidden {
        readable.push(path);
        return;
    }
    for child in children(&path) {
        // A link is followed to its target, which is readable or not in its own right.
        if !hidden.contains(&child) && !child.is_symlink() {
            add_around(child, hidden, readable);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn answers_inside_a_toolchain_and_the_rest_of_its_prefix_stay_out() {
        let folder = tempfile::tempdir().unwrap();
        let prefix = folder.path().canonicalize().unwrap();
        for name in ["bin", "lib/python", "lib/course/answers", "lib/course/slides", "share"] {
            fs::create_dir_all(prefix.join(name)).unwrap();
        }
        let readable = system_and(&parts_of(&prefix), &[prefix.join("lib/course/answers")]);
        let mut inside: Vec<_> =
            readable.iter().filter_map(|path| path.strip_prefix(&prefix).ok()).collect();
        inside.sort();
        assert_eq!(inside, ["bin", "lib/course/slides", "lib/python"].map(Path::new));
    }
}
