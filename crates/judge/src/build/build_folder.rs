//! Keeping the runs of one program apart in the folder that they share, the one it was built in.
//!
//! Outside the sandbox a program can write beside itself, as by Python's `__file__`. Few do, so runs
//! go side by side until one is caught at it. From then on they take turns, each after a sweep.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{PoisonError, RwLock};
use std::time::SystemTime;

use crate::own_folder::remove_whole;

#[derive(Debug)]
pub(super) struct BuildFolder {
    path: PathBuf,
    as_built: FolderState,
    is_written_in: AtomicBool,
    turns: RwLock<()>,
}

#[derive(Debug, PartialEq, Eq)]
struct FolderState {
    entries: BTreeSet<PathBuf>,
    /// This also tells of a file that has come and gone.
    modified: SystemTime,
}

impl BuildFolder {
    pub(super) fn as_it_is_now(path: &Path) -> io::Result<Self> {
        Ok(Self {
            path: path.into(),
            as_built: FolderState::of(path)?,
            is_written_in: false.into(),
            turns: RwLock::default(),
        })
    }

    /// The result of a `run` that has seen no file of any other. It may be called twice.
    pub(super) fn run_apart<T>(&self, mut run: impl FnMut() -> T) -> io::Result<T> {
        {
            let _side_by_side = self.turns.read().unwrap_or_else(PoisonError::into_inner);
            if !self.is_written_in.load(Relaxed) {
                let result = run();
                if FolderState::of(&self.path)? == self.as_built {
                    return Ok(result);
                }
                self.is_written_in.store(true, Relaxed);
            }
        }
        let _alone = self.turns.write().unwrap_or_else(PoisonError::into_inner);
        for left in FolderState::of(&self.path)?.entries.difference(&self.as_built.entries) {
            remove_whole(left)?;
        }
        Ok(run())
    }
}

impl FolderState {
    fn of(folder: &Path) -> io::Result<Self> {
        let entries = folder.read_dir()?.map(|entry| Ok(entry?.path()));
        Ok(Self {
            entries: entries.collect::<io::Result<_>>()?,
            modified: folder.metadata()?.modified()?,
        })
    }
}
