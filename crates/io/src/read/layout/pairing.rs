//! Pairing each input with the file of its answers.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::content::Content;
use super::markers::{AnswerMarker, Evidence, Name, Role};
use crate::read::source::SourceFile;

/// A file, and what its name says.
pub(super) struct NamedFile {
    pub(super) file: SourceFile,
    pub(super) name: Name,
}

/// The files among which answers are looked for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Among {
    /// They lie with the inputs, so an answer needs a marker.
    Cases,
    /// They are all some program's outputs, marked or not.
    Outputs,
}

/// Files by the keys under which they could be an answer.
pub(super) struct AnswerIndex {
    pub(super) files: Vec<NamedFile>,
    by_key: HashMap<String, Vec<usize>>,
    among: Among,
}

/// A file that could be the answer to some input. The lesser is the better.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct AnswerCandidate {
    trust: Trust,
    likeness: Reverse<isize>,
    /// Its place in [`AnswerIndex::files`].
    pub(super) place: usize,
}

/// How far a name says that its file is the answer, from most to least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Trust {
    Marked(AnswerMarker),
    /// Beside `1.in` and `1`, Polygon's `1.a` is the latter's.
    AnothersAnswer,
    Doubtful,
    MarkedAsInput,
}

impl AnswerIndex {
    pub(super) fn new(files: Vec<SourceFile>, among: Among) -> Self {
        let named = |file: SourceFile| NamedFile { name: Name::of(&file.path), file };
        let files: Vec<NamedFile> = files.into_iter().map(named).collect();
        let mut by_key: HashMap<String, Vec<usize>> = HashMap::new();
        for (place, NamedFile { name, .. }) in files.iter().enumerate() {
            if among == Among::Outputs {
                for key in name.keys() {
                    by_key.entry(key.clone()).or_default().push(place);
                }
            } else if name.role.is_answer() {
                by_key.entry(name.key.clone()).or_default().push(place);
            }
        }
        Self { files, by_key, among }
    }

    /// The files that could be the answer to the input at `path`.
    pub(super) fn candidates(&self, path: &str, input: &Name) -> Vec<AnswerCandidate> {
        let is_marked = input.role == Role::Input;
        let keys = input.keys().take(if is_marked { 2 } else { 1 });
        let mut candidates = Vec::new();
        for &place in keys.filter_map(|key| self.by_key.get(key)).flatten() {
            let answer = &self.files[place];
            let trust = self.trust(answer, input);
            let is_sure = trust < Trust::Doubtful
                && (is_marked || answer.name.evidence == Evidence::Extension);
            // Where the names leave doubt, a file that holds cases is no answer.
            if is_sure || !matches!(Content::of(&answer.file), Content::Cases | Content::Table) {
                let likeness = Reverse(likeness(path, &answer.file.path));
                candidates.push(AnswerCandidate { trust, likeness, place });
            }
        }
        candidates
    }

    fn trust(&self, answer: &NamedFile, input: &Name) -> Trust {
        let is_letter = answer.name.evidence == Evidence::Letter;
        match answer.name.role {
            // Among outputs, `1.ans` has come along with a copy of the cases.
            Role::Answer(AnswerMarker::Answer) if self.among == Among::Outputs && !is_letter => {
                Trust::Marked(AnswerMarker::Result)
            }
            Role::Answer(_) if input.role == Role::Input && answer.file.path.ends_with(".a") => {
                Trust::AnothersAnswer
            }
            Role::Answer(marker) if !is_letter => Trust::Marked(marker),
            Role::Input => Trust::MarkedAsInput,
            _ => Trust::Doubtful,
        }
    }

    /// The place of an answer for each input that has one, given each input's candidates. The best
    /// are taken first, and none that is `taken` already.
    pub(super) fn pair(
        candidates_of_inputs: impl Iterator<Item = Vec<AnswerCandidate>>,
        taken: &mut [bool],
    ) -> Vec<Option<usize>> {
        let mut claims = Vec::new();
        let mut answers = Vec::new();
        for (input, candidates) in candidates_of_inputs.enumerate() {
            claims.extend(candidates.into_iter().map(|candidate| (candidate, input)));
            answers.push(None);
        }
        claims.sort_unstable();
        for (candidate, input) in claims {
            if !taken[candidate.place] && answers[input].is_none() {
                taken[candidate.place] = true;
                answers[input] = Some(candidate.place);
            }
        }
        answers
    }
}

/// The bytes that two paths share at their start and end, less those that they do not.
fn likeness(a: &str, b: &str) -> isize {
    let start = a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count();
    let a_backwards = a.bytes().skip(start).rev();
    let b_backwards = b.bytes().skip(start).rev();
    let end = a_backwards.zip(b_backwards).take_while(|(a, b)| a == b).count();
    4 * (start + end) as isize - (a.len() + b.len()) as isize
}
