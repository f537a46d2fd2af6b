//! What all the threads of one reader share.

use std::collections::BTreeMap;
use std::sync::Mutex;

use super::batch::Batch;
use super::layout::ProgramOutputs;
use super::options::ReadOptions;
use super::source::ReadScratch;
use super::stored::Stored;
use super::stored_file::StoredFile;
use super::text::{Author, Unused};
use crate::lock::lock;

#[derive(Default)]
pub(crate) struct Context {
    pub(crate) options: ReadOptions,
    pub(crate) outputs: Option<ProgramOutputs>,
    /// By file, so that their order does not depend on the threads.
    warnings: Mutex<BTreeMap<String, Vec<String>>>,
}

impl Context {
    pub(crate) fn new(options: ReadOptions, outputs: Option<ProgramOutputs>) -> Self {
        Self { options, outputs, warnings: Mutex::default() }
    }

    /// What parsing has found so far.
    pub(crate) fn warnings(&self) -> Vec<String> {
        let mut warnings: Vec<String> = lock(&self.warnings).values().flatten().cloned().collect();
        if let Some(outputs) = &self.outputs {
            warnings.extend(outputs.unused());
        }
        warnings
    }

    /// `file` gives the name of the file that has these lines.
    pub(crate) fn warn_of(&self, unused: Unused, file: impl FnOnce() -> String) {
        if !unused.is_empty() {
            let file = file();
            let warnings = unused.warnings(&file);
            lock(&self.warnings).insert(file, warnings);
        }
    }

    /// With a folder of outputs, gives each row of a table from `first_entry` on the output that
    /// has its id.
    pub(crate) fn take_answers_from_outputs(&self, batch: &mut Batch, first_entry: usize) {
        let Some(outputs) = &self.outputs else { return };
        let mut scratch = ReadScratch::default();
        batch.replace_stored(first_entry, |id| {
            let Some(file) = outputs.for_id(id) else { return Stored::Missing };
            let output = StoredFile { file, prefix: outputs.prefix(), author: Author::Program };
            output.read(1, &mut scratch).0.get(0)
        });
    }
}
