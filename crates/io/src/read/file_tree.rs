//! All that a folder or an archive holds, for a job that reads other things than cases.

use std::path::{Path, PathBuf};

use super::layout::natural_order;
use super::source::{self, Skipped, SourceFile, Unpacker};
use crate::fault::Fault;

/// So many archives in an archive may pass a limit and cost only themselves. Each may have filled
/// the temporary folder up to that limit first.
const OVERSIZED_ARCHIVES_TOLERATED: usize = 3;

/// The files below a folder or in an archive. An archive among them counts as a folder.
pub struct FileTree {
    /// In natural order. None is in a hidden folder.
    pub files: Vec<SourceFile>,
    /// The folders that hold no file of their own, each ending in `/`.
    pub bare_folders: Vec<String>,
    /// The archives on the disk that were opened.
    pub archives: Vec<PathBuf>,
    /// What the user should know.
    pub warnings: Vec<String>,
}

impl FileTree {
    /// `None` if `path` is neither a folder nor an archive. Of the archives in a folder, only those
    /// whose paths are `wanted` are opened.
    ///
    /// It fails if `path` is an archive that is damaged or past a limit.
    pub fn of(path: &Path, wanted: impl Fn(&str) -> bool) -> Result<Option<Self>, Fault> {
        let mut skipped = Skipped::default();
        let mut unpacker = Unpacker::default();
        unpacker.oversized_tolerated = OVERSIZED_ARCHIVES_TOLERATED;
        let mut files = if path.is_dir() {
            let all = source::walk(path, usize::MAX, &mut skipped).into_iter();
            let (opened, mut files): (Vec<_>, Vec<_>) =
                all.partition(|file| source::is_named_as_archive(&file.path) && wanted(&file.path));
            files.extend(unpacker.unpack_among(opened, &mut skipped));
            files
        } else {
            let name = path.to_string_lossy();
            let archive = SourceFile::named(path, name.to_string());
            let unpacked = unpacker.unpack_source(&archive, &mut skipped);
            let Some(files) = unpacked.map_err(|fault| fault.in_file(&name))? else {
                return Ok(None);
            };
            files
        };
        natural_order::sort_by_path(&mut files);
        Ok(Some(Self {
            files,
            bare_folders: skipped.bare_folders,
            archives: unpacker.on_disk,
            warnings: skipped.warnings,
        }))
    }
}
