//! Sorting the files of a folder or an archive into inputs, their answers, and the rest.

use std::collections::HashSet;
use std::path::Path;

use super::case_file::{CaseFile, Form};
use super::content::Content;
use super::markers::{Evidence, Role};
use super::pairing::{Among, AnswerIndex, NamedFile};
use super::table_names::has_table_name;
use crate::read::source::path::natural_order;
use crate::read::source::{Skipped, SourceFile, is_named_as_archive};
use crate::read::table::NO_INPUT_COLUMN;

/// The files of cases among `files`, in natural order. The litter must have been taken out.
pub(super) fn arrange(mut files: Vec<SourceFile>, skipped: &mut Skipped) -> Vec<CaseFile> {
    remove_packed_twins(&mut files, skipped);
    // An archive that is still here could not be unpacked, and gets its row whatever its name says.
    let stands_alone =
        |file: &SourceFile| has_table_name(&file.path) || is_named_as_archive(&file.path);
    let (tables, mut others): (Vec<_>, Vec<_>) = files.into_iter().partition(stands_alone);
    let mut case_files = tables_of_cases(tables, skipped);

    others.sort_by_cached_key(|file| natural_order(&file.path));
    let index = AnswerIndex::new(others, Among::Cases);
    let mut sorter = Sorter {
        index: &index,
        taken: vec![false; index.files.len()],
        input_keys: HashSet::new(),
        case_files: &mut case_files,
        skipped,
    };
    sorter.take_marked_inputs();
    sorter.take_unmarked_inputs();
    sorter.skip_the_rest();

    case_files.sort_by_cached_key(|case_file| natural_order(&case_file.input.path));
    case_files
}

/// `gzip -k` leaves `1.in.gz` beside `1.in`.
fn remove_packed_twins(files: &mut Vec<SourceFile>, skipped: &mut Skipped) {
    if !files.iter().any(|file| file.is_gzipped) {
        return;
    }
    let plain = files.iter().filter(|file| !file.is_gzipped);
    let plain: HashSet<String> = plain.map(|file| file.path.clone()).collect();
    for twin in files.extract_if(.., |file| file.is_gzipped && plain.contains(&file.path)) {
        let why = "skipped, since the same name is there unpacked";
        skipped.with_warning(&format!("{}.gz", twin.path), why);
    }
}

fn tables_of_cases(tables: Vec<SourceFile>, skipped: &mut Skipped) -> Vec<CaseFile> {
    let mut case_files = Vec::new();
    for file in tables {
        match Content::of(&file) {
            Content::Table | Content::Cases | Content::Unreadable => {
                case_files.push(CaseFile::new(file, None, Form::MaybeTable));
            }
            Content::UnnamedTable => skipped.with_warning(&file.path, NO_INPUT_COLUMN),
            Content::NoWorkbook => {
                let why =
                    "skipped; it is no workbook, or has a password; open it and save it as CSV";
                skipped.with_warning(&file.path, why);
            }
            _ => skipped.quietly(),
        }
    }
    case_files
}

struct Sorter<'a> {
    index: &'a AnswerIndex,
    /// For each file, whether it has been found to be an input or an answer.
    taken: Vec<bool>,
    input_keys: HashSet<&'a str>,
    case_files: &'a mut Vec<CaseFile>,
    skipped: &'a mut Skipped,
}

impl Sorter<'_> {
    /// Files that are named as inputs choose their answers first.
    fn take_marked_inputs(&mut self) {
        let files = &self.index.files;
        let inputs: Vec<usize> =
            (0..files.len()).filter(|&place| files[place].name.role == Role::Input).collect();
        for (&input, answer) in inputs.iter().zip(self.claim_answers(&inputs)) {
            let NamedFile { file, name } = &files[input];
            // One without an answer may yet be a table, or prose.
            let is_sure = answer.is_some() || name.evidence == Evidence::Extension;
            let content = if is_sure { Content::Cases } else { Content::of(file) };
            match content {
                Content::Other => self.skipped.quietly(),
                Content::Table => self.add(input, answer, Form::MaybeTable),
                _ => self.add(input, answer, Form::Text),
            }
        }
    }

    /// Any other file is an input if it looks like one.
    fn take_unmarked_inputs(&mut self) {
        let mut inputs = Vec::new();
        for (place, named) in self.index.files.iter().enumerate() {
            if self.taken[place] || named.name.evidence == Evidence::Extension {
                continue;
            }
            let is_unmarked = named.name.role == Role::Unmarked;
            match Content::of(&named.file) {
                Content::Table => {
                    self.taken[place] = true;
                    self.add(place, None, Form::MaybeTable);
                }
                Content::Cases => inputs.push(place),
                Content::Unreadable if is_unmarked => inputs.push(place),
                Content::Numbers if is_unmarked && self.has_free_answer(named) => {
                    inputs.push(place)
                }
                _ => {}
            }
        }
        for (&input, answer) in inputs.iter().zip(self.claim_answers(&inputs)) {
            self.add(input, answer, Form::Text);
        }
    }

    fn skip_the_rest(&mut self) {
        for (place, named) in self.index.files.iter().enumerate() {
            if self.taken[place] {
                continue;
            }
            if named.name.role.is_answer() && self.input_keys.contains(named.name.key.as_str()) {
                self.skipped.answers.extend(named.file.on_disk().map(Path::to_owned));
            }
            match self.reason_to_warn(named) {
                Some(why) => self.skipped.with_warning(&named.file.path, why),
                None => self.skipped.quietly(),
            }
        }
    }

    fn reason_to_warn(&self, left_over: &NamedFile) -> Option<&'static str> {
        let NamedFile { file, name } = left_over;
        if !name.role.is_answer() {
            return match Content::of(file) {
                Content::Numbers => Some("skipped; it is empty, or has numbers but no case"),
                Content::UnnamedTable => Some(NO_INPUT_COLUMN),
                _ => None,
            };
        }
        let has_input = self.input_keys.contains(name.key.as_str());
        (!has_input && Content::of(file) != Content::Other).then_some("an answer with no input")
    }

    fn has_free_answer(&self, input: &NamedFile) -> bool {
        let candidates = self.index.candidates(&input.file.path, &input.name);
        candidates.iter().any(|candidate| !self.taken[candidate.place])
    }

    /// Takes the files at these places for inputs, and finds each its answer.
    fn claim_answers(&mut self, inputs: &[usize]) -> Vec<Option<usize>> {
        let index = self.index;
        for &input in inputs {
            self.taken[input] = true;
            self.input_keys.insert(&index.files[input].name.key);
        }
        let named = inputs.iter().map(|&input| &index.files[input]);
        let candidates = named.map(|input| index.candidates(&input.file.path, &input.name));
        AnswerIndex::pair(candidates, &mut self.taken)
    }

    fn add(&mut self, input: usize, answer: Option<usize>, form: Form) {
        let file_at = |place: usize| self.index.files[place].file.clone();
        self.case_files.push(CaseFile::new(file_at(input), answer.map(file_at), form));
    }
}
