//! Pairing each input with the file of its answers.

use std::cmp::Reverse;

use compact_str::CompactString;
use rayon::prelude::*;

use super::hash_index::HashIndex;
use super::markers::{AnswerMarker, Evidence, Name, Role};
use crate::read::source::Content;
use crate::read::source::SourceFile;

/// The claims of so many inputs are found on all threads, and held twice until they are gathered.
const INPUTS_AT_ONCE: usize = 16 << 10;

/// What a file's name says, apart from its keys.
#[derive(Clone, Copy)]
pub(super) struct Marks {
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

/// Files by the keys under which they could be an answer. The keys would take as much memory as the
/// files, so they are worked out again when they are compared.
pub(super) struct AnswerIndex {
    pub(super) files: Vec<SourceFile>,
    /// For each file.
    pub(super) marks: Vec<Marks>,
    by_key: HashIndex,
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
        let mut marks = vec![Marks { role: Role::Unmarked, evidence: Evidence::None }; files.len()];
        let places = files.par_iter().zip(&mut marks).enumerate();
        let by_key = HashIndex::new(places.flat_map_iter(|(place, (file, marks))| {
            let name = Name::of(&file.path);
            *marks = Marks { role: name.role, evidence: name.evidence };
            among.keys_of(name).map(move |key| (place, key))
        }));
        Self { files, marks, by_key, among }
    }

    pub(super) fn has_answers(&self) -> bool {
        !self.by_key.is_empty()
    }

    /// The places of the files that could be an answer under this key, in order.
    pub(super) fn places_under(&self, key: &str) -> impl Iterator<Item = usize> {
        self.by_key.likely_places(key).filter(move |&place| {
            self.among.keys_of(Name::of(&self.files[place].path)).any(|own| own == key)
        })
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
        if !self.has_answers() {
            return answers;
        }
        let claims_of = |input| {
            let path = path_of(input);
            let candidates = self.candidates(path.as_ref(), &Name::of(path.as_ref()));
            candidates.into_iter().map(move |candidate| (candidate, input))
        };
        let mut claims = Vec::new();
        for first in (0..input_count).step_by(INPUTS_AT_ONCE) {
            let inputs = first..input_count.min(first + INPUTS_AT_ONCE);
            claims.par_extend(inputs.into_par_iter().flat_map_iter(claims_of));
        }
        claims.par_sort_unstable();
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
