//! The files that are skipped for their names alone.

use std::path::{Path, PathBuf};

use super::markers::{Name, Role};
use crate::read::source::path::{extension, file_name, is_hidden, natural_order};
use crate::read::source::{self, Place, Skipped, SourceFile};

#[rustfmt::skip]
const SOURCE_CODE: &[&str] = &[
    "c", "cc", "cpp", "cxx", "h", "hpp", "java", "kt", "py", "ipynb", "rs", "go", "js", "ts",
    "cs", "rb", "swift", "sh", "bat", "ps1",
];
#[rustfmt::skip]
const EXTENSIONS: &[&str] = &[
    "class", "jar", "pyc", "exe", "md",
    "rst", "tex", "pdf", "doc", "docx", "hwp", "html", "xml", "yaml",
    "yml", "toml", "ini", "cfg", "lock", "log", "desc", "png", "jpg", "jpeg", "gif",
    "svg", "db", "bak", "orig", "old", "rej", "swp", "swo", "tmp",
];

const OTHER_ARCHIVES: &[&str] = &["7z", "rar", "xz", "txz", "bz2", "zst", "egg", "alz"];

const DOCUMENTS: &[&str] = &["readme", "license", "makefile"];

/// Whether it is a program, a document, a hidden file or an editor's backup.
pub(super) fn is_litter(path: &str) -> bool {
    let name = file_name(path).to_ascii_lowercase();
    let extension = extension(path);
    let is_backup = name.ends_with('~')
        || name.starts_with("~$")
        || name.starts_with('#') && name.ends_with('#');
    let is_document = DOCUMENTS.iter().any(|start| name.starts_with(start))
        && Role::of(&extension) == Role::Unmarked;
    let is_by_extension = is_source_code(path) || EXTENSIONS.contains(&&*extension);
    is_backup || is_document || is_by_extension || path.split('/').any(is_hidden)
}

pub(super) fn is_source_code(path: &str) -> bool {
    SOURCE_CODE.contains(&&*extension(path))
}

/// A link to nothing matters only if its name is a case's or an answer's.
fn is_stray_link(file: &SourceFile) -> bool {
    matches!(file.place, Place::DeadLink(_)) && Name::of(&file.path).role == Role::Unmarked
}

/// Takes out the files that can hold no cases and no answers, and counts them as skipped.
pub(super) fn remove(files: &mut Vec<SourceFile>, skipped: &mut Skipped) {
    files.retain(|file| {
        if is_stray_link(file) {
            skipped.warn(&file.path, "skipped a link that leads nowhere");
        } else if is_litter(&file.path) {
            skipped.quietly();
        } else if OTHER_ARCHIVES.contains(&&*extension(&file.path)) {
            skipped.with_warning(&file.path, "skipped; unpack it if it holds cases");
        } else {
            return true;
        }
        false
    });
}

/// The files below a folder that are not hidden, in natural order.
pub fn files_in_order(folder: &Path) -> Vec<PathBuf> {
    let mut files = source::walk(folder, usize::MAX, &mut Skipped::default());
    files.retain(|file| !file.path.split('/').any(|name| name.starts_with('.') || is_hidden(name)));
    files.sort_by_cached_key(|file| natural_order(&file.path));
    files.iter().filter_map(SourceFile::on_disk).map(Path::to_owned).collect()
}
