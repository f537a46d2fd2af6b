//! The files that are skipped for their names alone.

use std::path::{Path, PathBuf};

use super::markers::{Name, Role};
use super::natural_order;
use crate::read::source::path::{ascii_lower_case, extension, file_name, is_hidden};
use crate::read::source::{self, Skip, Skipped, SourceFile};

#[rustfmt::skip]
const SOURCE_CODE: &[&str] = &[
    "c", "cc", "cpp", "cxx", "h", "hpp", "java", "kt", "py", "ipynb", "rs", "go", "js", "ts",
    "cs", "rb", "swift", "sh", "bat", "ps1",
];
#[rustfmt::skip]
const OTHER_EXTENSIONS: &[&str] = &[
    "class", "jar", "pyc", "exe", "md",
    "rst", "tex", "pdf", "doc", "docx", "hwp", "html", "xml", "yaml",
    "yml", "toml", "ini", "cfg", "lock", "log", "desc", "png", "jpg", "jpeg", "gif",
    "svg", "db", "bak", "orig", "old", "rej", "swp", "swo", "tmp",
];

const OTHER_ARCHIVES: &[&str] = &["7z", "rar", "xz", "txz", "bz2", "zst", "egg", "alz"];

const DOCUMENTS: &[&str] = &["readme", "license", "makefile"];

/// Whether it is a program, a document, a hidden file or an editor's backup.
pub(super) fn is_litter(path: &str) -> bool {
    let name = ascii_lower_case(file_name(path));
    let extension = extension(path);
    let is_backup = name.ends_with('~')
        || name.starts_with("~$")
        || name.starts_with('#') && name.ends_with('#');
    let is_document = DOCUMENTS.iter().any(|start| name.starts_with(start))
        && Role::of(&extension) == Role::Unmarked;
    let is_by_extension =
        SOURCE_CODE.contains(&&*extension) || OTHER_EXTENSIONS.contains(&&*extension);
    is_backup || is_document || is_by_extension || path.split('/').any(is_hidden)
}

pub(super) fn is_source_code(path: &str) -> bool {
    SOURCE_CODE.contains(&&*extension(path))
}

/// A link to nothing matters only if its name is a case's or an answer's.
fn is_stray_link(file: &SourceFile) -> bool {
    file.is_dead_link() && Name::of(&file.path).role == Role::Unmarked
}

/// Takes out the files that can hold no cases and no answers, and counts them as skipped.
pub(super) fn remove_litter(files: &mut Vec<SourceFile>, skipped: &mut Skipped) {
    skipped.take_out(files, |file| {
        if is_stray_link(file) {
            Some(Skip::WarningOnly("skipped a link that leads nowhere"))
        } else if is_litter(&file.path) {
            Some(Skip::Quietly)
        } else if OTHER_ARCHIVES.contains(&&*extension(&file.path)) {
            Some(Skip::WithWarning("skipped; unpack it if it holds cases"))
        } else {
            None
        }
    });
}

/// The files below a folder that are not hidden, in natural order. What cannot be read, such as a
/// link that leads nowhere, is among them, so that nothing is passed over in silence.
pub fn files_in_order(folder: &Path) -> Vec<PathBuf> {
    let mut files = source::walk(folder, usize::MAX, &mut Skipped::default());
    files.retain(|file| !file.path.split('/').any(|name| name.starts_with('.') || is_hidden(name)));
    natural_order::sort_by_path(&mut files);
    let place =
        |file: &SourceFile| file.on_disk().map_or_else(|| folder.join(&file.path), Into::into);
    files.iter().map(place).collect()
}
