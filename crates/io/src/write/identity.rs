//! Which file on the disk a path or standard output leads to.

use std::path::Path;

use file_id::FileId;
use same_file::Handle;

/// A plain file, as opposed to a folder, a pipe or a device.
pub(super) struct PlainFile {
    pub(super) id: FileId,
    pub(super) is_empty: bool,
}

impl PlainFile {
    pub(super) fn at(path: &Path) -> Option<Self> {
        let about = path.metadata().ok().filter(|about| about.is_file())?;
        Some(Self { id: id_at(path)?, is_empty: about.len() == 0 })
    }

    /// The file that the shell has opened with `>` or `>>`.
    pub(super) fn behind_standard_output() -> Option<Self> {
        Self::behind(&Handle::stdout().ok()?)
    }

    /// The file that the shell has opened with `<`.
    pub(super) fn behind_standard_input() -> Option<Self> {
        Self::behind(&Handle::stdin().ok()?)
    }

    fn behind(handle: &Handle) -> Option<Self> {
        let about = handle.as_file().metadata().ok().filter(|about| about.is_file())?;
        Some(Self { id: id_behind(handle)?, is_empty: about.len() == 0 })
    }
}

#[cfg(unix)]
pub(super) fn id_at(path: &Path) -> Option<FileId> {
    file_id::get_file_id(path).ok()
}

/// Windows has a longer id too, but an open file tells only this one without `unsafe`.
#[cfg(windows)]
pub(super) fn id_at(path: &Path) -> Option<FileId> {
    file_id::get_low_res_file_id(path).ok()
}

#[cfg(unix)]
fn id_behind(handle: &Handle) -> Option<FileId> {
    Some(FileId::new_inode(handle.dev(), handle.ino()))
}

/// Windows calls a pipe a file too, unless it is asked what the handle leads to.
#[cfg(windows)]
fn id_behind(handle: &Handle) -> Option<FileId> {
    let file = handle.as_file();
    winapi_util::file::typ(file).ok().filter(|kind| kind.is_disk())?;
    let about = winapi_util::file::information(file).ok()?;
    Some(FileId::new_low_res(about.volume_serial_number().try_into().ok()?, about.file_index()))
}
