//! Writing a file whole or not at all.
//!
//! What is written goes to a hidden draft, which takes its name only once it is complete.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError, RwLock};

use ladderpipe_core::Answer;
use tempfile::TempPath;

use super::guard::{Destination, folder_of};
use crate::files::AnswerFile;
use crate::lock::lock;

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

    /// The same with the contents and the permissions of the file `from`, safely on the disk.
    pub(super) fn copy_of(from: &Path, path: &Path) -> io::Result<Self> {
        let mut original = File::open(from)?;
        let mut copy = Self::create(path)?;
        copy.file.set_permissions(original.metadata()?.permissions())?;
        io::copy(&mut original, &mut copy.file)?;
        copy.file.sync_data()?;
        Ok(copy)
    }

    /// Its place, with links followed.
    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    /// The hidden file.
    pub(super) fn draft(&self) -> Option<&Path> {
        self.draft.as_ref().map(Draft::path)
    }

    /// Gives the file its name, in place of any that had it.
    pub fn finish(mut self) -> io::Result<()> {
        self.wait_for_disk()?;
        self.take_name()
    }

    /// Gives an input and its answer their names together. If the process is killed in between, the
    /// input is left with no answer rather than with an old one.
    pub fn finish_pair(mut input: Self, mut answer: Self) -> io::Result<()> {
        input.wait_for_disk()?;
        answer.wait_for_disk()?;
        without_interruption(|| {
            if answer.replaces {
                fs::remove_file(&answer.path)?;
            }
            input.take_name()?;
            answer.take_name()
        })
    }

    /// That is worth it only when there is an old file to lose.
    fn wait_for_disk(&self) -> io::Result<()> {
        if self.replaces { self.file.sync_data() } else { Ok(()) }
    }

    fn take_name(&mut self) -> io::Result<()> {
        self.draft.as_mut().map_or(Ok(()), |draft| draft.replace(&self.path))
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

static DRAFTS: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

/// Threads share it while they give files their names, and a process that exits takes it for good.
static RENAMING: RwLock<()> = RwLock::new(());

/// Makes [`remove_drafts_before_exit`] wait until these steps are done. They must not call this again.
pub(super) fn without_interruption<T>(steps: impl FnOnce() -> T) -> T {
    let _renaming = RENAMING.read().unwrap_or_else(PoisonError::into_inner);
    steps()
}

/// Waits for files that are taking their names together, removes every draft, and makes any thread
/// that would go on writing wait for ever. It is for a process that is about to exit.
pub fn remove_drafts_before_exit() {
    std::mem::forget(RENAMING.write());
    let drafts = lock(&DRAFTS);
    for draft in drafts.iter() {
        fs::remove_file(draft).ok();
    }
    std::mem::forget(drafts);
}

/// A hidden file, which is removed when this is dropped unless it has been given its name.
struct Draft {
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
    fn create_in(folder: &Path) -> io::Result<(File, Self)> {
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
    fn replace(&mut self, name: &Path) -> io::Result<()> {
        // On Windows `persist` fails for a long path, and while anything reads the old file.
        fs::rename(&self.path, name)?;
        self.path.disable_cleanup(true);
        Ok(())
    }

    /// The same, but fails with `AlreadyExists` rather than replace a file.
    fn add_as(self, name: &Path) -> io::Result<()> {
        Ok(self.path.persist_noclobber(name)?)
    }
}

impl AnswerFile {
    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether it was there when its folder was listed.
    pub fn exists(&self) -> bool {
        self.exists
    }

    /// Writes it whole. Returns `false` if it is already there and `force` is not set.
    pub fn write<'a>(
        &self,
        answers: impl IntoIterator<Item = &'a Answer>,
        force: bool,
    ) -> io::Result<bool> {
        let mut text = Vec::new();
        for (number, answer) in (1..).zip(answers) {
            if self.is_numbered {
                write!(text, "#{number} ")?;
            }
            writeln!(text, "{answer}")?;
        }
        self.write_bytes(&text, force)
    }

    /// The same with any contents.
    pub fn write_bytes(&self, contents: &[u8], force: bool) -> io::Result<bool> {
        if self.exists && !force {
            return Ok(false);
        }
        let file = WholeFile::holding(&self.path, contents)?;
        if self.exists {
            file.finish()?;
        } else {
            file.finish_new()?;
        }
        Ok(true)
    }
}

/// Writes files that must all be new. If one fails, it removes the others and says which that was.
pub fn add_new_files(files: &[(PathBuf, String)]) -> Result<(), (PathBuf, io::Error)> {
    without_interruption(|| {
        for (count, (path, text)) in files.iter().enumerate() {
            let written = WholeFile::holding(path, text.as_bytes()).and_then(WholeFile::finish_new);
            if let Err(error) = written {
                for (earlier, _) in &files[..count] {
                    fs::remove_file(earlier).ok();
                }
                return Err((path.clone(), error));
            }
        }
        Ok(())
    })
}
