//! The list of the files of cases, and their ids, which never repeat.
//!
//! A folder may hold a million files, so the list is kept small: ids and labels are spelled only
//! when they are asked for.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;
use std::path::Path;

use compact_str::{CompactString, format_compact};
use rayon::prelude::*;

use super::sorting::is_named_as_workbook;
use crate::files::path::{joined, name_of, with_slashes, without_ending};
use crate::files::{AnswerFile, CaseFile, Form, SourceFile};

/// The files of cases in the order of their rows. Each is known by its number, from 0.
#[derive(Default)]
pub(crate) struct CaseFiles {
    files: Vec<SourceFile>,
    pairs: Vec<Pair>,
    /// In the order of their files.
    prefixes: Vec<Prefix>,
    /// By the place of the input, the few ids that are not the usual one.
    other_ids: HashMap<usize, String>,
    /// By the place of the input.
    answer_files: HashMap<usize, AnswerFile>,
}

/// An input and its answer, by their places among the files.
#[derive(Clone, Copy)]
pub(super) struct Pair {
    pub(super) input: usize,
    pub(super) answer: Option<usize>,
    pub(super) form: Form,
}

/// What stands before the paths of one source, whose files start at this place.
struct Prefix {
    first_file: usize,
    text: String,
}

impl CaseFiles {
    /// Those of one source.
    pub(super) fn new(files: Vec<SourceFile>, pairs: Vec<Pair>, prefix: String) -> Self {
        let prefixes = vec![Prefix { first_file: 0, text: prefix }];
        Self { files, pairs, prefixes, ..Self::default() }
    }

    /// A file that is a source by itself.
    pub(crate) fn lone(input: SourceFile, form: Form, prefix: String) -> Self {
        Self::new(vec![input], vec![Pair { input: 0, answer: None, form }], prefix)
    }

    pub(crate) fn len(&self) -> usize {
        self.pairs.len()
    }

    /// The file of this number with all its names, for the thread that is to read it.
    pub(crate) fn get(&self, number: usize) -> CaseFile {
        let other_id = self.other_ids.get(&self.pairs[number].input);
        CaseFile {
            input: self.input(number).clone(),
            answer: self.answer(number).cloned(),
            id: other_id.cloned().unwrap_or_else(|| self.usual_id(number).into()),
            prefix: self.prefix(number).to_owned(),
            form: self.form(number),
            answer_file: self.answer_file(number).cloned(),
        }
    }

    pub(crate) fn input(&self, number: usize) -> &SourceFile {
        &self.files[self.pairs[number].input]
    }

    pub(crate) fn answer(&self, number: usize) -> Option<&SourceFile> {
        self.pairs[number].answer.map(|place| &self.files[place])
    }

    /// The file of its answers, if it has one, and the file itself.
    pub(crate) fn files(&self, number: usize) -> impl Iterator<Item = &SourceFile> {
        self.answer(number).into_iter().chain([self.input(number)])
    }

    pub(crate) fn form(&self, number: usize) -> Form {
        self.pairs[number].form
    }

    pub(crate) fn answer_file(&self, number: usize) -> Option<&AnswerFile> {
        self.answer_files.get(&self.pairs[number].input)
    }

    /// The bytes of the inputs from this number on. `None` if one has no size, or is packed, so
    /// that its size says little of the cases that it holds.
    pub(crate) fn bytes_from(&self, first: usize) -> Option<u64> {
        let size = |pair: &Pair| {
            let input = &self.files[pair.input];
            let is_workbook = pair.form != Form::Text && is_named_as_workbook(&input.path);
            input.size.filter(|_| !input.is_gzipped && !is_workbook)
        };
        let mut pairs = self.pairs[first..].iter();
        pairs.try_fold(0, |total: u64, pair| Some(total.saturating_add(size(pair)?)))
    }

    /// All the numbers, to be gone through on all threads.
    pub(crate) fn numbers(&self) -> rayon::range::Iter<usize> {
        (0..self.len()).into_par_iter()
    }

    fn prefix(&self, number: usize) -> &str {
        let input = self.pairs[number].input;
        let after = self.prefixes.partition_point(|prefix| prefix.first_file <= input);
        &self.prefixes[after - 1].text
    }

    /// Its name in faults.
    pub(super) fn label(&self, number: usize) -> CompactString {
        joined(self.prefix(number), &self.input(number).path)
    }

    /// Its id, unless that would repeat.
    fn usual_id(&self, number: usize) -> CompactString {
        joined(self.prefix(number), short_id(&self.input(number).path))
    }

    fn set_id(&mut self, number: usize, id: String) {
        self.other_ids.insert(self.pairs[number].input, id);
    }

    pub(super) fn set_answer(&mut self, number: usize, answer: Option<SourceFile>) {
        self.pairs[number].answer = answer.is_some().then_some(self.files.len());
        self.files.extend(answer);
    }

    pub(super) fn set_answer_file(&mut self, number: usize, answer_file: AnswerFile) {
        self.answer_files.insert(self.pairs[number].input, answer_file);
    }

    /// Takes out those that are marked, and numbers the rest anew.
    pub(super) fn remove(&mut self, is_marked: Vec<bool>) {
        let mut is_marked = is_marked.into_iter();
        self.pairs.retain(|_| is_marked.next() != Some(true));
    }

    /// Adds those of the next source.
    pub(super) fn append(&mut self, next: Self) {
        if self.pairs.is_empty() {
            *self = next;
            return;
        }
        let shift = self.files.len();
        self.files.extend(next.files);
        for Pair { input, answer, form } in next.pairs {
            let answer = answer.map(|answer| answer + shift);
            self.pairs.push(Pair { input: input + shift, answer, form });
        }
        for Prefix { first_file, text } in next.prefixes {
            self.prefixes.push(Prefix { first_file: first_file + shift, text });
        }
        for (input, id) in next.other_ids {
            self.other_ids.insert(input + shift, id);
        }
        for (input, answer_file) in next.answer_files {
            self.answer_files.insert(input + shift, answer_file);
        }
    }
}

/// Each source's own name, or its whole path where two would be the same.
pub(super) fn source_names(sources: &[&Path]) -> Vec<String> {
    let counts = count_each(sources.iter().map(|source| short_name(source)));
    let name = |source: &&Path| {
        let short = short_name(source);
        if counts[&short] == 1 { short } else { whole_name(source) }
    };
    sources.iter().map(name).collect()
}

pub(super) fn short_name(source: &Path) -> String {
    source.file_name().map_or_else(|| whole_name(source), name_of)
}

fn whole_name(source: &Path) -> String {
    with_slashes(source).trim_end_matches('/').to_owned()
}

/// Ids that would repeat, even once `#k` is added, keep their extension, or else get a number.
pub(super) fn make_ids_unique(case_files: &mut CaseFiles) {
    let usual: Vec<CompactString> =
        case_files.numbers().map(|number| case_files.usual_id(number)).collect();
    let counts = count_each(usual.iter().map(CompactString::as_str));
    let clashes = |id: &str| {
        let is_of_another_file =
            id.rsplit_once('#').is_some_and(|(file, _)| counts.contains_key(file));
        is_of_another_file || counts[id] > 1
    };
    if !usual.par_iter().any(|id| clashes(id)) {
        return;
    }
    let mut given = HashSet::new();
    for (number, usual) in usual.iter().enumerate() {
        let wanted = if clashes(usual) { case_files.label(number) } else { usual.clone() };
        let mut id = wanted.clone();
        let mut count = 1;
        while !given.insert(id.clone()) {
            count += 1;
            id = format_compact!("{wanted}~{count}");
        }
        if id != *usual {
            case_files.set_id(number, id.into());
        }
    }
}

fn count_each<Text: Hash + Eq>(names: impl ExactSizeIterator<Item = Text>) -> HashMap<Text, usize> {
    let mut counts = HashMap::with_capacity(names.len());
    for name in names {
        *counts.entry(name).or_default() += 1;
    }
    counts
}

/// The path less any `.in` or `.txt`.
pub(super) fn short_id(path: &str) -> &str {
    without_ending(path, ".in").or_else(|| without_ending(path, ".txt")).unwrap_or(path)
}
