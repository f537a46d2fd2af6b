//! Standard output, or a file that appears only when it is committed.

use std::fmt;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use ladderpipe_io::{Message, OutputFile, OutputKind};

use crate::{interrupt, ui};

/// One output. Its errors name the place that could not be written.
pub(crate) struct Sink {
    target: SinkTarget,
    /// Whether it takes text for a person, which is folded to the terminal, and whose colours are
    /// taken out where they are not wanted.
    is_for_person: bool,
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
        Self { target, is_for_person: false, outlasts_its_reader: false }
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

    pub(crate) fn for_person(self) -> Self {
        Self { is_for_person: true, ..self }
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
            SinkTarget::StandardOutput if self.is_for_person => {
                let text = ui::folded(&String::from_utf8_lossy(bytes), ui::output_width());
                anstream::stdout().write_all(text.as_bytes())
            }
            SinkTarget::StandardOutput => io::stdout().write_all(bytes),
            SinkTarget::StandardError => io::stderr().write_all(bytes),
            SinkTarget::File(file) => file.write_all(bytes),
        }
    }

    fn outcome(&self, written: io::Result<()>) -> io::Result<()> {
        let written =
            if self.outlasts_its_reader { ui::despite_closed_pipe(written) } else { written };
        let place = match self.target {
            SinkTarget::StandardOutput => Message::new("output-standard"),
            SinkTarget::StandardError => Message::new("output-standard-error"),
            SinkTarget::File(_) => return written,
        };
        written.map_err(|error| {
            let failure = Message::new("output-not-written").saying("place", place);
            io::Error::new(error.kind(), failure.saying("cause", Message::of_io(&error)))
        })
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

    /// A line can be folded only if it comes whole.
    fn write_fmt(&mut self, text: fmt::Arguments<'_>) -> io::Result<()> {
        self.write_all(text.to_string().as_bytes())
    }

    fn flush(&mut self) -> io::Result<()> {
        if self.is_standard_output() { self.outcome(io::stdout().flush()) } else { Ok(()) }
    }
}
