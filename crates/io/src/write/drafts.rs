//! The hidden files that are being written, so that an interrupt can remove them.
//!
//! The list is the process's own, because a signal is.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use tempfile::TempPath;

use crate::lock::lock;

static DRAFTS: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

/// Removes every draft, and makes any thread that would begin another wait for ever. It is for a
/// process that is about to exit.
pub fn remove_drafts_before_exit() {
    let drafts = lock(&DRAFTS);
    for draft in drafts.iter() {
        fs::remove_file(draft).ok();
    }
    std::mem::forget(drafts);
}

/// A hidden file, which is removed when this is dropped unless it has been given its name.
pub(super) struct Draft {
    // Fields are dropped in order, so the file is gone before it leaves the list.
    path: TempPath,
    _listed: ListedDraft,
}

struct ListedDraft(PathBuf);

impl Drop for ListedDraft {
    fn drop(&mut self) {
        lock(&DRAFTS).remove(&self.0);
    }
}

impl Draft {
    pub(super) fn create_in(folder: &Path) -> io::Result<(File, Self)> {
        let mut drafts = lock(&DRAFTS);
        let mut builder = tempfile::Builder::new();
        builder.prefix(".ladderpipe-").suffix(".tmp");
        let (file, path) = builder.make_in(folder, |path| File::create_new(path))?.into_parts();
        drafts.insert(path.to_path_buf());
        Ok((file, Self { _listed: ListedDraft(path.to_path_buf()), path }))
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    /// Gives it this name, in place of any file that has it.
    pub(super) fn replace(mut self, name: &Path) -> io::Result<()> {
        // On Windows `persist` fails for a long path, and while anything reads the old file.
        fs::rename(&self.path, name)?;
        self.path.disable_cleanup(true);
        Ok(())
    }

    /// The same, but fails with `AlreadyExists` rather than replace a file.
    pub(super) fn add_as(self, name: &Path) -> io::Result<()> {
        Ok(self.path.persist_noclobber(name)?)
    }
}
