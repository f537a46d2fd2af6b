//! Writing several files that belong together: all of them, or none.

use std::fs;
use std::io::{self, Cursor, Write};
use std::path::{Path, PathBuf};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::whole_file::WholeFile;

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
