//! Standard output, or a file that appears only when it is finished.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::bail;
use ladderpipe_io::WholeFile;
use same_file::Handle;

use crate::flags::is_dash;
use crate::{interrupt, ui};

/// Its errors name the place that could not be written.
pub(crate) enum Sink {
    StandardOutput { has_colour: bool },
    File { path: PathBuf, file: WholeFile },
}

impl Sink {
    /// The file at `path`, which must be none of the `inputs`.
    pub(crate) fn file(path: &Path, inputs: &[PathBuf]) -> anyhow::Result<Self> {
        refuse_inputs(path, inputs)?;
        let file = WholeFile::create(path).map_err(|error| cannot_write(path, error))?;
        if let Some(draft) = file.draft() {
            interrupt::remove_on_interrupt(draft);
        }
        Ok(Self::File { path: path.into(), file })
    }

    pub(crate) fn finish(mut self) -> io::Result<()> {
        self.flush()?;
        match self {
            Self::StandardOutput { .. } => Ok(()),
            Self::File { path, file } => file.finish().map_err(|error| cannot_write(&path, error)),
        }
    }

    fn named(&self, error: io::Error) -> io::Error {
        match self {
            Self::StandardOutput { .. } => cannot_write(Path::new("the output"), error),
            Self::File { path, .. } => cannot_write(path, error),
        }
    }
}

fn cannot_write(place: &Path, error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write {}: {error}", place.display()))
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = match self {
            Self::StandardOutput { has_colour } if io::stdout().is_terminal() => {
                ui::without_bar(|| print(bytes, *has_colour))
            }
            Self::StandardOutput { has_colour } => print(bytes, *has_colour),
            Self::File { file, .. } => file.write_all(bytes),
        };
        written.map(|()| bytes.len()).map_err(|error| self.named(error))
    }

    fn flush(&mut self) -> io::Result<()> {
        let flushed = match self {
            Self::StandardOutput { .. } => io::stdout().flush(),
            Self::File { file, .. } => file.flush(),
        };
        flushed.map_err(|error| self.named(error))
    }
}

fn print(bytes: &[u8], has_colour: bool) -> io::Result<()> {
    if has_colour { anstream::stdout().write_all(bytes) } else { io::stdout().write_all(bytes) }
}

/// Fails if `path` is one of the `inputs` under any name. `-` among them is standard input.
fn refuse_inputs(path: &Path, inputs: &[PathBuf]) -> anyhow::Result<()> {
    let Some(target) = identity(path) else { return Ok(()) };
    for input in inputs {
        let handle = if is_dash(input) { Handle::stdin().ok() } else { identity(input) };
        if handle.as_ref() == Some(&target) {
            bail!(
                "will not overwrite {}, which is one of the inputs; choose another file",
                path.display()
            );
        }
    }
    Ok(())
}

fn identity(path: &Path) -> Option<Handle> {
    // Opening a pipe to compare it might wait for ever.
    if path.is_file() { Handle::from_path(path).ok() } else { None }
}
