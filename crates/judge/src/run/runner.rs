//! Running programs, one after another.

use std::io::{self, Seek, Write};
use std::process::Command;

use tempfile::{NamedTempFile, TempDir};

use crate::build::program::Program;
use crate::cancel::Cancel;
use crate::error::Error;
use crate::os;
use crate::platform::check_platform;
use crate::run::helper::client::Helper;
use crate::run::limits::Limits;
use crate::run::outcome::Run;
use crate::run::supervise::{JobKind, supervise};

const TEMPORARY_PREFIX: &str = "ladderpipe-";

/// Runs one program at a time. Keep one for each thread.
#[derive(Debug)]
pub struct Runner {
    input: NamedTempFile,
    /// Built programs run here, so that those on other threads do not share their scratch files.
    folder: TempDir,
    helper: Option<Helper>,
    cancel: Cancel,
}

impl Runner {
    /// Starts programs from this process. A program's peak memory then reads no lower than this
    /// process's own, and an orphan that has left its process group is not found.
    ///
    /// # Errors
    ///
    /// [`Error::Io`] if its temporary file or folder cannot be made, and [`Error::Unsupported`] on
    /// anything but Unix.
    pub fn new() -> Result<Self, Error> {
        check_platform()?;
        Ok(Self {
            input: new_input_file()?,
            folder: TempDir::with_prefix(TEMPORARY_PREFIX)?,
            helper: None,
            cancel: Cancel::process_wide().clone(),
        })
    }

    /// Starts programs from a helper, which has neither fault. `command` must call
    /// [`serve`](crate::serve); usually it is this binary with a hidden argument.
    ///
    /// # Errors
    ///
    /// Those of [`Runner::new`], and [`Error::Io`] if `command` cannot start.
    pub fn with_helper(command: Command) -> Result<Self, Error> {
        let mut runner = Self::new()?;
        runner.helper = Some(Helper::start(command)?);
        Ok(runner)
    }

    /// The same runner, whose runs end with [`Error::Interrupted`] once `cancel` is cancelled.
    /// `cancel` takes the place of [`interrupt`](crate::interrupt), and of any earlier [`Cancel`].
    #[must_use]
    pub fn until(mut self, cancel: &Cancel) -> Runner {
        self.cancel = cancel.clone();
        self
    }

    /// Runs `program` with `input` as its standard input.
    ///
    /// # Errors
    ///
    /// [`Error::Interrupted`] if it is cancelled, and [`Error::Io`] if the input cannot be written,
    /// the program cannot start or the helper has gone. A program that crashes or passes a limit
    /// is no error, but an [`Outcome`](crate::Outcome).
    pub fn run(&mut self, program: &Program, input: &[u8], limits: Limits) -> Result<Run, Error> {
        if self.cancel.is_cancelled() {
            return Err(Error::Interrupted);
        }
        self.write_input(input)?;
        let job = program.job(self.input.path(), self.folder.path(), limits);
        match &mut self.helper {
            Some(helper) => helper.run(job, &self.cancel),
            None => supervise(&job, JobKind::Program, &|| self.cancel.is_cancelled()),
        }
    }

    fn write_input(&mut self, input: &[u8]) -> io::Result<()> {
        let file = self.input.as_file_mut();
        // Emptying the file first would make some file systems write it to disk on each run.
        file.rewind()?;
        file.write_all(input)?;
        file.set_len(input.len() as u64)
    }
}

/// Rewriting a file on disk costs a good part of what starting a small program does, so the file
/// is kept in memory where that is possible.
fn new_input_file() -> io::Result<NamedTempFile> {
    if let Some(folder) = os::FOLDER_IN_MEMORY
        && let Ok(file) = NamedTempFile::with_prefix_in(TEMPORARY_PREFIX, folder)
    {
        return Ok(file);
    }
    NamedTempFile::with_prefix(TEMPORARY_PREFIX)
}
