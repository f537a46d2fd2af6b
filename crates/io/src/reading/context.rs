//! What all the threads of one reader share, and the files of answers that they read.

use std::cell::LazyCell;
use std::collections::BTreeMap;
use std::sync::Mutex;

use ladderpipe_messages::Message;

use super::batch::Batch;
use crate::fault::{Fault, FaultKind};
use crate::files::SourceFile;
use crate::limits::{room_in_text, too_large};
use crate::lock::lock;
use crate::options::ReadOptions;
use crate::pairing::ProgramOutputs;
use crate::results::output_in_detail;
use crate::stored::{Stored, StoredList};
use crate::text::{self, Author, Unused};

#[derive(Default)]
pub(super) struct Context {
    pub(super) options: ReadOptions,
    pub(super) outputs: Option<ProgramOutputs>,
    /// By file, so that their order does not depend on the threads.
    warnings: Mutex<BTreeMap<String, Vec<Message>>>,
}

impl Context {
    pub(super) fn new(options: ReadOptions, outputs: Option<ProgramOutputs>) -> Self {
        Self { options, outputs, warnings: Mutex::default() }
    }

    /// What parsing has found so far.
    pub(super) fn warnings(&self) -> Vec<Message> {
        let mut warnings: Vec<Message> = lock(&self.warnings).values().flatten().cloned().collect();
        if let Some(outputs) = &self.outputs {
            warnings.extend(outputs.unused());
        }
        warnings
    }

    /// `file` gives the name of the file that has these lines.
    pub(super) fn warn_of(&self, unused: Unused, file: impl FnOnce() -> String) {
        if !unused.is_empty() {
            let file = file();
            let warnings = unused.warnings(&file);
            lock(&self.warnings).insert(file, warnings);
        }
    }

    /// With a folder of outputs, gives each row of a table from `first_entry` on the output that
    /// has its id.
    pub(super) fn take_answers_from_outputs(&self, batch: &mut Batch, first_entry: usize) {
        let Some(outputs) = &self.outputs else { return };
        batch.replace_stored(first_entry, |id| {
            let Some(file) = outputs.for_id(id) else { return Stored::Missing };
            let output = StoredFile { file, prefix: outputs.prefix(), author: Author::Program };
            output.read(1).0.get(0)
        });
    }
}

/// A file of answers.
pub(super) struct StoredFile<'a> {
    pub(super) file: &'a SourceFile,
    /// What stands before its path in faults.
    pub(super) prefix: &'a str,
    pub(super) author: Author,
}

impl StoredFile<'_> {
    pub(super) fn label(&self) -> String {
        format!("{}{}", self.prefix, self.file.path)
    }

    /// Its answers for `count` cases, and its lines that are not used.
    pub(super) fn read(&self, count: usize) -> (StoredList, Unused) {
        let mut answers = StoredList::default();
        let mut unused = Unused::default();
        match self.text(room_in_text(count)) {
            Ok(text) => {
                text::answers_in_file(&text, count, self.author, &mut answers, &mut unused);
                // The word at fault alone would not show `diff` that such an output has changed.
                let output = LazyCell::new(|| output_in_detail(&text));
                answers.garbled().for_each(|fault| fault.extend_cause(output.clone()));
            }
            Err(fault) if fault.kind() == FaultKind::Unreadable => {
                answers.fill(0..count, Stored::Unusable(fault));
            }
            Err(fault) => answers.fill(0..count, self.author.blame(fault)),
        }
        answers.place_faults(|fault| fault.in_file(&self.label()));
        (answers, unused)
    }

    fn text(&self, limit: usize) -> Result<Vec<u8>, Fault> {
        let refusal = || too_large(Message::new("size-of-answers"), limit);
        if self.file.size > Some(limit as u64) {
            return Err(refusal());
        }
        self.file.open()?.into_bytes(limit)?.ok_or_else(refusal)
    }
}
