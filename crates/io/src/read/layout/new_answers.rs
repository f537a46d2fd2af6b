//! Where a new answer file belongs, going by the ones that a folder already has.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::case_files::CaseFiles;
use super::ids::short_id;
use super::markers::{Name, Role, is_input_marker, words};
use super::table_names::has_table_name;
use crate::read::source::AnswerFile;
use crate::read::source::SourceFile;
use crate::read::source::path::{extension, file_name, file_start, folder};
use crate::read::text;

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
pub(super) fn answer_name_like(input: &str, example: Option<(&str, &str)>) -> String {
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
