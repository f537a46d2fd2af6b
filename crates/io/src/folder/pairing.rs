//! Finding the answer file of each input, and telling by its content what a doubtful file is.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::naming::{Evidence, Name, Role};
use super::store::Listed;
use crate::table::{self, Sniff};
use crate::text::{self, lines::Lines};

/// What the start of a file looks like.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Content {
    Cases,
    Table,
    /// A table with cases in it, but no column that is called an input.
    UnnamedTable,
    /// Numbers that open no case, or nothing at all.
    Numbers,
    Other,
    Unreadable,
}

impl Content {
    pub(super) fn of(file: &Listed) -> Self {
        let head = match file.head() {
            Ok(head) => head,
            Err(fault) if fault.is_unreadable() => return Self::Unreadable,
            Err(_) => return Self::Other,
        };
        match table::sniff(&file.path, &head) {
            Sniff::Cases(_) => Self::Table,
            Sniff::Other(Some(header)) if table::holds_a_case(&head, header.separator) => {
                Self::UnnamedTable
            }
            Sniff::Other(_) => Self::Other,
            Sniff::NotATable if text::looks_like_cases(&head) => Self::Cases,
            Sniff::NotATable if text::answers::is_numbered(&head) => Self::Numbers,
            Sniff::NotATable if Lines::new(&head, 1).next().is_some_and(|line| line.is_label()) => {
                Self::Other
            }
            Sniff::NotATable => Self::Numbers,
        }
    }
}

/// Files by the keys under which they could be an answer.
pub(crate) struct Index {
    pub(super) files: Vec<(Listed, Name)>,
    by_key: HashMap<String, Vec<usize>>,
    outputs: bool,
}

impl Index {
    /// In a folder that holds nothing but `outputs`, a file needs no marker to be one.
    pub(super) fn new(files: Vec<Listed>, outputs: bool) -> Self {
        let named = |file: Listed| {
            let name = Name::of(&file.path);
            (file, name)
        };
        let files: Vec<_> = files.into_iter().map(named).collect();
        let mut by_key: HashMap<String, Vec<usize>> = HashMap::new();
        for (at, (_, name)) in files.iter().enumerate() {
            if outputs {
                name.keys().for_each(|key| by_key.entry(key.clone()).or_default().push(at));
            } else if matches!(name.role, Role::Answer(_)) {
                by_key.entry(name.key.clone()).or_default().push(at);
            }
        }
        Self { files, by_key, outputs }
    }

    /// The files that could be the answer to the input at `path`, with how well each fits.
    pub(super) fn candidates(
        &self,
        path: &str,
        input: &Name,
    ) -> Vec<((u8, Reverse<isize>), usize)> {
        let keys = input.keys().take(if input.role == Role::Input { 2 } else { 1 });
        let fit = |&at: &usize| {
            let (file, name) = &self.files[at];
            let rank = match name.role {
                // Among outputs, `1.ans` has come along with a copy of the cases.
                Role::Answer(0) if self.outputs && name.evidence != Evidence::Letter => 2,
                // Beside `1.in` and `1`, Polygon's `1.a` is the latter's.
                Role::Answer(_) if input.role == Role::Input && file.path.ends_with(".a") => 3,
                Role::Answer(rank) if name.evidence != Evidence::Letter => rank,
                Role::Input => 5,
                _ => 4,
            };
            // Where the names leave doubt, a file that holds cases is no answer.
            let is_sure =
                rank < 4 && (input.role == Role::Input || name.evidence == Evidence::Extension);
            (is_sure || !matches!(Content::of(file), Content::Cases | Content::Table))
                .then(|| ((rank, Reverse(likeness(path, &file.path))), at))
        };
        keys.filter_map(|key| self.by_key.get(key)).flatten().filter_map(fit).collect()
    }

    /// An answer for each input that has one, the best fits first, and none twice.
    pub(super) fn assign<'a>(
        &self,
        inputs: impl Iterator<Item = (&'a str, &'a Name)>,
        taken: &mut [bool],
    ) -> Vec<Option<usize>> {
        let (mut claims, mut answers) = (Vec::new(), Vec::new());
        for (input, (path, name)) in inputs.enumerate() {
            claims.extend(
                self.candidates(path, name).into_iter().map(|(fit, answer)| (fit, answer, input)),
            );
            answers.push(None);
        }
        claims.sort_unstable();
        for (_, answer, input) in claims {
            if !taken[answer] && answers[input].is_none() {
                (taken[answer], answers[input]) = (true, Some(answer));
            }
        }
        answers
    }
}

/// The bytes that two paths share at their start and end, less those that they do not.
fn likeness(a: &str, b: &str) -> isize {
    let start = a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count();
    let end = a
        .bytes()
        .skip(start)
        .rev()
        .zip(b.bytes().skip(start).rev())
        .take_while(|(a, b)| a == b)
        .count();
    4 * (start + end) as isize - (a.len() + b.len()) as isize
}
