//! Writing a file whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::destination::{Destination, folder_of};
use super::drafts::Draft;
use crate::read::{Handiwork, is_result_table};

/// A file that takes its name only once it is complete. Until then it is a hidden file beside its
/// place, which is removed if this is dropped.
pub struct WholeFile {
    file: File,
    /// `None` for a device or a pipe, which is written directly.
    draft: Option<Draft>,
    path: PathBuf,
    /// Whether there is an old file to lose.
    replaces: bool,
}

impl WholeFile {
    /// Begins the file at `path`, or at the target of the link there.
    pub fn create(path: &Path) -> io::Result<Self> {
        let Destination::File(path) = Destination::of(path) else {
            // On Windows the right to append does not open the console or a pipe.
            let file = File::options().write(true).append(cfg!(unix)).open(path)?;
            return Ok(Self { file, draft: None, path: path.into(), replaces: false });
        };
        let old = fs::metadata(&path).ok();
        let (file, draft) = Draft::create_in(folder_of(&path))?;
        if let Some(old) = &old {
            // Renaming would succeed even where writing is forbidden.
            File::options().write(true).open(&path)?;
            file.set_permissions(old.permissions())?;
        }
        Ok(Self { file, draft: Some(draft), path, replaces: old.is_some() })
    }

    /// The same with these contents, making any folders that are missing.
    pub fn holding(path: &Path, contents: &[u8]) -> io::Result<Self> {
        fs::create_dir_all(folder_of(path))?;
        let mut file = Self::create(path)?;
        file.write_all(contents)?;
        Ok(file)
    }

    /// The hidden file.
    fn draft(&self) -> Option<&Path> {
        self.draft.as_ref().map(Draft::path)
    }

    /// Whether finishing would put other contents in the place of a file that is not empty.
    pub fn would_change_a_file(&self) -> bool {
        let size = |path: &Path| fs::metadata(path).map_or(0, |about| about.len());
        let Some(draft) = self.draft() else { return false };
        let old_size = size(&self.path);
        old_size > 0
            && (old_size != size(draft) || fs::read(&self.path).ok() != fs::read(draft).ok())
    }

    /// Whether the file in its place is the result table of an earlier run.
    pub fn replaces_a_result_table(&self) -> bool {
        self.replaces && is_result_table(&self.path)
    }

    /// What would be lost with the file in its place. A report that quotes a case is no loss.
    pub fn replaced_handiwork(&self) -> Option<Handiwork> {
        if !self.replaces {
            return None;
        }
        let handiwork = Handiwork::at(&self.path)?;
        let is_report = handiwork == Handiwork::Cases && self.replaces_a_result_table();
        (!is_report).then_some(handiwork)
    }

    /// Gives the file its name, in place of any that had it.
    pub fn finish(self) -> io::Result<()> {
        let Some(draft) = self.draft else { return Ok(()) };
        // Waiting for the disk is worth it only when there is an old file to lose.
        if self.replaces {
            self.file.sync_data()?;
        }
        draft.replace(&self.path)
    }

    /// The same, but fails with `AlreadyExists` rather than replace a file.
    pub(crate) fn finish_new(self) -> io::Result<()> {
        match self.draft {
            Some(draft) => draft.add_as(&self.path),
            None => Ok(()),
        }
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
