//! Pairing each input with the file of its answers.

use std::cmp::Reverse;
use std::collections::HashMap;

use compact_str::CompactString;
use rayon::prelude::*;

use super::markers::{AnswerMarker, Evidence, Name, Role};
use crate::read::source::Content;
use crate::read::source::SourceFile;

/// What a file's name says, apart from its keys.
#[derive(Clone, Copy)]
pub(super) struct NameMarks {
    pub(super) role: Role,
    pub(super) evidence: Evidence,
}

/// The files among which answers are looked for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Among {
    /// They lie with the inputs, so an answer needs a marker.
    Cases,
    /// They are all some program's outputs, marked or not.
    Outputs,
}

impl Among {
    /// The keys under which a file of this name could be an answer.
    fn keys_of(self, name: Name) -> impl Iterator<Item = CompactString> {
        let literal_key = name.literal_key.filter(|_| self == Self::Outputs);
        let key = (self == Self::Outputs || name.role.is_answer()).then_some(name.key);
        literal_key.into_iter().chain(key)
    }
}

/// Files by the keys under which they could be an answer.
pub(super) struct AnswerIndex {
    pub(super) files: Vec<SourceFile>,
    /// For each file.
    pub(super) marks: Vec<NameMarks>,
    /// The places of the files, in order.
    by_key: HashMap<CompactString, Vec<usize>>,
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
        let names: Vec<Name> = files.par_iter().map(|file| Name::of(&file.path)).collect();
        let mut marks = Vec::with_capacity(files.len());
        let mut by_key: HashMap<_, Vec<_>> = HashMap::new();
        for (place, name) in names.into_iter().enumerate() {
            marks.push(NameMarks { role: name.role, evidence: name.evidence });
            for key in among.keys_of(name) {
                by_key.entry(key).or_default().push(place);
            }
        }
        Self { files, marks, by_key, among }
    }

    /// The places of the files that could be an answer under this key, in order.
    pub(super) fn places_under(&self, key: &str) -> impl Iterator<Item = usize> {
        self.by_key.get(key).into_iter().flatten().copied()
    }

    /// The files that could be the answer to the input at `path`.
    pub(super) fn candidates(&self, path: &str, input: &Name) -> Vec<AnswerCandidate> {
        let is_marked = input.role == Role::Input;
        let keys = input.keys().take(if is_marked { 2 } else { 1 });
        let mut candidates = Vec::new();
        for place in keys.flat_map(|key| self.places_under(key)) {
            let answer = &self.files[place];
            let trust = self.trust(place, input);
            let is_sure = trust < Trust::Doubtful
                && (is_marked || self.marks[place].evidence == Evidence::Extension);
            // Where the names leave doubt, a file that holds cases is no answer.
            if is_sure || !matches!(Content::of(answer), Content::Cases | Content::Table) {
                let likeness = Reverse(likeness(path, &answer.path));
                candidates.push(AnswerCandidate { trust, likeness, place });
            }
        }
        candidates
    }

    fn trust(&self, answer: usize, input: &Name) -> Trust {
        let path = &self.files[answer].path;
        let is_letter = self.marks[answer].evidence == Evidence::Letter;
        match self.marks[answer].role {
            // Among outputs, `1.ans` has come along with a copy of the cases.
            Role::Answer(AnswerMarker::Answer) if self.among == Among::Outputs && !is_letter => {
                Trust::Marked(AnswerMarker::Result)
            }
            Role::Answer(_) if input.role == Role::Input && path.ends_with(".a") => {
                Trust::AnothersAnswer
            }
            Role::Answer(marker) if !is_letter => Trust::Marked(marker),
            Role::Input => Trust::MarkedAsInput,
            _ => Trust::Doubtful,
        }
    }

    /// The place of an answer for each of so many inputs that has one, given the path of each. The
    /// best are taken first, and none that is `taken` already.
    pub(super) fn pair<Path: AsRef<str>>(
        &self,
        input_count: usize,
        path_of: impl Fn(usize) -> Path + Sync,
        taken: &mut [bool],
    ) -> Vec<Option<usize>> {
        let mut answers = vec![None; input_count];
        if self.by_key.is_empty() {
            return answers;
        }
        let claims_of = |input| {
            let path = path_of(input);
            let candidates = self.candidates(path.as_ref(), &Name::of(path.as_ref()));
            candidates.into_iter().map(move |candidate| (candidate, input))
        };
        let mut claims: Vec<_> =
            (0..input_count).into_par_iter().flat_map_iter(claims_of).collect();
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
