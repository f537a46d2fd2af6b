//! Where a new answer file belongs, going by the ones that a folder already has.

use std::collections::{HashMap, HashSet};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use ladderpipe_core::Answer;

use super::Item;
use super::naming::{self, Name, Role};
use super::store::Listed;
use crate::WholeFile;
use crate::text::answers::is_numbered;

/// The file that holds, or should hold, the answers to one input file.
#[derive(Clone, Debug)]
pub struct AnswerFile {
    path: PathBuf,
    exists: bool,
    /// Whether the folder writes `#1 41`.
    numbered: bool,
}

impl AnswerFile {
    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Writes it whole. Returns `false` if it is already there and `force` is not set.
    pub fn write<'a>(
        &self,
        answers: impl IntoIterator<Item = &'a Answer>,
        force: bool,
    ) -> io::Result<bool> {
        if self.exists && !force {
            return Ok(false);
        }
        let mut text = Vec::new();
        for (number, answer) in (1..).zip(answers) {
            if self.numbered {
                writeln!(text, "#{number} {answer}")
            } else {
                writeln!(text, "{answer}")
            }?;
        }
        let file = WholeFile::holding(&self.path, &text)?;
        if self.exists { file.finish() } else { file.finish_new() }.map(|()| true)
    }
}

/// Gives each text file on disk its answer file.
pub(super) fn plan(items: &mut [Item]) {
    let numbered = |answer: &Listed| answer.head().is_ok_and(|head| is_numbered(&head));
    let folder = |path: &str| path[..naming::file_start(path)].to_owned();
    // One example from each folder; the first of all serves the folders that have none.
    let (mut examples, mut first) = (HashMap::new(), None);
    for item in items.iter() {
        if let Some(answer) = &item.answer {
            let example = examples
                .entry(folder(&item.file.path))
                .or_insert_with(|| (item.file.path.clone(), answer.path.clone(), numbered(answer)));
            first.get_or_insert_with(|| example.clone());
        }
    }
    let mut planned = HashSet::new();
    for item in items {
        let (path, Some(on_disk)) = (&item.file.path, item.file.on_disk()) else { continue };
        if let Some(answer) = &item.answer {
            item.answer_file = answer.on_disk().map(|path| AnswerFile {
                path: path.into(),
                exists: true,
                numbered: numbered(answer),
            });
            continue;
        }
        let example = examples.get(&folder(path)).or(first.as_ref());
        let is_answer = |name: &String| {
            let (input, answer) = (Name::of(path), Name::of(name));
            matches!(answer.role, Role::Answer(_)) && input.keys().any(|key| *key == answer.key)
        };
        let copied = example.and_then(|(input, answer, _)| like(path, input, answer));
        let names = [copied, Some(usual(path))].into_iter().flatten().filter(is_answer);
        let mut places =
            names.chain([format!("{path}.out")]).map(|name| beside(on_disk, path, &name));
        let numbered = example.is_some_and(|example| example.2);
        item.answer_file = places
            .find(|place| planned.insert(place.clone()))
            .map(|path| AnswerFile { path, exists: false, numbered });
    }
}

/// The place on disk of `name`, given that of `path`. The folders that they share keep their bytes.
pub(super) fn beside(on_disk: &Path, path: &str, name: &str) -> PathBuf {
    let shared = path.split('/').zip(name.split('/')).take_while(|(a, b)| a == b).count();
    let base = on_disk.ancestors().nth(path.split('/').count() - shared).unwrap_or(Path::new(""));
    name.split('/').skip(shared).fold(base.into(), |place: PathBuf, part| place.join(part))
}

/// `path`, changed as `input` is changed into `answer`: once in its folders and once in its name.
fn like(path: &str, input: &str, answer: &str) -> Option<String> {
    let [path, input, answer] =
        [path, input, answer].map(|path| path.split_at(naming::file_start(path)));
    Some(edited(path.0, input.0, answer.0)? + &edited(path.1, input.1, answer.1)?)
}

fn edited(text: &str, from: &str, to: &str) -> Option<String> {
    let [text, from, to] = [text, from, to].map(|text| {
        let cuts = naming::words(text).into_iter().flat_map(|word| [word.start, word.end]);
        let cuts: Vec<usize> = [0].into_iter().chain(cuts).chain([text.len()]).collect();
        cuts.windows(2)
            .map(|cut| &text[cut[0]..cut[1]])
            .filter(|piece| !piece.is_empty())
            .collect::<Vec<_>>()
    });
    let start = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
    let end = from[start..]
        .iter()
        .rev()
        .zip(to[start..].iter().rev())
        .take_while(|(a, b)| a == b)
        .count();
    let (old, new) = (&from[start..from.len() - end], &to[start..to.len() - end]);
    let at = match old.len() {
        0 if start == 0 => 0,
        0 => text.len().checked_sub(end)?,
        length => text.windows(length).rposition(|pieces| pieces == old)?,
    };
    Some([&text[..at], new, &text[at + old.len()..]].concat().concat())
}

/// The answer's name where there is no example: each marker exchanged, in its own letter case.
pub(super) fn usual(path: &str) -> String {
    if Name::of(path).role != Role::Input {
        let is_bare = naming::extension(path).is_empty();
        return format!("{}{}", naming::id(path), if is_bare { ".a" } else { ".out" });
    }
    let file_start = naming::file_start(path);
    let words = naming::words(path);
    let markers = || words.iter().filter(|&word| naming::is_input_marker(&path[word.clone()]));
    // The last marker in the name, and a folder that is nothing but a marker.
    let is_folder = |word: &&std::ops::Range<usize>| {
        word.len() > 1
            && path[word.end..].starts_with('/')
            && (word.start == 0 || path[..word.start].ends_with('/'))
    };
    let in_name = markers().rfind(|word| word.start >= file_start);
    let in_folder =
        markers().rfind(is_folder).or_else(|| markers().next_back().filter(|_| in_name.is_none()));
    let mut name = path.to_owned();
    for word in in_name.into_iter().chain(in_folder) {
        let old = &path[word.clone()];
        let new = match &*old.to_lowercase() {
            "i" => "o",
            "input" => "output",
            "inputs" => "outputs",
            "입력" => "출력",
            _ => "out",
        };
        let mut new =
            if old.contains(char::is_lowercase) { new.to_owned() } else { new.to_uppercase() };
        if old.starts_with(|first: char| first.is_ascii_uppercase()) {
            new[..1].make_ascii_uppercase();
        }
        name.replace_range(word.clone(), &new);
    }
    name
}
