//! Writing a file whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

/// A file that takes its name only once it is complete. Until then it is a hidden file beside its
/// place, which is removed if this is dropped.
pub struct WholeFile {
    file: File,
    /// `None` for a device or a pipe, which is written directly.
    draft: Option<TempPath>,
    path: PathBuf,
    replaces: bool,
}

impl WholeFile {
    /// Begins the file at `path`, or at the target of the link there.
    pub fn create(path: &Path) -> io::Result<Self> {
        let old = fs::metadata(path).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            let file = File::options().write(true).open(path)?;
            return Ok(Self { file, draft: None, path: path.into(), replaces: false });
        }
        let path = if old.is_some() { path.canonicalize()? } else { path.into() };
        let folder =
            path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let mut builder = tempfile::Builder::new();
        let create_new = |draft: &Path| File::create_new(draft);
        let (file, draft) =
            builder.prefix(".ladderpipe-").suffix(".tmp").make_in(folder, create_new)?.into_parts();
        if let Some(old) = &old {
            // Renaming would succeed even where writing is forbidden.
            File::options().write(true).open(&path)?;
            file.set_permissions(old.permissions())?;
        }
        Ok(Self { file, draft: Some(draft), path, replaces: old.is_some() })
    }

    /// The same with these contents, making any folders that are missing.
    pub fn holding(path: &Path, contents: &[u8]) -> io::Result<Self> {
        path.parent().map(fs::create_dir_all).transpose()?;
        let mut file = Self::create(path)?;
        file.write_all(contents).map(|()| file)
    }

    /// The hidden file, for a signal handler to remove.
    pub fn draft(&self) -> Option<&Path> {
        self.draft.as_deref()
    }

    /// Gives the file its name, in place of any that had it.
    pub fn finish(self) -> io::Result<()> {
        let Some(draft) = self.draft else { return Ok(()) };
        // Waiting for the disk is worth it only when there is an old file to lose.
        if self.replaces {
            self.file.sync_data()?;
        }
        Ok(draft.persist(self.path)?)
    }

    /// The same, but fails with `AlreadyExists` rather than replace a file.
    pub(crate) fn finish_new(self) -> io::Result<()> {
        self.draft.map_or(Ok(()), |draft| Ok(draft.persist_noclobber(self.path)?))
    }
}

impl Write for WholeFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
