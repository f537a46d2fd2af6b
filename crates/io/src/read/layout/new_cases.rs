//! Where a new case belongs, going by the names of the ones that a folder already has.
//!
//! ```text
//!   7.in → 8.in      input/input09.txt → input/input10.txt      030-edge.in → 031-braid.in
//! ```

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use ladderpipe_core::Problem;

use super::markers::{Role, words};
use super::new_answers::{answer_name_like, beside};
use crate::read::source::CaseFile;
use crate::read::source::path::{file_name, file_start, folder, name_of};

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
