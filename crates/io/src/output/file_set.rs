//! Many files that belong together, written into a folder or a zip.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, Cursor, Write};
use std::path::{Path, PathBuf};

use ladderpipe_messages::Message;
use walkdir::WalkDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::kind::OutputKind;
use super::output_file::{KeptCopy, OutputFile, cannot_write};
use super::record::{Checksum, Record};
use super::whole_file::without_interruption;

/// Files by their paths below some folder, with `/` between folders.
#[derive(Default)]
pub struct FileSet {
    files: Vec<FileInSet>,
}

struct FileInSet {
    path: String,
    contents: Vec<u8>,
    without_times: Option<Vec<u8>>,
}

impl FileSet {
    /// Adds a file.
    pub fn add(&mut self, path: String, contents: impl Into<Vec<u8>>) {
        self.files.push(FileInSet { path, contents: contents.into(), without_times: None });
    }

    /// Adds a file that holds measured times, with what it says apart from those. See
    /// [`OutputFile::set_without_times`].
    pub fn add_timed(
        &mut self,
        path: String,
        contents: impl Into<Vec<u8>>,
        without_times: impl Into<Vec<u8>>,
    ) {
        let without_times = Some(without_times.into());
        self.files.push(FileInSet { path, contents: contents.into(), without_times });
    }

    /// Each file's place below `folder`, with its contents.
    pub fn below(&self, folder: &Path) -> impl Iterator<Item = (PathBuf, &[u8])> {
        self.files.iter().map(move |file| (place_below(folder, &file.path), &*file.contents))
    }

    /// The bytes of a zip. The same files always give the same bytes.
    pub fn zipped(&self) -> io::Result<Vec<u8>> {
        let options = SimpleFileOptions::DEFAULT.system(zip::System::Unix);
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for file in &self.files {
            zip.start_file(&file.path, options)?;
            zip.write_all(&file.contents)?;
        }
        Ok(zip.finish()?.into_inner())
    }

    /// What the zip says apart from measured times.
    pub fn without_times(&self) -> Vec<u8> {
        let mut all = Vec::new();
        for file in &self.files {
            all.extend(file.path.as_bytes());
            all.extend(file.without_times.as_ref().unwrap_or(&file.contents));
        }
        all
    }

    /// Fails where [`FileSet::write_each`] would refuse files of these paths. A caller asks this
    /// before the long work. Its errors name their paths.
    pub fn check_each(
        folder: &Path,
        paths: impl IntoIterator<Item = impl AsRef<str>>,
        kind: &OutputKind,
        force: bool,
    ) -> io::Result<()> {
        paths.into_iter().try_for_each(|path| {
            let place = place_below(folder, path.as_ref());
            check_way_to(&place).map_err(|error| cannot_write(folder, error))?;
            OutputFile::check(&place, kind, force)
        })
    }

    /// Writes each below `folder` as an [`OutputFile`], and none if one is refused. It adds the
    /// earlier versions to `kept`, which holds them even if a later file fails.
    pub fn write_each(
        &self,
        folder: &Path,
        kind: &OutputKind,
        force: bool,
        kept: &mut Vec<KeptCopy>,
    ) -> io::Result<()> {
        Self::check_each(folder, self.files.iter().map(|file| &file.path), kind, force)?;
        for file in &self.files {
            let place = place_below(folder, &file.path);
            create_folder_of(&place).map_err(|error| cannot_write(folder, error))?;
            let mut output = OutputFile::create(&place, kind.clone(), force)?;
            output.write_all(&file.contents)?;
            if let Some(contents) = &file.without_times {
                output.set_without_times(contents);
            }
            kept.extend(output.finish()?);
        }
        Ok(())
    }

    /// The files in `folder`, if it holds just what [`FileSet::write_all`] has left there.
    pub fn earlier_files(folder: &Path) -> Option<Vec<PathBuf>> {
        let record = Record::of(folder)?;
        let mut files = Vec::new();
        for entry in WalkDir::new(folder).min_depth(1) {
            let entry = entry.ok()?;
            if entry.file_type().is_file() {
                let checksum = Checksum::of_file(entry.path()).ok()?;
                files.push((entry.into_path(), checksum));
            } else if !entry.file_type().is_dir() {
                return None;
            }
        }
        let is_as_written = Checksum::of_folder(folder, &mut files) == record.checksum;
        is_as_written.then(|| files.into_iter().map(|(path, _)| path).collect())
    }

    /// Writes them all below `folder` or none, in place of any files of the same names and of the
    /// `earlier` ones.
    ///
    /// They are written to a hidden folder first, and moved only once all are complete. If
    /// `is_stopped` says so before that, it fails and leaves nothing.
    pub fn write_all(
        &self,
        folder: &Path,
        earlier: &[PathBuf],
        is_stopped: impl Fn() -> bool,
    ) -> io::Result<()> {
        self.below(folder).try_for_each(|(place, _)| check_way_to(&place))?;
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
        // Every old file leaves before the first new one comes, so that not even a kill can leave
        // an input beside the answer to another.
        let mut moves = Vec::new();
        if folder.exists() {
            let same_names = self.below(&folder).map(|(place, _)| place);
            let mut old: BTreeSet<_> =
                same_names.filter(|it| it.symlink_metadata().is_ok()).collect();
            for file in earlier {
                old.insert(std::path::absolute(file)?);
            }
            let aside = (0..).map(|number| hidden.path().join(format!("{number}")));
            moves.extend(old.into_iter().zip(aside));
            let new = self.below(&draft).zip(self.below(&folder));
            moves.extend(new.map(|((from, _), (to, _))| (from, to)));
        } else {
            moves.push((draft, folder.clone()));
        }
        without_interruption(|| {
            move_all_or_none(&moves)?;
            drop(hidden);
            let with_checksum = |(place, contents)| (place, Checksum::of(contents));
            let mut files: Vec<_> = self.below(&folder).map(with_checksum).collect();
            let checksum = Checksum::of_folder(&folder, &mut files);
            let kind = OutputKind::Cases.name().into();
            Record { kind, checksum, without_times: None }.save(&folder);
            Ok(())
        })
    }
}

fn move_all_or_none(moves: &[(PathBuf, PathBuf)]) -> io::Result<()> {
    for (count, (from, to)) in moves.iter().enumerate() {
        if let Err(error) = create_folder_of(to).and_then(|()| fs::rename(from, to)) {
            for (from, to) in moves[..count].iter().rev() {
                fs::rename(to, from).ok();
            }
            return Err(error);
        }
    }
    Ok(())
}

fn place_below(folder: &Path, path: &str) -> PathBuf {
    let mut place = folder.to_owned();
    place.extend(path.split('/'));
    place
}

/// Fails if a folder stands where the file is to go, or a file where a folder is.
fn check_way_to(place: &Path) -> io::Result<()> {
    if place.is_dir() {
        return Err(io::Error::other(
            Message::new("write-onto-folder").with("path", place.display()),
        ));
    }
    match place.ancestors().skip(1).find(|above| above.is_file()) {
        Some(file) => {
            Err(io::Error::other(Message::new("write-below-file").with("path", file.display())))
        }
        None => Ok(()),
    }
}

fn create_folder_of(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)
}
