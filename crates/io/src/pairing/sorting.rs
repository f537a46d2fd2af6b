//! Sorting the files of a folder or an archive into inputs, their answers, tables and the rest.
//!
//! A file's name decides where it can. Only a file of doubtful name is opened, and told by its start.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use compact_str::CompactString;
use ladderpipe_messages::Message;
use rayon::prelude::*;

use super::answers::{Among, AnswerIndex};
use super::case_files::{CaseFiles, Pair};
use super::markers::{Evidence, Name, Role};
use crate::fault::{Fault, FaultKind};
use crate::files::path::{extension, file_name, folder, natural_order, sort_by_path};
use crate::files::{CaseFile, Content, Form, Skip, Skipped, SourceFile, is_named_as_archive};
use crate::tables::{self, is_named_as_table, workbook};
use crate::text::{self, Lines};

/// The files of cases among `files`, in natural order. The litter must have been taken out.
pub(super) fn case_files_among(
    mut files: Vec<SourceFile>,
    prefix: String,
    skipped: &mut Skipped,
) -> CaseFiles {
    remove_packed_twins(&mut files, skipped);
    let tables = take_tables(&mut files, skipped);
    sort_by_path(&mut files);

    let index = AnswerIndex::new(files, Among::Cases, false);
    let taken = vec![false; index.files.len()];
    let mut sorter =
        Sorter { index: &index, taken, inputs: Vec::new(), pairs: Vec::new(), skipped };
    sorter.take_marked_inputs();
    sorter.take_unmarked_inputs();
    sorter.skip_the_rest();

    let mut pairs = sorter.pairs;
    let mut files = index.files;
    for table in tables {
        pairs.push(Pair { input: files.len(), answer: None, form: Form::MaybeTable });
        files.push(table);
    }
    let order = |a: &Pair, b: &Pair| natural_order(&files[a.input].path, &files[b.input].path);
    if pairs.par_windows(2).any(|two| order(&two[0], &two[1]).is_gt()) {
        pairs.par_sort_by(order);
    }
    CaseFiles::new(files, pairs, prefix)
}

/// The same for the files of any problem, which only their names can tell apart.
///
/// An input is named as one, or has an answer. Where none is named so, any numbered file is an input.
pub(super) fn byte_files_among(
    mut files: Vec<SourceFile>,
    prefix: String,
    skipped: &mut Skipped,
) -> CaseFiles {
    remove_packed_twins(&mut files, skipped);
    sort_by_path(&mut files);
    let index = AnswerIndex::new(files, Among::Cases, true);
    let AnswerIndex { files, marks, .. } = &index;
    let is_numbered = |place: usize| {
        let path = &files[place].path;
        file_name(path).contains(|letter: char| letter.is_ascii_digit()) && !has_table_name(path)
    };
    let is_named =
        |place: usize| marks[place].role == Role::Input || has_input_name(&files[place].path);
    let has_named_input = (0..files.len()).any(is_named);
    let mut taken = vec![false; files.len()];
    let mut pairs = namesakes(&index);
    for place in pairs.iter().flat_map(|pair| pair.answer.into_iter().chain([pair.input])) {
        taken[place] = true;
    }
    for role in [Role::Input, Role::Unmarked] {
        let is_waiting = |&place: &usize| marks[place].role == role && !taken[place];
        let inputs: Vec<usize> = (0..files.len()).filter(is_waiting).collect();
        let answers = index.pair(inputs.len(), |number| &files[inputs[number]].path, &mut taken);
        for (input, answer) in inputs.into_iter().zip(answers) {
            if is_named(input) || answer.is_some() || !has_named_input && is_numbered(input) {
                taken[input] = true;
                pairs.push(Pair { input, answer, form: Form::Text });
            }
        }
    }
    let is_lone_answer = |place: usize, taken: &[bool]| {
        let has_input = || {
            let key = Name::of(&files[place].path).key;
            index.places_under(&key).any(|other| taken[other])
        };
        marks[place].role.is_answer() && !taken[place] && !has_input()
    };
    // In `in/no_answer.txt` and `testcase_wrong_answer.txt` the marker is only a word of the name.
    let is_misread = |&place: &usize| is_lone_answer(place, &taken) && is_named(place);
    let inputs: Vec<usize> = (0..files.len()).filter(is_misread).collect();
    inputs.iter().for_each(|&input| taken[input] = true);
    let answers = index.pair(inputs.len(), |number| &files[inputs[number]].path, &mut taken);
    let pair = |(input, answer)| Pair { input, answer, form: Form::Text };
    pairs.extend(inputs.into_iter().zip(answers).map(pair));

    for place in (0..files.len()).filter(|&place| !taken[place]) {
        if is_lone_answer(place, &taken) && is_numbered(place) {
            skipped.with_warning(&files[place].path, Message::new("skip-lone-answer"));
        } else {
            skipped.quietly(&files[place].path);
        }
    }
    pairs.sort_by_key(|pair| pair.input);
    CaseFiles::new(index.files, pairs, prefix)
}

/// Whether the path alone shows that its file may be an input of any problem.
pub(crate) fn has_input_name(path: &str) -> bool {
    let Name { role, evidence, .. } = Name::of(path);
    if evidence == Evidence::Extension || role == Role::Input {
        return role == Role::Input;
    }
    // testcase.ac takes a file for an input if its name only starts so.
    let name = file_name(path);
    let is_testcase = name.starts_with("testcase") && !name.contains(".out");
    (is_testcase || Name::of(folder(path)).role == Role::Input) && !has_table_name(path)
}

/// The files of one name in a folder of inputs and in one of answers, as `in/no_answer.txt` and
/// `out/no_answer.txt` are. A marker that both names have tells neither from the other.
fn namesakes(index: &AnswerIndex) -> Vec<Pair> {
    let mut inputs = Vec::new();
    let mut answers = HashMap::new();
    for (place, file) in index.files.iter().enumerate() {
        if index.marks[place].evidence == Evidence::Extension {
            continue;
        }
        let Name { role, key, .. } = Name::of(folder(&file.path));
        let key = (key, file_name(&file.path));
        match role {
            Role::Input => inputs.push((key, place)),
            Role::Answer(marker) => {
                let best = answers.entry(key).or_insert((marker, place));
                *best = (marker, place).min(*best);
            }
            Role::Unmarked => {}
        }
    }
    let pair = |(key, input)| {
        let (_, answer) = answers.remove(&key)?;
        Some(Pair { input, answer: Some(answer), form: Form::Text })
    };
    inputs.into_iter().filter_map(pair).collect()
}

/// `gzip -k` leaves `1.in.gz` beside `1.in`.
fn remove_packed_twins(files: &mut Vec<SourceFile>, skipped: &mut Skipped) {
    if !files.par_iter().any(|file| file.is_gzipped) {
        return;
    }
    let plain = files.iter().filter(|file| !file.is_gzipped);
    let plain: HashSet<CompactString> = plain.map(|file| file.path.clone()).collect();
    for twin in files.extract_if(.., |file| file.is_gzipped && plain.contains(&file.path)) {
        let why = Message::new("skip-packed-twin");
        skipped.with_warning(&format!("{}.gz", twin.path), why);
    }
}

/// Takes out the files that are named as tables, and returns those that may hold cases.
fn take_tables(files: &mut Vec<SourceFile>, skipped: &mut Skipped) -> Vec<SourceFile> {
    // An archive that is still here could not be unpacked, and gets its row whatever its name says.
    let stands_alone =
        |file: &SourceFile| has_table_name(&file.path) || is_named_as_archive(&file.path);
    if !files.par_iter().any(stands_alone) {
        return Vec::new();
    }
    let named: Vec<SourceFile> = files.extract_if(.., |file| stands_alone(file)).collect();
    // A workbook is held in memory to be told, so those are looked at one by one.
    let unless_workbook =
        |file: &SourceFile| (!is_named_as_workbook(&file.path)).then(|| Content::of(file));
    let contents: Vec<Option<Content>> = named.par_iter().map(unless_workbook).collect();
    let mut tables = Vec::new();
    for (file, content) in named.into_iter().zip(contents) {
        match content.unwrap_or_else(|| Content::of(&file)) {
            Content::Table | Content::Cases | Content::Unreadable => tables.push(file),
            Content::UnnamedTable => {
                skipped.with_warning(&file.path, Message::new("skip-no-input-column"))
            }
            Content::NoWorkbook => {
                skipped.with_warning(&file.path, Message::new("skip-no-workbook"));
            }
            _ => skipped.quietly(&file.path),
        }
    }
    tables
}

/// Files are known by their places in the index, and are looked into on all threads.
struct Sorter<'a> {
    index: &'a AnswerIndex,
    /// For each file, whether it has been found to be an input or an answer.
    taken: Vec<bool>,
    /// The files that have been looked for answers to.
    inputs: Vec<usize>,
    pairs: Vec<Pair>,
    skipped: &'a mut Skipped,
}

impl Sorter<'_> {
    /// Files that are named as inputs choose their answers first.
    fn take_marked_inputs(&mut self) {
        let AnswerIndex { files, marks, .. } = self.index;
        let inputs: Vec<usize> =
            (0..files.len()).filter(|&place| marks[place].role == Role::Input).collect();
        let answers = self.claim_answers(&inputs);
        let content_of = |(&input, answer): (&usize, &Option<usize>)| {
            // One without an answer may yet be a table, or prose.
            let is_sure = answer.is_some() || marks[input].evidence == Evidence::Extension;
            if is_sure { Content::Cases } else { Content::of(&files[input]) }
        };
        let contents: Vec<Content> = inputs.par_iter().zip(&answers).map(content_of).collect();
        self.pairs.reserve(inputs.len());
        for ((input, answer), content) in inputs.into_iter().zip(answers).zip(contents) {
            match content {
                Content::Other => self.skipped.quietly(&files[input].path),
                Content::Table => self.pairs.push(Pair { input, answer, form: Form::MaybeTable }),
                _ => self.pairs.push(Pair { input, answer, form: Form::Text }),
            }
        }
    }

    /// Any other file is an input if it looks like one.
    fn take_unmarked_inputs(&mut self) {
        let AnswerIndex { files, marks, .. } = self.index;
        let mut doubtful = self.left_over();
        doubtful.retain(|&place| marks[place].evidence != Evidence::Extension);
        let contents: Vec<Content> =
            doubtful.par_iter().map(|&place| Content::of(&files[place])).collect();
        let mut inputs = Vec::new();
        for (place, content) in doubtful.into_iter().zip(contents) {
            let is_unmarked = marks[place].role == Role::Unmarked;
            match content {
                Content::Table => {
                    self.taken[place] = true;
                    self.pairs.push(Pair { input: place, answer: None, form: Form::MaybeTable });
                }
                Content::Cases => inputs.push(place),
                Content::Unreadable if is_unmarked => inputs.push(place),
                Content::Numbers if is_unmarked && self.has_free_answer(&files[place].path) => {
                    inputs.push(place)
                }
                _ => {}
            }
        }
        for (&input, answer) in inputs.iter().zip(self.claim_answers(&inputs)) {
            self.pairs.push(Pair { input, answer, form: Form::Text });
        }
    }

    fn skip_the_rest(&mut self) {
        let left_over = self.left_over();
        let has_input = self.answers_with_inputs(&left_over);
        let skips: Vec<Skip> =
            left_over.par_iter().map(|&place| self.skip_for(place, has_input[place])).collect();
        for (place, skip) in left_over.into_iter().zip(skips) {
            let file = &self.index.files[place];
            if has_input[place] {
                self.skipped.answers.extend(file.on_disk().map(PathBuf::from));
            }
            self.skipped.record(&file.path, skip);
        }
    }

    fn left_over(&self) -> Vec<usize> {
        (0..self.taken.len()).filter(|&place| !self.taken[place]).collect()
    }

    /// For each file, whether it is left over although it is an answer with the key of an input.
    fn answers_with_inputs(&self, left_over: &[usize]) -> Vec<bool> {
        let index = self.index;
        let mut has_input = vec![false; index.files.len()];
        if left_over.iter().any(|&place| index.marks[place].role.is_answer()) {
            let answers_to = |&input: &usize| -> Vec<usize> {
                let key = Name::of(&index.files[input].path).key;
                index.places_under(&key).filter(|&place| !self.taken[place]).collect()
            };
            let answers: Vec<usize> = self.inputs.par_iter().flat_map_iter(answers_to).collect();
            for place in answers {
                has_input[place] = true;
            }
        }
        has_input
    }

    fn skip_for(&self, left_over: usize, has_input: bool) -> Skip {
        if has_input {
            return Skip::Quietly;
        }
        let is_answer = self.index.marks[left_over].role.is_answer();
        match Content::of(&self.index.files[left_over]) {
            Content::Other => Skip::Quietly,
            _ if is_answer => Skip::WithWarning(Message::new("skip-lone-answer")),
            Content::Numbers => Skip::WithWarning(Message::new("skip-no-case")),
            Content::UnnamedTable => Skip::WithWarning(Message::new("skip-no-input-column")),
            _ => Skip::Quietly,
        }
    }

    fn has_free_answer(&self, input: &str) -> bool {
        let candidates = self.index.candidates(input, &Name::of(input));
        candidates.iter().any(|candidate| !self.taken[candidate.place])
    }

    /// Takes the files at these places for inputs, and finds each its answer.
    fn claim_answers(&mut self, inputs: &[usize]) -> Vec<Option<usize>> {
        for &input in inputs {
            self.taken[input] = true;
        }
        self.inputs.extend(inputs);
        let files = &self.index.files;
        self.index.pair(inputs.len(), |number| &files[inputs[number]].path, &mut self.taken)
    }
}

impl Content {
    pub(crate) fn of(file: &SourceFile) -> Self {
        let is_named_as_workbook = is_named_as_workbook(&file.path);
        if is_named_as_workbook && workbook::is_workbook(file) {
            return Self::of_workbook(file);
        }
        let content = match file.head() {
            Ok(head) => Self::of_head(&file.path, &head),
            Err(fault) if is_wrong_format(&fault) => Self::Other,
            Err(_) => return Self::Unreadable,
        };
        // Some programs export a TSV under the name of a workbook.
        if is_named_as_workbook && content != Self::Table { Self::NoWorkbook } else { content }
    }

    fn of_workbook(file: &SourceFile) -> Self {
        match workbook::content(file) {
            Ok(content) => content,
            Err(fault) if is_wrong_format(&fault) => Self::NoWorkbook,
            Err(_) => Self::Unreadable,
        }
    }

    fn of_head(path: &str, head: &[u8]) -> Self {
        tables::content(path, head).unwrap_or_else(|| Self::of_text(&text::unwrapped(head)))
    }

    fn of_text(head: &[u8]) -> Self {
        let starts_with_label = Lines::new(head, 1).next().is_some_and(|line| line.is_label());
        if text::looks_like_cases(head) {
            Self::Cases
        } else if starts_with_label && !text::has_case_or_answer_in_a_label(head) {
            Self::Other
        } else {
            Self::Numbers
        }
    }
}

fn is_wrong_format(fault: &Fault) -> bool {
    fault.kind() == FaultKind::WrongFormat
}

const WORKBOOK_EXTENSIONS: &[&str] = &["xlsx", "xlsm", "xlsb", "xls", "ods"];
const JSON_EXTENSIONS: &[&str] = &["json", "jsonl", "ndjson", "prob"];

/// Whether the name is that of a table in any format. Such a file has no answer file, and is none.
pub(super) fn has_table_name(path: &str) -> bool {
    is_named_as_table(path)
        || is_named_as_workbook(path)
        || JSON_EXTENSIONS.contains(&&*extension(path))
}

pub(super) fn is_named_as_workbook(path: &str) -> bool {
    WORKBOOK_EXTENSIONS.contains(&&*extension(path))
}

impl CaseFile {
    /// Whether it is a text file in a folder, beside which others like it could be written.
    pub fn is_plain_file(&self) -> bool {
        let input = &self.input;
        input.on_disk().is_some() && !input.is_gzipped && !has_table_name(&input.path)
    }
}
