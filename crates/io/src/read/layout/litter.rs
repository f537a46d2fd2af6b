//! The files that are skipped for their names alone.

use std::path::{Path, PathBuf};

use super::markers::{Name, Role};
use crate::read::source::path::{extension, file_name, is_hidden, natural_order};
use crate::read::source::{self, Place, Skipped, SourceFile, WORKBOOK};

#[rustfmt::skip]
const EXTENSIONS: &[&str] = &[
    "c", "cc", "cpp", "cxx", "h", "hpp", "java", "class", "jar", "kt", "py", "pyc",
    "ipynb", "rs", "go", "js", "ts", "cs", "rb", "swift", "sh", "bat", "ps1", "exe", "md",
    "rst", "tex", "pdf", "doc", "docx", "hwp", "html", "xml", "json", "jsonl", "yaml",
    "yml", "toml", "ini", "cfg", "lock", "log", "desc", "png", "jpg", "jpeg", "gif",
    "svg", "db", "bak", "orig", "old", "rej", "swp", "swo", "tmp",
];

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
    is_backup || is_document || EXTENSIONS.contains(&&*extension) || path.split('/').any(is_hidden)
}

/// A link to nothing matters only if its name is a case's or an answer's.
pub(super) fn is_stray_link(file: &SourceFile) -> bool {
    matches!(file.place, Place::DeadLink(_)) && Name::of(&file.path).role == Role::Unmarked
}

/// The files that may hold cases or answers, with those of any zip in its place.
pub(super) fn without_litter(files: Vec<SourceFile>, skipped: &mut Skipped) -> Vec<SourceFile> {
    let mut kept = Vec::with_capacity(files.len());
    for file in files {
        match (&*extension(&file.path), file.on_disk()) {
            _ if is_stray_link(&file) => {
                skipped.warn(&file.path, "skipped a link that leads nowhere");
            }
            _ if is_litter(&file.path) => skipped.quietly(),
            ("xlsx" | "xlsm" | "xls" | "ods", _) => {
                skipped.with_warning(&file.path, &format!("skipped; {WORKBOOK}"));
            }
            ("zip", Some(zip)) => match source::members(zip) {
                Ok(mut members) => {
                    for member in &mut members {
                        member.path = format!("{}/{}", file.path, member.path);
                    }
                    kept.extend(without_litter(members, skipped));
                }
                Err(fault) => kept.push(SourceFile { place: Place::Broken(fault), ..file }),
            },
            ("zip" | "7z" | "rar" | "tar" | "gz" | "tgz" | "xz", _) => {
                skipped.with_warning(&file.path, "skipped; unpack it if it holds cases");
            }
            _ => kept.push(file),
        }
    }
    kept
}

/// The files below a folder that are not hidden, in natural order.
pub fn files_in_order(folder: &Path) -> Vec<PathBuf> {
    let mut files = source::walk(folder, usize::MAX, &mut Skipped::default());
    files.retain(|file| !is_hidden(file_name(&file.path)));
    files.sort_by_cached_key(|file| natural_order(&file.path));
    files.iter().filter_map(SourceFile::on_disk).map(Path::to_owned).collect()
}
