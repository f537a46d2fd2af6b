//! A temporary folder in which a program may leave anything.

use std::fs::{self, Permissions};
use std::io;
use std::path::{Component, Path, PathBuf};

use ladderpipe_messages::Message;
use tempfile::TempDir;

use crate::os;

pub(crate) const TEMPORARY_PREFIX: &str = "ladderpipe-";

/// It is removed, with all that it holds, when it is dropped.
#[derive(Debug)]
pub(crate) struct OwnFolder {
    path: PathBuf,
    first_permissions: Permissions,
}

impl OwnFolder {
    pub(crate) fn new() -> io::Result<Self> {
        let mut made = Err(io::ErrorKind::NotFound.into());
        for place in os::temporary_folders() {
            made = made.or_else(|_| TempDir::with_prefix_in(TEMPORARY_PREFIX, place));
        }
        let made = made.map_err(|error: io::Error| {
            io::Error::new(
                error.kind(),
                Message::new("no-temporary-folder").saying("cause", Message::of_io(&error)),
            )
        })?;
        os::open_to_owner(made.path())?;
        // Runtimes spell the path without its links in their traces, where it has to be recognised.
        let path = dunce::canonicalize(made.path())?;
        let first_permissions = path.metadata()?.permissions();
        let _ = made.keep();
        Ok(Self { path, first_permissions })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Removes what a run has left. The folder is replaced only if it has to be, since the
    /// sandbox's rules for it would have to be made again.
    pub(crate) fn clear(&mut self) -> io::Result<()> {
        if self.is_as_new() {
            return Ok(());
        }
        if self.has_its_first_permissions() {
            let entries = self.path.read_dir().into_iter().flatten().flatten();
            // What cannot be removed is noticed below.
            entries.for_each(|entry| drop(remove_whole(&entry.path())));
        }
        if !self.is_as_new() {
            *self = Self::new()?;
        }
        Ok(())
    }

    fn has_its_first_permissions(&self) -> bool {
        let about = self.path.symlink_metadata();
        about.is_ok_and(|about| about.is_dir() && about.permissions() == self.first_permissions)
    }

    fn is_as_new(&self) -> bool {
        self.has_its_first_permissions()
            && self.path.read_dir().is_ok_and(|mut entries| entries.next().is_none())
    }
}

impl Drop for OwnFolder {
    fn drop(&mut self) {
        // What cannot be removed stays in the system's temporary folder, where no program will run.
        let _ = remove_whole(&self.path);
    }
}

/// Fails if the `name` would lead out of the folder.
pub(crate) fn path_inside(folder: &Path, name: &str) -> io::Result<PathBuf> {
    if Path::new(name).components().all(|step| matches!(step, Component::Normal(_))) {
        return Ok(folder.join(name));
    }
    Err(io::Error::other(Message::new("outside-own-folder").with("name", name)))
}

/// `fs::remove_dir_all` gives up at a folder without permissions, and runs out of descriptors or of
/// stack in a deep one. So each folder is opened up, and moved to the top before it is entered.
pub(crate) fn remove_whole(top: &Path) -> io::Result<()> {
    if !top.symlink_metadata()?.is_dir() {
        return fs::remove_file(top);
    }
    os::open_to_owner(top)?;
    let mut inner_folders = remove_files_in(top)?;
    let mut unused_names =
        (0_u64..).map(|number| top.join(number.to_string())).filter(|name| !name.exists());
    while let Some(folder) = inner_folders.pop() {
        for (deeper, name) in remove_files_in(&folder)?.into_iter().zip(&mut unused_names) {
            fs::rename(deeper, &name)?;
            inner_folders.push(name);
        }
        fs::remove_dir(folder)?;
    }
    fs::remove_dir(top)
}

/// Returns the folders that are left in it, opened up. Links are removed, and never followed.
fn remove_files_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut folders = Vec::new();
    for entry in folder.read_dir()? {
        let entry = entry?;
        if entry.file_type()?.is_dir() {
            os::open_to_owner(&entry.path())?;
            folders.push(entry.path());
        } else {
            fs::remove_file(entry.path())?;
        }
    }
    Ok(folders)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_is_as_new_until_something_is_left_in_it() {
        let folder = OwnFolder::new().unwrap();
        assert!(folder.is_as_new());
        fs::write(folder.path().join(".log"), "").unwrap();
        assert!(!folder.is_as_new());
    }

    #[test]
    fn folders_nested_deeper_than_a_path_can_reach_are_removed() {
        let folder = OwnFolder::new().unwrap();
        let top = folder.path().to_owned();
        fs::create_dir(top.join("0")).unwrap();
        fs::write(top.join("0/file"), "").unwrap();
        for _ in 0..20 {
            fs::create_dir(top.join("1")).unwrap();
            fs::rename(top.join("0"), top.join("1").join("x".repeat(250))).unwrap();
            fs::rename(top.join("1"), top.join("0")).unwrap();
        }
        drop(folder);
        assert!(!top.exists());
    }
}
