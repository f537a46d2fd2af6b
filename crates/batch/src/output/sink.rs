//! Standard output, or a file that appears only when it is committed.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use ladderpipe_io::{OutputFile, OutputKind};

use crate::{interrupt, ui};

/// One output. Its errors name the place that could not be written.
pub(crate) struct Sink {
    target: SinkTarget,
    /// Whether the text is in colour, which is then taken out where it is not wanted.
    has_colour: bool,
    /// Whether a closed pipe is passed over, so that the run's other outputs are still written.
    outlasts_its_reader: bool,
}

enum SinkTarget {
    StandardOutput,
    StandardError,
    File(Box<OutputFile>),
}

impl Sink {
    fn new(target: SinkTarget) -> Self {
        Self { target, has_colour: false, outlasts_its_reader: false }
    }

    pub(crate) fn standard_output() -> Self {
        Self::new(SinkTarget::StandardOutput)
    }

    pub(super) fn standard_error() -> Self {
        Self::new(SinkTarget::StandardError)
    }

    pub(super) fn file(path: &Path, kind: OutputKind, force: bool) -> io::Result<Self> {
        interrupt::listen_at_any_rate();
        let file = OutputFile::create(path, kind, force)?;
        Ok(Self::new(SinkTarget::File(Box::new(file))))
    }

    pub(crate) fn in_colour(self) -> Self {
        Self { has_colour: true, ..self }
    }

    pub(crate) fn outlasting_its_reader(self) -> Self {
        Self { outlasts_its_reader: true, ..self }
    }

    /// Tells what the file says apart from measured times, so that no copy is kept for their sake.
    pub(crate) fn set_without_times(&mut self, contents: &[u8]) {
        if let SinkTarget::File(file) = &mut self.target {
            file.set_without_times(contents);
        }
    }

    pub(crate) fn is_standard_output(&self) -> bool {
        matches!(self.target, SinkTarget::StandardOutput)
    }

    pub(super) fn is_terminal(&self) -> bool {
        match self.target {
            SinkTarget::StandardOutput => io::stdout().is_terminal(),
            SinkTarget::StandardError => io::stderr().is_terminal(),
            SinkTarget::File(_) => false,
        }
    }

    /// Gives a file its name, and says where an earlier version is kept.
    pub(crate) fn commit(mut self) -> io::Result<()> {
        self.flush()?;
        if let SinkTarget::File(file) = self.target {
            ui::kept_copies(file.finish()?.as_slice());
        }
        Ok(())
    }

    fn write_to_target(&mut self, bytes: &[u8]) -> io::Result<()> {
        match &mut self.target {
            SinkTarget::StandardOutput if self.has_colour => anstream::stdout().write_all(bytes),
            SinkTarget::StandardOutput => io::stdout().write_all(bytes),
            SinkTarget::StandardError => io::stderr().write_all(bytes),
            SinkTarget::File(file) => file.write_all(bytes),
        }
    }

    fn outcome(&self, written: io::Result<()>) -> io::Result<()> {
        let written =
            if self.outlasts_its_reader { ui::despite_closed_pipe(written) } else { written };
        let place = match self.target {
            SinkTarget::StandardOutput => "the output",
            SinkTarget::StandardError => "standard error",
            SinkTarget::File(_) => return written,
        };
        written.map_err(|it| io::Error::new(it.kind(), format!("cannot write {place}: {it}")))
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = if self.is_terminal() {
            ui::without_bar(|| self.write_to_target(bytes))
        } else {
            self.write_to_target(bytes)
        };
        self.outcome(written)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        if self.is_standard_output() { self.outcome(io::stdout().flush()) } else { Ok(()) }
    }
}
