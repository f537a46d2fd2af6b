//! Where a new answer file or a new case belongs, going by the names that a folder already has.
//!
//! ```text
//!   7.in → 8.in      input/input09.txt → input/input10.txt      030-edge.in → 031-braid.in
//! ```

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;
use std::path::{Path, PathBuf};

use ladderpipe_core::Problem;

use super::case_files::{CaseFiles, short_id};
use super::markers::{Name, Role, is_input_marker, words};
use super::sorting::has_table_name;
use crate::files::path::{extension, file_name, file_start, folder, name_of};
use crate::files::{AnswerFile, CaseFile, SourceFile};
use crate::text;

/// An input that has its answer, to name and write others like it.
#[derive(Clone)]
struct Example {
    input: String,
    answer: String,
    is_numbered: bool,
}

/// Gives each text file on disk its answer file.
pub(super) fn plan_answer_files(case_files: &mut CaseFiles) {
    let mut examples = HashMap::new();
    // The first example of all serves the folders that have none.
    let mut first_example = None;
    for number in 0..case_files.len() {
        let Some(answer) = case_files.answer(number) else { continue };
        let input = &case_files.input(number).path;
        let example = examples.entry(folder(input).to_owned()).or_insert_with(|| Example {
            input: input.to_string(),
            answer: answer.path.to_string(),
            is_numbered: is_numbered(answer),
        });
        first_example.get_or_insert_with(|| example.clone());
    }
    let mut planned = HashSet::new();
    for number in 0..case_files.len() {
        let input = case_files.input(number);
        let answer_file = match case_files.answer(number) {
            _ if input.on_disk().is_none() || has_table_name(&input.path) => None,
            Some(answer) if answer.is_gzipped => None,
            Some(answer) => existing_file(answer),
            None => {
                let example = examples.get(folder(&input.path)).or(first_example.as_ref());
                new_file(input, example, &mut planned)
            }
        };
        if let Some(answer_file) = answer_file {
            case_files.set_answer_file(number, answer_file);
        }
    }
}

fn is_numbered(answer: &SourceFile) -> bool {
    answer.head().is_ok_and(|head| text::is_numbered(&head))
}

fn existing_file(answer: &SourceFile) -> Option<AnswerFile> {
    let path = answer.on_disk()?.into();
    Some(AnswerFile { path, exists: true, is_numbered: is_numbered(answer) })
}

/// The first place for the answers to `input` that is not `planned` for another file's.
fn new_file(
    input: &SourceFile,
    example: Option<&Example>,
    planned: &mut HashSet<PathBuf>,
) -> Option<AnswerFile> {
    let names = answer_names(&input.path, example.map(|it| (&*it.input, &*it.answer)));
    let is_numbered = example.is_some_and(|example| example.is_numbered);
    for name in names {
        let path = beside(input.on_disk()?, &input.path, &name);
        if planned.insert(path.clone()) {
            return Some(AnswerFile { path, exists: false, is_numbered });
        }
    }
    None
}

/// The best name for the answer to `input`, given the paths of another input and of its answer.
fn answer_name_like(input: &str, example: Option<(&str, &str)>) -> String {
    answer_names(input, example).swap_remove(0)
}

/// The names that would do, the best first. There is always one.
fn answer_names(input: &str, example: Option<(&str, &str)>) -> Vec<String> {
    let mut names = Vec::new();
    names.extend(example.and_then(|(other, its_answer)| named_like(input, other, its_answer)));
    names.push(usual_name(input));
    names.retain(|name| would_be_paired(input, name));
    names.push(format!("{input}.out"));
    names
}

fn would_be_paired(input: &str, answer: &str) -> bool {
    let answer = Name::of(answer);
    answer.role.is_answer() && Name::of(input).keys().any(|key| *key == answer.key)
}

/// The place on disk of `name`, given that of `path`. The folders that they share keep their bytes.
pub(super) fn beside(on_disk: &Path, path: &str, name: &str) -> PathBuf {
    let shared = path.split('/').zip(name.split('/')).take_while(|(a, b)| a == b).count();
    let steps_up = path.split('/').count() - shared;
    let mut place = on_disk.ancestors().nth(steps_up).unwrap_or(Path::new("")).to_owned();
    place.extend(name.split('/').skip(shared));
    place
}

/// `path`, changed as `input` is into its `answer`: once in its folders, once in its name.
fn named_like(path: &str, input: &str, answer: &str) -> Option<String> {
    let folders = edited(folder(path), folder(input), folder(answer))?;
    let name = edited(file_name(path), file_name(input), file_name(answer))?;
    Some(folders + &name)
}

/// `text`, with the one edit that turns `from` into `to`.
fn edited(text: &str, from: &str, to: &str) -> Option<String> {
    let text = pieces(text);
    let from = pieces(from);
    let to = pieces(to);
    let same_at_start = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
    let backwards = from[same_at_start..].iter().rev().zip(to[same_at_start..].iter().rev());
    let same_at_end = backwards.take_while(|(a, b)| a == b).count();
    let old = &from[same_at_start..from.len() - same_at_end];
    let new = &to[same_at_start..to.len() - same_at_end];
    let at = if !old.is_empty() {
        text.windows(old.len()).rposition(|pieces| pieces == old)?
    } else if same_at_start == 0 {
        0
    } else {
        text.len().checked_sub(same_at_end)?
    };
    Some([&text[..at], new, &text[at + old.len()..]].concat().concat())
}

/// The words of a path, and what stands between them.
fn pieces(path: &str) -> Vec<&str> {
    let mut pieces = Vec::new();
    let mut end = 0;
    for word in words(path) {
        pieces.push(&path[end..word.start]);
        end = word.end;
        pieces.push(&path[word]);
    }
    pieces.push(&path[end..]);
    pieces.retain(|piece| !piece.is_empty());
    pieces
}

/// The answer's name where there is no example: each marker exchanged, in its own letter case.
pub(super) fn usual_name(path: &str) -> String {
    if Name::of(path).role != Role::Input {
        let ending = if extension(path).is_empty() { ".a" } else { ".out" };
        return format!("{}{ending}", short_id(path));
    }
    let markers: Vec<_> = words(path).filter(|word| is_input_marker(&path[word.clone()])).collect();
    let in_name = markers.last().filter(|word| word.start >= file_start(path));
    let mut in_folders = markers.iter().rfind(|word| is_whole_folder(path, word));
    if in_name.is_none() && in_folders.is_none() {
        in_folders = markers.last();
    }
    // The later word goes first, so that the place of the earlier one still holds.
    let mut name = path.to_owned();
    for word in in_name.into_iter().chain(in_folders) {
        name.replace_range(word.clone(), &output_marker_for(&path[word.clone()]));
    }
    name
}

/// Whether a folder's name is nothing but this word, and more than a letter.
fn is_whole_folder(path: &str, word: &Range<usize>) -> bool {
    let starts_a_name = word.start == 0 || path[..word.start].ends_with('/');
    word.len() > 1 && starts_a_name && path[word.end..].starts_with('/')
}

fn output_marker_for(input_marker: &str) -> String {
    let mut marker = match &*input_marker.to_lowercase() {
        "i" => "o",
        "input" => "output",
        "inputs" => "outputs",
        "입력" => "출력",
        _ => "out",
    }
    .to_owned();
    if !input_marker.contains(char::is_lowercase) {
        marker.make_ascii_uppercase();
    } else if input_marker.starts_with(|first: char| first.is_ascii_uppercase()) {
        marker[..1].make_ascii_uppercase();
    }
    marker
}

/// The names of the cases that come after a folder's own.
pub struct NewCaseNames {
    /// An input of the folder: its place on the disk, its path, and the path of its answer.
    example_on_disk: PathBuf,
    example: String,
    example_answer: Option<String>,
    pattern: Pattern,
    last_number: u64,
}

/// The places of a new input and of its answer. Nothing is there yet.
pub struct NewCase {
    /// The input file.
    pub input: PathBuf,
    /// The answer file.
    pub answer: PathBuf,
}

/// A path with its number left open.
struct Pattern {
    before: String,
    digits: usize,
    /// What parts the number from a label, in a folder whose cases have labels.
    before_label: Option<char>,
    after: String,
}

impl NewCaseNames {
    /// Names like those of the longest series among these files. `None` if none is a plain file.
    pub fn like(files: &[&CaseFile]) -> Option<Self> {
        let plain = files.iter().filter(|file| file.is_plain_file());
        let mut series: BTreeMap<&str, Vec<&CaseFile>> = BTreeMap::new();
        for file in plain {
            let path = &file.input.path;
            let start = number_in(path).map_or(folder(path), |number| &path[..number.start]);
            series.entry(start).or_default().push(file);
        }
        let (_, longest) =
            series.into_iter().max_by_key(|(start, files)| (!is_sample(start), files.len()))?;
        let is_numbered = |file: &CaseFile| number_in(&file.input.path).is_some();
        let example =
            longest.iter().max_by_key(|file| (is_numbered(file), file.answer.is_some()))?;
        let paths: Vec<&str> = longest.iter().map(|file| &*file.input.path).collect();
        let mut names = Self {
            example_on_disk: example.input.on_disk()?.into(),
            example: example.input.path.to_string(),
            example_answer: example.answer.as_ref().map(|answer| answer.path.to_string()),
            pattern: Pattern::of(&example.input.path, &paths),
            last_number: 0,
        };
        names.last_number = names.highest_number_on_disk();
        Some(names)
    }

    /// `1.in`, `2.in` and so on, in a folder that need not be there yet.
    pub fn in_folder(folder: &Path) -> Self {
        let example = "1.in".to_owned();
        let mut names = Self {
            example_on_disk: folder.join(&example),
            pattern: Pattern::of(&example, &[]),
            example,
            example_answer: None,
            last_number: 0,
        };
        names.last_number = names.highest_number_on_disk();
        names
    }

    /// The next free names. `label` is used if the folder's own cases have labels.
    pub fn next(&mut self, label: &str) -> NewCase {
        loop {
            self.last_number += 1;
            let input = self.pattern.path(self.last_number, label);
            let example = self.example_answer.as_deref().map(|answer| (&*self.example, answer));
            let answer = answer_name_like(&input, example);
            let [input, answer] = [input, answer].map(|path| self.on_disk(&path));
            if input.symlink_metadata().is_err() && answer.symlink_metadata().is_err() {
                return NewCase { input, answer };
            }
        }
    }

    fn on_disk(&self, path: &str) -> PathBuf {
        beside(&self.example_on_disk, &self.example, path)
    }

    /// Every file counts, since a stray `8.ans` would be taken for the answer to a new `8.in`.
    fn highest_number_on_disk(&self) -> u64 {
        let first = self.on_disk(&format!("{}#", self.pattern.before));
        let entries = first.with_file_name(".").read_dir().into_iter().flatten().flatten();
        let numbers = entries.filter_map(|entry| {
            let name = name_of(&entry.file_name());
            let rest = name.strip_prefix(file_name(&self.pattern.before))?;
            let digits = rest.split(|letter: char| !letter.is_ascii_digit()).next()?;
            digits.parse::<u32>().ok()
        });
        numbers.max().unwrap_or(0).into()
    }
}

impl Pattern {
    /// `series` has the paths that start as the example does.
    fn of(example: &str, series: &[&str]) -> Self {
        let Some(number) = number_in(example) else { return Self::without_number(example) };
        let numbers = series.iter().filter_map(|path| Some(&path[number_in(path)?]));
        let digits = numbers.filter(|it| it.starts_with('0')).map(str::len).max().unwrap_or(1);
        let before = in_secret_data(&example[..number.start]);
        let after = &example[number.end..];
        let Some((before_label, after)) = label_in(after, series) else {
            return Self { before, digits, before_label: None, after: after.into() };
        };
        Self { before, digits, before_label: Some(before_label), after: after.into() }
    }

    /// `small.in` is followed by `1-braid.in`, and `input.txt` by `1-input.txt`.
    fn without_number(example: &str) -> Self {
        let before = in_secret_data(folder(example));
        let name = file_name(example);
        let (stem, ending) = name.split_at(name.find('.').unwrap_or(name.len()));
        if has_marker(stem) {
            return Self { before, digits: 1, before_label: None, after: format!("-{name}") };
        }
        Self { before, digits: 1, before_label: Some('-'), after: ending.into() }
    }

    fn path(&self, number: u64, label: &str) -> String {
        let Self { before, digits, after, .. } = self;
        let label = self.before_label.map(|sign| format!("{sign}{label}")).unwrap_or_default();
        format!("{before}{number:0digits$}{label}{after}")
    }
}

/// Where a case's number stands: the first in its name, or else the last in its folders. The number
/// of a problem is not a case's.
fn number_in(path: &str) -> Option<Range<usize>> {
    let is_case_number = |word: &Range<usize>| {
        let digits = &path[word.clone()];
        digits.starts_with(|first: char| first.is_ascii_digit())
            && digits.parse::<Problem>().is_err()
    };
    let numbers: Vec<_> = words(path).filter(is_case_number).collect();
    let in_name = numbers.iter().find(|number| number.start >= file_start(path));
    // `week3/small.in` has no number, but `3/input.txt` has.
    let stem = file_name(path).split('.').next().unwrap_or_default();
    in_name.or(numbers.last().filter(|_| has_marker(stem))).cloned()
}

/// If the text `after` the example's number starts with a label that others of its series lack: the
/// sign before the label, and the ending after it.
fn label_in<'a>(after: &'a str, series: &[&str]) -> Option<(char, &'a str)> {
    let sign = after.chars().next().filter(|sign| "-_ ".contains(*sign))?;
    let (label, ending) = after.split_at(after.find(['.', '/']).unwrap_or(after.len()));
    let is_shared = series.len() > 1 && series.iter().all(|path| path.ends_with(after));
    (!is_shared && !has_marker(label)).then_some((sign, ending))
}

fn has_marker(text: &str) -> bool {
    let is_marker = |word: &str| word.len() > 1 && Role::of(&word.to_lowercase()) != Role::Unmarked;
    words(text).any(|word| is_marker(&text[word]))
}

fn is_sample(start: &str) -> bool {
    start.to_lowercase().contains("sample")
}

/// The samples of a package are printed in its statement, so new cases must not be among them.
fn in_secret_data(start: &str) -> String {
    start.replace("data/sample/", "data/secret/")
}
