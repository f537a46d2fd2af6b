//! A folder of outputs made elsewhere, which stand in for the stored answers.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use compact_str::CompactString;

use super::case_files::CaseFiles;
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
    pub(super) fn new(files: Vec<SourceFile>, prefix: String, case_files: &mut CaseFiles) -> Self {
        let index = AnswerIndex::new(files, Among::Outputs);
        let mut taken = vec![false; index.files.len()];
        // With several sources, the outputs may or may not be in a folder for each.
        pair_by(CaseFiles::label, case_files, &index, &mut taken);
        let own_path = |case_files: &CaseFiles, number| case_files.input(number).path.clone();
        pair_by(own_path, case_files, &index, &mut taken);
        Self { index, prefix, used: taken.into_iter().map(AtomicBool::new).collect() }
    }

    /// The output for the row of a table that has this id.
    pub(crate) fn for_id(&self, id: &str) -> Option<&SourceFile> {
        let as_input = Name::of(&format!("{id}.in"));
        let best = self.index.candidates(id, &as_input).into_iter().min()?;
        self.used[best.place].store(true, Relaxed);
        Some(&self.index.files[best.place])
    }

    pub(crate) fn prefix(&self) -> &str {
        &self.prefix
    }

    pub(crate) fn files(&self) -> impl Iterator<Item = &SourceFile> {
        self.index.files.iter()
    }

    /// A warning for each output that no case has asked for so far.
    pub(crate) fn unused(&self) -> Vec<String> {
        let is_used = |place: usize| self.used[place].load(Relaxed);
        let files = &self.index.files;
        let key_at = |place: usize| Name::of(&files[place].path).key;
        let is_unused_answer =
            |&place: &usize| self.index.marks[place].role.is_answer() && !is_used(place);
        let has_used_key = |place: usize| {
            let key = key_at(place);
            self.index.places_under(&key).any(|other| is_used(other) && key_at(other) == key)
        };
        (0..files.len())
            .filter(is_unused_answer)
            .filter(|&place| !has_used_key(place))
            .map(|place| format!("{}{}: an answer with no input", self.prefix, files[place].path))
            .collect()
    }
}

/// Pairs the files of cases that have no output yet, under the paths that `path_of` gives them.
fn pair_by(
    path_of: fn(&CaseFiles, usize) -> CompactString,
    case_files: &mut CaseFiles,
    index: &AnswerIndex,
    taken: &mut [bool],
) {
    let waiting: Vec<usize> =
        (0..case_files.len()).filter(|&number| case_files.answer(number).is_none()).collect();
    let answers = index.pair(waiting.len(), |at| path_of(case_files, waiting[at]), taken);
    for (number, answer) in waiting.into_iter().zip(answers) {
        case_files.set_answer(number, answer.map(|place| index.files[place].clone()));
    }
}
