//! Writing a file, or a set of files, whole or not at all.
//!
//! What is written goes to a hidden draft, which takes its name only once it is complete.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Cursor, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use ladderpipe_core::Answer;
use tempfile::TempPath;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::guard::{Destination, folder_of};
use crate::files::AnswerFile;
use crate::lock::lock;
use crate::pairing::ProtectedContent;
use crate::results::is_result_table;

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
    pub fn protected_content(&self) -> Option<ProtectedContent> {
        if !self.replaces {
            return None;
        }
        let content = ProtectedContent::at(&self.path)?;
        let is_report = content == ProtectedContent::Cases && self.replaces_a_result_table();
        (!is_report).then_some(content)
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
    fn replace(mut self, name: &Path) -> io::Result<()> {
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
        if self.exists && !force {
            return Ok(false);
        }
        let mut text = Vec::new();
        for (number, answer) in (1..).zip(answers) {
            if self.is_numbered {
                write!(text, "#{number} ")?;
            }
            writeln!(text, "{answer}")?;
        }
        let file = WholeFile::holding(&self.path, &text)?;
        if self.exists {
            file.finish()?;
        } else {
            file.finish_new()?;
        }
        Ok(true)
    }
}

/// Files by their paths below some folder, with `/` between folders.
#[derive(Default)]
pub struct FileSet {
    files: Vec<(String, Vec<u8>)>,
}

impl FileSet {
    /// Adds a file.
    pub fn add(&mut self, path: String, contents: impl Into<Vec<u8>>) {
        self.files.push((path, contents.into()));
    }

    /// Each file's place below `folder`, with its contents.
    pub fn below(&self, folder: &Path) -> impl Iterator<Item = (PathBuf, &[u8])> {
        self.files.iter().map(move |(path, contents)| {
            let mut place = folder.to_owned();
            place.extend(path.split('/'));
            (place, &**contents)
        })
    }

    /// The bytes of a zip. The same files always give the same bytes.
    pub fn zipped(&self) -> io::Result<Vec<u8>> {
        let options = SimpleFileOptions::DEFAULT.system(zip::System::Unix);
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, contents) in &self.files {
            zip.start_file(path, options)?;
            zip.write_all(contents)?;
        }
        Ok(zip.finish()?.into_inner())
    }

    /// Writes them below `folder`, in place of any files of the same names.
    ///
    /// They are written to a hidden folder first, and moved only once all are complete. If
    /// `is_stopped` says so before that, it fails and leaves nothing.
    pub fn write_folder(&self, folder: &Path, is_stopped: impl Fn() -> bool) -> io::Result<()> {
        self.check_places(folder)?;
        let folder = std::path::absolute(folder)?;
        let nearest = folder.ancestors().find(|above| above.is_dir()).unwrap_or(&folder);
        let hidden = tempfile::Builder::new().prefix(".ladderpipe-").tempdir_in(nearest)?;
        let draft = hidden.path().join("draft");
        fs::create_dir(&draft)?;
        for (path, contents) in self.below(&draft) {
            if is_stopped() {
                return Err(io::ErrorKind::Interrupted.into());
            }
            create_folder_of(&path)?;
            fs::write(path, contents)?;
        }
        if !folder.exists() {
            create_folder_of(&folder)?;
            return fs::rename(draft, folder);
        }
        for ((from, _), (to, _)) in self.below(&draft).zip(self.below(&folder)) {
            create_folder_of(&to)?;
            fs::rename(from, to)?;
        }
        Ok(())
    }

    /// Fails if a folder stands where a file is to go, or a file where a folder is.
    fn check_places(&self, folder: &Path) -> io::Result<()> {
        for (path, _) in self.below(folder) {
            if path.is_dir() {
                return Err(io::Error::other(format!("{} is a folder", path.display())));
            }
            if let Some(file) = path.ancestors().skip(1).find(|above| above.is_file()) {
                return Err(io::Error::other(format!("{} is not a folder", file.display())));
            }
        }
        Ok(())
    }
}

fn create_folder_of(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)
}

/// Writes files that must all be new. If one fails, it removes the others and says which that was.
pub fn add_new_files(files: &[(PathBuf, String)]) -> Result<(), (PathBuf, io::Error)> {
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
}
