//! What one run is given: its input, its arguments and its files.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use super::own_folder::{TEMPORARY_PREFIX, path_inside};
use crate::os;

/// What a program is given for one run. The paths lead from the run's own folder, which is the
/// current one of a built program.
#[derive(Clone, Copy, Debug, Default)]
pub struct Invocation<'a> {
    /// Its standard input.
    pub stdin: &'a [u8],
    /// These follow the program's name.
    pub arguments: &'a [String],
    /// The path and the content of each file that it finds.
    pub files: &'a [(&'a str, &'a [u8])],
    /// The empty folders that it finds.
    pub folders: &'a [&'a str],
    /// The file to read back as [`Run::wanted_file`](crate::Run::wanted_file).
    pub wanted_file: Option<&'a str>,
}

impl Invocation<'_> {
    pub(crate) fn write_into(&self, own_folder: &Path) -> io::Result<()> {
        for folder in self.folders {
            fs::create_dir_all(path_inside(own_folder, folder)?)?;
        }
        for (name, bytes) in self.files {
            fs::write(path_inside(own_folder, name)?, bytes)?;
        }
        Ok(())
    }

    /// The program may have left a link there, which we could follow to what it may not read.
    pub(crate) fn read_wanted_file(&self, own_folder: &Path, most_bytes: usize) -> Option<Vec<u8>> {
        let path = dunce::canonicalize(own_folder.join(self.wanted_file?)).ok()?;
        if !path.starts_with(own_folder) || !path.is_file() {
            return None;
        }
        let mut bytes = Vec::new();
        File::open(path).ok()?.take(most_bytes as u64).read_to_end(&mut bytes).ok()?;
        Some(bytes)
    }
}

/// In a container the folder in memory has only 64 MB, which all threads share.
const MOST_BYTES_IN_MEMORY: usize = 256 << 10;

/// The file that is a run's standard input.
///
/// Rewriting a file on disk costs a good part of what starting a small program does, so a small
/// input is kept in memory where that is possible.
#[derive(Debug)]
pub(crate) struct InputFile {
    in_memory: Option<NamedTempFile>,
    on_disk: NamedTempFile,
    is_in_memory: bool,
}

impl InputFile {
    pub(crate) fn new() -> io::Result<Self> {
        let make_in = |folder| NamedTempFile::with_prefix_in(TEMPORARY_PREFIX, folder).ok();
        Ok(Self {
            in_memory: os::FOLDER_IN_MEMORY.and_then(make_in),
            on_disk: NamedTempFile::with_prefix(TEMPORARY_PREFIX)?,
            is_in_memory: false,
        })
    }

    /// Where the last input that was written is.
    pub(crate) fn path(&self) -> &Path {
        self.in_memory.as_ref().filter(|_| self.is_in_memory).unwrap_or(&self.on_disk).path()
    }

    pub(crate) fn write(&mut self, input: &[u8]) -> io::Result<()> {
        let in_memory = self.in_memory.as_mut().filter(|_| input.len() <= MOST_BYTES_IN_MEMORY);
        self.is_in_memory =
            in_memory.is_some_and(|file| rewrite(file.as_file_mut(), input).is_ok());
        if self.is_in_memory { Ok(()) } else { rewrite(self.on_disk.as_file_mut(), input) }
    }
}

/// Emptying the file first would make some file systems write it to disk on each run.
fn rewrite(file: &mut File, bytes: &[u8]) -> io::Result<()> {
    file.rewind()?;
    file.write_all(bytes)?;
    file.set_len(bytes.len() as u64)
}
