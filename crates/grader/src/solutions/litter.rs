//! What IDEs, build tools and package managers leave among the solutions.

use std::collections::HashSet;

use super::item::{extension, folder_and_file};

/// In lower case, as are the other lists.
const FOLDERS: &[&str] = &["node_modules", "venv", "site-packages", "cmakefiles", "nbproject"];
/// These are litter only in a project: a student may be called Bin.
const OUTPUT_FOLDERS: &[&str] =
    &["bin", "out", "build", "target", "obj", "dist", "debug", "release", "x64", "gradle"];
/// A folder with a file of one of these names or extensions is a project.
#[rustfmt::skip]
const PROJECT_FILES: &[&str] = &[
    "project", "classpath", "iml", "sln", "vcxproj", "cbp", "dev", "gradle", "kts", "pom.xml",
    "cargo.toml", "cmakelists.txt", "makefile", "package.json", "go.mod",
];
#[rustfmt::skip]
const OTHER_FILES: &[&str] = &[
    "class", "jar", "pyc", "exe", "o", "obj", "pdb", "ilk", "filters", "user", "lock", "layout",
    "module-info.java", "package-info.java", "gradlew", "gradlew.bat", "thumbs.db", "desktop.ini",
];
/// Repositories keep these files with no extension.
#[rustfmt::skip]
const REPOSITORY_FILES: &[&str] = &[
    "readme", "license", "licence", "copying", "notice", "authors", "changelog", "todo",
    "codeowners", "cname", "dockerfile", "jenkinsfile", "justfile", "gemfile", "pipfile", "mvnw",
];

/// What IDEs, build tools and package managers leave among the solutions.
/// It knows which of the folders below one root are projects.
#[derive(Default)]
pub(super) struct Litter {
    projects: HashSet<String>,
}

impl Litter {
    pub(super) fn among<'a>(paths: impl Iterator<Item = &'a str>) -> Self {
        let mut projects = HashSet::new();
        for path in paths {
            if is_among(path, PROJECT_FILES) {
                projects.insert(folder_and_file(path).0.to_owned());
            }
            let above_sources = folders_of(path).filter(|(_, name)| name == "src");
            projects.extend(above_sources.map(|(above, _)| above.to_owned()));
        }
        Self { projects }
    }

    /// Whether the path is of litter. A folder's must end in `/`.
    pub(super) fn holds(&self, path: &str) -> bool {
        let file = folder_and_file(path).1;
        let is_litter_folder = |(above, name): (&str, String)| {
            is_name_of_litter_folder(&name)
                && (!OUTPUT_FOLDERS.contains(&&*name) || self.projects.contains(above))
        };
        file.starts_with(['.', '~'])
            || file.ends_with('~')
            || is_among(path, PROJECT_FILES)
            || is_among(path, OTHER_FILES)
            || folders_of(path).any(is_litter_folder)
    }
}

/// Whether a folder of this name is litter, in a project at least.
pub(super) fn is_name_of_litter_folder(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    name.starts_with('.')
        || name.starts_with("cmake-build-")
        || FOLDERS.contains(&&*name)
        || OUTPUT_FOLDERS.contains(&&*name)
}

/// Whether a file of this name belongs to the repository or its tools, and not to the solutions.
pub(super) fn is_housekeeping(name: &str) -> bool {
    Litter::default().holds(name) || is_among(name, REPOSITORY_FILES)
}

fn is_among(path: &str, names_and_extensions: &[&str]) -> bool {
    let file = folder_and_file(path).1.to_ascii_lowercase();
    names_and_extensions.contains(&&*file) || names_and_extensions.contains(&&*extension(path))
}

/// For each folder on the path, the path above it and its own name in lower case.
fn folders_of(path: &str) -> impl Iterator<Item = (&str, String)> {
    path.match_indices('/').map(|(end, _)| {
        let (above, name) = folder_and_file(&path[..end]);
        (above, name.to_ascii_lowercase())
    })
}
