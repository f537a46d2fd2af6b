//! Standard output, or a file that appears only when it is finished.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use ladderpipe_grader::Tally;
use ladderpipe_io::{ProtectedContent, WholeFile};

use crate::{interrupt, ui};

/// One output. Its errors name the place that could not be written.
pub(crate) struct Sink {
    name: PathBuf,
    target: SinkTarget,
    /// Whether the text is in colour, which is then taken out where it is not wanted.
    has_colour: bool,
    /// Whether a closed pipe is passed over, so that the run's other outputs are still written.
    outlasts_its_reader: bool,
}

enum SinkTarget {
    StandardOutput,
    StandardError,
    File { file: WholeFile, is_stored_answer: bool },
}

/// Which files a run may replace.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Replacing {
    Any,
    /// A run that has found no usable case was most likely given its arguments the wrong way round.
    OnlyResultTables,
}

impl Replacing {
    pub(crate) fn after(tally: Tally) -> Self {
        if tally.has_usable_case() { Self::Any } else { Self::OnlyResultTables }
    }
}

impl Sink {
    fn new(name: &Path, target: SinkTarget) -> Self {
        Self { name: name.into(), target, has_colour: false, outlasts_its_reader: false }
    }

    pub(crate) fn standard_output() -> Self {
        Self::new(Path::new("the output"), SinkTarget::StandardOutput)
    }

    pub(super) fn standard_error() -> Self {
        Self::new(Path::new("standard error"), SinkTarget::StandardError)
    }

    pub(super) fn file(path: &Path) -> io::Result<Self> {
        interrupt::listen_at_any_rate();
        let file = WholeFile::create(path).map_err(|error| cannot_write(path, error))?;
        Ok(Self::new(path, SinkTarget::File { file, is_stored_answer: false }))
    }

    pub(super) fn protected_content(&self) -> Option<ProtectedContent> {
        match &self.target {
            SinkTarget::File { file, .. } => file.protected_content(),
            _ => None,
        }
    }

    pub(super) fn over_stored_answer(mut self) -> Self {
        if let SinkTarget::File { is_stored_answer, .. } = &mut self.target {
            *is_stored_answer = true;
        }
        self
    }

    pub(crate) fn in_colour(self) -> Self {
        Self { has_colour: true, ..self }
    }

    pub(super) fn outlasting_its_reader(self) -> Self {
        Self { outlasts_its_reader: true, ..self }
    }

    pub(crate) fn is_standard_output(&self) -> bool {
        matches!(self.target, SinkTarget::StandardOutput)
    }

    pub(super) fn is_terminal(&self) -> bool {
        match self.target {
            SinkTarget::StandardOutput => io::stdout().is_terminal(),
            SinkTarget::StandardError => io::stderr().is_terminal(),
            SinkTarget::File { .. } => false,
        }
    }

    /// It fails, and leaves the old file as it is, if that is one that it may not replace.
    pub(crate) fn finish(mut self, replacing: Replacing) -> io::Result<()> {
        self.flush()?;
        let SinkTarget::File { file, is_stored_answer } = self.target else { return Ok(()) };
        let name = self.name.display();
        if is_stored_answer && file.would_change_a_file() {
            return Err(io::Error::other(format!(
                "will not overwrite {name}, which is the stored answer to one of the inputs; \
                 `solve --write-answers --force` replaces it"
            )));
        }
        if replacing == Replacing::OnlyResultTables
            && file.would_change_a_file()
            && !file.replaces_a_result_table()
        {
            return Err(io::Error::other(format!(
                "will not overwrite {name}: no usable case was found, and it is no result table; \
                 are the arguments the wrong way round?"
            )));
        }
        file.finish().map_err(|error| cannot_write(&self.name, error))
    }

    fn write_unnamed(&mut self, bytes: &[u8]) -> io::Result<()> {
        match &mut self.target {
            SinkTarget::StandardOutput if self.has_colour => anstream::stdout().write_all(bytes),
            SinkTarget::StandardOutput => io::stdout().write_all(bytes),
            SinkTarget::StandardError => io::stderr().write_all(bytes),
            SinkTarget::File { file, .. } => file.write_all(bytes),
        }
    }

    fn outcome(&self, written: io::Result<()>) -> io::Result<()> {
        let written =
            if self.outlasts_its_reader { ui::despite_closed_pipe(written) } else { written };
        written.map_err(|error| cannot_write(&self.name, error))
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = if self.is_terminal() {
            ui::without_bar(|| self.write_unnamed(bytes))
        } else {
            self.write_unnamed(bytes)
        };
        self.outcome(written)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        if self.is_standard_output() { self.outcome(io::stdout().flush()) } else { Ok(()) }
    }
}

fn cannot_write(place: &Path, error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write {}: {error}", place.display()))
}
