//! A folder of outputs made elsewhere, which stand in for the stored answers.

use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::case_file::CaseFile;
use super::markers::Name;
use super::pairing::{Among, AnswerIndex};
use crate::read::source::SourceFile;

pub(crate) struct ProgramOutputs {
    index: AnswerIndex,
    /// The folder's name and `/`.
    prefix: String,
    /// For each file, whether some case has asked for it.
    used: Vec<AtomicBool>,
}

impl ProgramOutputs {
    /// Gives each file of cases that has no answer its output.
    pub(super) fn new(files: Vec<SourceFile>, prefix: String, case_files: &mut [CaseFile]) -> Self {
        let index = AnswerIndex::new(files, Among::Outputs);
        let mut taken = vec![false; index.files.len()];
        // With several sources, the outputs may or may not be in a folder for each.
        pair_by(CaseFile::label, case_files, &index, &mut taken);
        pair_by(|case_file| case_file.input.path.clone(), case_files, &index, &mut taken);
        Self { index, prefix, used: taken.into_iter().map(AtomicBool::new).collect() }
    }

    /// The output for the row of a table that has this id.
    pub(crate) fn for_id(&self, id: &str) -> Option<&SourceFile> {
        let as_input = Name::of(&format!("{id}.in"));
        let best = self.index.candidates(id, &as_input).into_iter().min()?;
        self.used[best.place].store(true, Relaxed);
        Some(&self.index.files[best.place].file)
    }

    pub(crate) fn prefix(&self) -> &str {
        &self.prefix
    }

    pub(crate) fn files(&self) -> impl Iterator<Item = &SourceFile> {
        self.index.files.iter().map(|named| &named.file)
    }

    /// A warning for each output that no case has asked for so far.
    pub(crate) fn unused(&self) -> Vec<String> {
        let mut used_keys = HashSet::new();
        for (named, used) in self.index.files.iter().zip(&self.used) {
            if used.load(Relaxed) {
                used_keys.insert(&named.name.key);
            }
        }
        let answers = self.index.files.iter().filter(|named| named.name.role.is_answer());
        answers
            .filter(|named| !used_keys.contains(&named.name.key))
            .map(|named| format!("{}{}: an answer with no input", self.prefix, named.file.path))
            .collect()
    }
}

/// Pairs the files of cases that have no output yet, under the paths that `path_of` gives them.
fn pair_by(
    path_of: fn(&CaseFile) -> String,
    case_files: &mut [CaseFile],
    index: &AnswerIndex,
    taken: &mut [bool],
) {
    let waiting: Vec<&mut CaseFile> =
        case_files.iter_mut().filter(|case_file| case_file.answer.is_none()).collect();
    let paths = waiting.iter().map(|case_file| path_of(case_file));
    let candidates = paths.map(|path| index.candidates(&path, &Name::of(&path)));
    let answers = AnswerIndex::pair(candidates, taken);
    for (case_file, answer) in waiting.into_iter().zip(answers) {
        case_file.answer = answer.map(|place| index.files[place].file.clone());
    }
}
