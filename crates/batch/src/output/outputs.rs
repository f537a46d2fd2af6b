//! Opening the outputs of a run, each through the same guard.

use std::path::{Path, PathBuf};

use anyhow::bail;
use ladderpipe_grader::Reader;
use ladderpipe_io::{Destination, Guard, ProtectedContent, answer_files_beside};

use super::sink::Sink;
use crate::flags::is_dash;

#[derive(Default)]
pub(crate) struct Outputs {
    guard: Guard,
    /// A run that ignores stored answers does not list those beside these sources.
    sources: Vec<PathBuf>,
    /// Whether the usual output may follow another on standard output.
    shares_standard_output: bool,
}

impl Outputs {
    /// No output may be one of the paths that were `named`, or a file that the reader found there.
    pub(crate) fn sparing(named: &[PathBuf], reader: &Reader) -> Self {
        let mut outputs = Self::default();
        outputs.spare(named);
        outputs.guard.protect_files_of(reader);
        outputs.sources = named.into();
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
        for file in reader.answer_files() {
            // A new answer file never replaces one that it finds in its place.
            let is_written = if file.exists() { force } else { !file.path().exists() };
            if is_written {
                outputs.guard.claim(file.path())?;
            }
        }
        outputs.spare(named);
        outputs.guard.protect_files_of(reader);
        Ok(outputs)
    }

    pub(crate) fn spare(&mut self, inputs: impl IntoIterator<Item = impl AsRef<Path>>) {
        self.guard.protect(inputs);
    }

    pub(crate) fn has_standard_output(&self) -> bool {
        self.guard.has_standard_output()
    }

    /// Begins an output. `-` is standard output.
    pub(crate) fn open(&mut self, path: &Path) -> anyhow::Result<Sink> {
        self.open_in_place_of(path, &[])
    }

    /// The same for an output that holds cases, and so may replace these kinds of file. Any other
    /// content is most likely a first argument that was left to stand as the output's name.
    pub(crate) fn open_in_place_of(
        &mut self,
        path: &Path,
        its_like: &[ProtectedContent],
    ) -> anyhow::Result<Sink> {
        let sink = self.claim(path)?;
        if let Some(lost) = sink.protected_content().filter(|lost| !its_like.contains(lost)) {
            let name = path.display();
            bail!("will not overwrite {name}, which is {lost}; name another file, or delete it");
        }
        Ok(sink)
    }

    /// Begins what `--svg` or `--save` adds to the usual output. Named as a device, standard output
    /// takes both in turn.
    pub(crate) fn open_extra(
        &mut self,
        path: &Path,
        its_like: &[ProtectedContent],
    ) -> anyhow::Result<Sink> {
        let sink = self.open_in_place_of(path, its_like)?;
        self.shares_standard_output = sink.is_standard_output() && !is_dash(path);
        Ok(sink)
    }

    fn claim(&mut self, path: &Path) -> anyhow::Result<Sink> {
        if is_dash(path) && std::mem::take(&mut self.shares_standard_output) {
            return Ok(Sink::standard_output());
        }
        Ok(match self.guard.claim(path)? {
            Destination::StandardOutput => Sink::standard_output(),
            Destination::StandardError => Sink::standard_error(),
            Destination::Stream(_) => Sink::file(path)?,
            Destination::File(_) if self.is_stored_answer(path) => {
                Sink::file(path)?.over_stored_answer()
            }
            Destination::File(_) => Sink::file(path)?,
        })
    }

    /// `solve 1.in -o 1.out` writes the answer, but must not cost a different one that is there.
    fn is_stored_answer(&self, path: &Path) -> bool {
        if !path.exists() {
            return false;
        }
        let mut answers = Guard::default();
        answers.protect(answer_files_beside(&self.sources));
        answers.claim(path).is_err()
    }
}
