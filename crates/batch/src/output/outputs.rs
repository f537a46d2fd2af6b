//! Opening the outputs of a run, each through the same guard.

use std::borrow::Borrow;
use std::path::{Path, PathBuf};

use ladderpipe_grader::Reader;
use ladderpipe_io::{AnswerFile, Destination, Guard, OutputKind};

use super::sink::Sink;
use crate::flags::is_dash;

#[derive(Default)]
pub(crate) struct Outputs {
    guard: Guard,
    /// Whether an output may replace a file that we did not write.
    force: bool,
    writes_answer_files: bool,
    /// Whether the usual output may follow another on standard output.
    shares_standard_output: bool,
}

impl Outputs {
    /// No output may be one of the paths that were `named`, or a file that the reader found there.
    pub(crate) fn sparing(named: &[PathBuf], reader: &Reader) -> Self {
        let mut outputs = Self::default();
        outputs.spare(named);
        outputs.guard.protect_files_of(reader);
        outputs
    }

    /// The same for a run that writes answer files too, replacing those that exist if it is forced.
    pub(crate) fn with_answer_files(
        named: &[PathBuf],
        reader: &Reader,
        force: bool,
    ) -> anyhow::Result<Self> {
        let mut outputs = Self::default();
        outputs.spare(reader.case_paths());
        outputs.claim_answer_files(reader.answer_files(), force)?;
        outputs.spare(named);
        outputs.guard.protect_files_of(reader);
        Ok(outputs)
    }

    /// It fails if one that will be written is among the inputs that have been spared so far.
    pub(crate) fn claim_answer_files(
        &mut self,
        files: impl IntoIterator<Item = impl Borrow<AnswerFile>>,
        force: bool,
    ) -> anyhow::Result<()> {
        self.writes_answer_files = true;
        for file in files {
            let file = file.borrow();
            // A new answer file never replaces one that it finds in its place.
            let is_written = if file.exists() { force } else { !file.path().exists() };
            if is_written {
                self.guard.claim(file.path())?;
            }
        }
        Ok(())
    }

    pub(crate) fn spare(&mut self, inputs: impl IntoIterator<Item = impl AsRef<Path>>) {
        self.guard.protect(inputs);
    }

    /// With `--force` an output replaces any file but an input.
    pub(crate) fn force(&mut self, force: bool) {
        self.force = force;
    }

    pub(crate) fn is_forced(&self) -> bool {
        self.force
    }

    pub(super) fn writes_answer_files(&self) -> bool {
        self.writes_answer_files
    }

    pub(crate) fn has_standard_output(&self) -> bool {
        self.guard.has_standard_output()
    }

    /// Begins an output. `-` is standard output. It fails if the output is an input or another
    /// output, or if it may not replace the file in its place.
    pub(crate) fn begin(&mut self, path: &Path, kind: OutputKind) -> anyhow::Result<Sink> {
        if is_dash(path) && std::mem::take(&mut self.shares_standard_output) {
            return Ok(Sink::standard_output());
        }
        Ok(match self.guard.claim(path)? {
            Destination::StandardOutput => Sink::standard_output(),
            Destination::StandardError => Sink::standard_error(),
            Destination::Stream(_) | Destination::File(_) => Sink::file(path, kind, self.force)?,
        })
    }

    /// Begins what `--svg` or `--save` adds to the usual output. Named as a device, standard output
    /// takes both in turn.
    pub(crate) fn begin_extra(&mut self, path: &Path, kind: OutputKind) -> anyhow::Result<Sink> {
        let sink = self.begin(path, kind)?;
        self.shares_standard_output = sink.is_standard_output() && !is_dash(path);
        Ok(sink)
    }
}
