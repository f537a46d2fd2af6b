//! What a confined process may read.
//!
//! - Every one may read parts of the system, and its toolchain.
//! - A compiler of C or C++ may read the files of C or C++ that the code includes in quotes, if they
//!   lie in its folder or below. So `#include "1.out"` cannot fetch an answer, nor
//!   `#include "../kim/a.h"` another's work.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::language::tokens::{Syntax, included_names, tokens};
use crate::os;
use crate::project::HEADER_EXTENSIONS;
use crate::text::decode;
use crate::toolchain::{children, name_of, parts_of};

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
pub(super) fn without_links(paths: &[PathBuf]) -> BTreeSet<PathBuf> {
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

/// Landlock can only allow, so a folder with something hidden in it gives way to its other
/// children.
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

const SOURCE_EXTENSIONS: &[&str] = &["c", "cc", "cpp", "cxx"];
const MOST_HEADERS: usize = 1000;
const MOST_HEADER_BYTES: u64 = 16 << 20;

/// The headers of a source with this `text` in the folder `home`, and their headers in turn.
pub(crate) fn headers_included_by(text: &str, home: &Path) -> Vec<PathBuf> {
    let Ok(home) = home.canonicalize() else { return Vec::new() };
    let mut headers = Vec::new();
    add_included(text, &home, &home, &mut headers);
    let mut visited = 0;
    while let Some(header) = headers.get(visited).cloned()
        && visited < MOST_HEADERS
    {
        let bytes = std::fs::read(&header).unwrap_or_default();
        let folder = header.parent().unwrap_or(&home);
        add_included(&decode(&bytes), folder, &home, &mut headers);
        visited += 1;
    }
    headers
}

/// A compiler looks beside the including file, in `folder`, and then in `home`.
fn add_included(text: &str, folder: &Path, home: &Path, headers: &mut Vec<PathBuf>) {
    for name in included_names(tokens(text, Syntax::C)) {
        let found = [folder, home].into_iter().find_map(|it| it.join(name).canonicalize().ok());
        if let Some(file) = found
            && file.starts_with(home)
            && is_header(&file)
            && !headers.contains(&file)
        {
            headers.push(file);
        }
    }
}

fn is_header(file: &Path) -> bool {
    let extension = file.extension().unwrap_or_default().to_ascii_lowercase();
    HEADER_EXTENSIONS.iter().chain(SOURCE_EXTENSIONS).any(|known| extension == *known)
        && file.metadata().is_ok_and(|about| about.is_file() && about.len() <= MOST_HEADER_BYTES)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    #[cfg_attr(windows, ignore = "it has no sandbox")]
    fn a_compiler_may_read_only_the_headers_that_code_includes_from_its_own_folder() {
        let folder = tempfile::tempdir().unwrap();
        let home = folder.path().canonicalize().unwrap().join("kim");
        fs::create_dir(&home).unwrap();
        for name in ["b.h", "old.h", "1.out", "../lee.h"] {
            fs::write(home.join(name), "").unwrap();
        }
        fs::write(home.join("a.h"), "#  include\"b.h\"").unwrap();
        let code = r#"
            #include "a.h"
            // #include "old.h"
            #include "1.out"
            #include "../lee.h""#;
        assert_eq!(headers_included_by(code, &home), [home.join("a.h"), home.join("b.h")]);
    }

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
