//! All that a folder or an archive holds, for a job that reads other things than cases.

use std::io::Read;
use std::path::{Path, PathBuf};

use super::layout::natural_order;
use super::source::{self, Place, Skipped, SourceFile, Unpacker};
use crate::fault::Fault;

/// So many archives in an archive may pass a limit and cost only themselves. Each may have filled
/// the temporary folder up to that limit first.
const OVERSIZED_ARCHIVES_BORNE: usize = 3;

/// The files below a folder or in an archive. An archive among them counts as a folder.
pub struct FileTree {
    /// In natural order. None is in a hidden folder.
    pub files: Vec<TreeFile>,
    /// The folders that hold no file of their own, each ending in `/`.
    pub bare_folders: Vec<String>,
    /// The archives on the disk that were opened.
    pub archives: Vec<PathBuf>,
    /// What the user should know.
    pub warnings: Vec<String>,
}

/// A file, or something that cannot be read or unpacked.
pub struct TreeFile(SourceFile);

impl FileTree {
    /// `None` if `path` is neither a folder nor an archive. Of the archives in a folder, only those
    /// whose paths are `wanted` are opened.
    ///
    /// It fails if `path` is an archive that is damaged or past a limit.
    pub fn of(path: &Path, wanted: impl Fn(&str) -> bool) -> Result<Option<Self>, Fault> {
        let mut skipped = Skipped::default();
        let mut unpacker = Unpacker::default();
        unpacker.oversized_borne = OVERSIZED_ARCHIVES_BORNE;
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
        natural_order::sort(&mut files);
        Ok(Some(Self {
            files: files.into_iter().map(TreeFile).collect(),
            bare_folders: skipped.bare_folders,
            archives: unpacker.on_disk,
            warnings: skipped.warnings,
        }))
    }
}

impl TreeFile {
    /// A file that stands by itself.
    pub fn lone(path: &Path) -> Self {
        Self(SourceFile::named(path, String::new()))
    }

    /// Below the root, with `/` between folders. It is `.` for a root that cannot be read.
    pub fn path(&self) -> &str {
        &self.0.path
    }

    /// `None` if it is in an archive, or has a [fault](Self::fault).
    pub fn on_disk(&self) -> Option<PathBuf> {
        self.0.on_disk().map(PathBuf::from)
    }

    /// Its bytes, as far as they are known before it is read.
    pub fn size(&self) -> u64 {
        self.0.size.unwrap_or(0)
    }

    /// Why it cannot be read, if listing it has shown that already.
    pub fn fault(&self) -> Option<&Fault> {
        match &self.0.place {
            Place::Broken(fault) | Place::DeadLink(fault) => Some(fault),
            _ => None,
        }
    }

    /// Whether it is a link that leads nowhere.
    pub fn is_dead_link(&self) -> bool {
        matches!(self.0.place, Place::DeadLink(_))
    }

    /// Whether its name is that of an archive which we can open.
    pub fn is_named_as_archive(&self) -> bool {
        source::is_named_as_archive(&self.0.path)
    }

    /// Its first `most` bytes. It fails if they cannot be read.
    pub fn read(&self, most: usize) -> Result<Vec<u8>, Fault> {
        let mut bytes = Vec::new();
        self.0.stream()?.take(most as u64).read_to_end(&mut bytes).map_err(Fault::unreadable)?;
        Ok(bytes)
    }
}
