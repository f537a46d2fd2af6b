//! Finding the file that holds an input's answers.
//!
//! It may lie among the files of the same source, beside a file that is named on its own, in the
//! `output/` beside a source called `input/`, or in a folder of some program's outputs.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use compact_str::CompactString;
use ladderpipe_messages::Message;
use rayon::prelude::*;

use super::case_files::{CaseFiles, short_name};
use super::litter::is_litter;
use super::markers::{AnswerMarker, Evidence, Name, Role, is_input_marker};
use super::new_names::{beside, usual_name};
use super::sorting::has_table_name;
use crate::files::path::{joined, name_of};
use crate::files::{Content, Place, Skipped, SourceFile, file_size, walk};

/// What a file's name says, apart from its keys.
#[derive(Clone, Copy)]
pub(super) struct NameMarks {
    pub(super) role: Role,
    pub(super) evidence: Evidence,
}

impl NameMarks {
    fn is_of_stored_answer(self) -> bool {
        self.role == Role::Answer(AnswerMarker::Answer) && self.evidence != Evidence::Letter
    }
}

/// The files among which answers are looked for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Among {
    /// They lie with the inputs, so an answer needs a marker.
    Cases,
    /// They are some program's outputs, marked or not, and perhaps a copy of the cases.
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
    /// Whether the files are outputs, with stored answers among them.
    has_copy_of_cases: bool,
    /// Whether the files may be of any problem, so that looking into one would tell nothing.
    are_bytes: bool,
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
    pub(super) fn new(files: Vec<SourceFile>, among: Among, are_bytes: bool) -> Self {
        let names: Vec<Name> = files.par_iter().map(|file| Name::of(&file.path)).collect();
        let mut marks = Vec::with_capacity(files.len());
        let mut by_key: HashMap<_, Vec<_>> = HashMap::new();
        for (place, name) in names.into_iter().enumerate() {
            marks.push(NameMarks { role: name.role, evidence: name.evidence });
            for key in among.keys_of(name) {
                by_key.entry(key).or_default().push(place);
            }
        }
        let mut index = Self { files, marks, by_key, has_copy_of_cases: false, are_bytes };
        index.has_copy_of_cases = among == Among::Outputs && index.has_more_than_stored_answers();
        index
    }

    /// A program may write `1.ans`. But beside inputs, or beside outputs that are named otherwise,
    /// that is a stored answer, and grading it would hide that the program has left no output.
    fn has_more_than_stored_answers(&self) -> bool {
        let is_other = |place: &usize| !self.marks[*place].is_of_stored_answer();
        let is_marked = |place: usize| self.marks[place].role != Role::Unmarked;
        (0..self.files.len()).filter(is_other).any(is_marked)
            || self.by_key.values().any(|places| places.len() > 1 && places.iter().any(is_other))
    }

    /// Whether the file lies among outputs, and is none.
    fn is_stored_answer(&self, place: usize) -> bool {
        self.has_copy_of_cases && self.marks[place].is_of_stored_answer()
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
            if self.is_stored_answer(place) {
                continue;
            }
            let answer = &self.files[place];
            let trust = self.trust(place, input);
            let is_sure = trust < Trust::Doubtful
                && (is_marked || self.marks[place].evidence == Evidence::Extension);
            // Where the names leave doubt, a file that holds cases is no answer.
            let holds_cases = || matches!(Content::of(answer), Content::Cases | Content::Table);
            let is_an_input =
                || if self.are_bytes { trust == Trust::MarkedAsInput } else { holds_cases() };
            if is_sure || !is_an_input() {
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

/// The files around lone ones. A shell's `*.in` names many in one folder, which is listed once.
pub(super) struct Neighbours {
    by_folder: HashMap<PathBuf, AnswerIndex>,
    are_bytes: bool,
}

impl Neighbours {
    pub(super) fn new(are_bytes: bool) -> Self {
        Self { by_folder: HashMap::new(), are_bytes }
    }

    /// The answer that lies beside a file that is named on its own.
    pub(super) fn answer_to(&mut self, input: &SourceFile) -> Option<SourceFile> {
        // A pipe or a device has no size, and no neighbours that are its own.
        input.size?;
        let on_disk = input.on_disk()?;
        let folder = on_disk.parent().unwrap_or(Path::new(""));
        let index =
            self.by_folder.entry(folder.into()).or_insert_with(|| index_of(folder, self.are_bytes));
        let mut candidates = index.candidates(&input.path, &Name::of(&input.path));
        candidates.retain(|candidate| index.files[candidate.place].path != input.path);
        let answer = &index.files[candidates.iter().min()?.place];
        // It is spelled as the user would spell it, so that it is known again among the sources.
        let place = Place::Disk(folder.join(answer.on_disk()?.file_name()?));
        Some(SourceFile { place, ..answer.clone() })
    }
}

/// Whether the source is a folder or a text file, beside which answer files could be written.
pub fn has_room_for_answers(source: &Path) -> bool {
    let file = lone_file(source);
    source.is_dir()
        || file.size.is_some() && file.container().is_none() && !has_table_name(&file.path)
}

/// A file that is named on its own.
pub(super) fn lone_file(source: &Path) -> SourceFile {
    SourceFile::named(source, short_name(source)).under_unpacked_name()
}

fn index_of(folder: &Path, are_bytes: bool) -> AnswerIndex {
    let files = walk(&folder.join("."), 1, &mut Skipped::default());
    let mut files: Vec<_> = files.into_iter().map(SourceFile::under_unpacked_name).collect();
    files.retain(|file| !is_litter(&file.path) && !has_table_name(&file.path));
    AnswerIndex::new(files, Among::Cases, are_bytes)
}

/// Whether it is named as a folder of inputs, and so may have a twin.
pub(super) fn may_have_twin(folder: &Path) -> bool {
    folder.file_name().is_some_and(|name| is_input_marker(&name_of(name)))
}

/// Looks in the twin folder for the answer to each file that has none.
pub(super) fn add_answers_from_twin(case_files: &mut CaseFiles) {
    let waiting = case_files.numbers().filter(|&number| case_files.answer(number).is_none());
    let answers: Vec<_> =
        waiting.map(|number| (number, answer_in_twin(case_files.input(number)))).collect();
    for (number, answer) in answers {
        case_files.set_answer(number, answer);
    }
}

pub(super) fn answer_in_twin(input: &SourceFile) -> Option<SourceFile> {
    let on_disk = input.on_disk()?;
    let depth = input.path.split('/').count();
    let source = on_disk.ancestors().nth(depth).filter(|source| may_have_twin(source))?;
    let path = format!("{}/{}", name_of(source.file_name()?), input.path);
    let name = usual_name(&path);
    ["", ".gz"].into_iter().find_map(|ending| {
        let place = beside(on_disk, &path, &joined(&name, ending));
        let size = file_size(&place)?;
        let is_gzipped = place.extension().is_some_and(|extension| extension == "gz");
        let file = SourceFile::new(joined("../", &name), Place::Disk(place), Some(size));
        Some(SourceFile { is_gzipped, ..file })
    })
}

pub(crate) struct ProgramOutputs {
    index: AnswerIndex,
    /// The folder's name and `/`.
    prefix: String,
    /// For each file, whether some case has asked for it.
    used: Vec<AtomicBool>,
}

impl ProgramOutputs {
    /// Gives each file of cases that has no answer its output.
    pub(super) fn new(
        files: Vec<SourceFile>,
        prefix: String,
        case_files: &mut CaseFiles,
        are_bytes: bool,
    ) -> Self {
        let index = AnswerIndex::new(files, Among::Outputs, are_bytes);
        let mut taken = vec![false; index.files.len()];
        // With several sources, the outputs may or may not be in a folder for each.
        pair_by(CaseFiles::label, case_files, &index, &mut taken);
        let own_path = |case_files: &CaseFiles, number| case_files.input(number).path.clone();
        pair_by(own_path, case_files, &index, &mut taken);
        Self { index, prefix, used: taken.into_iter().map(AtomicBool::new).collect() }
    }

    /// The output for the row of a table that has this id.
    pub(crate) fn for_id(&self, id: &str) -> Option<&SourceFile> {
        let as_input = Name::of(&format!("{id}.in"));
        let best = self.index.candidates(id, &as_input).into_iter().min()?;
        self.used[best.place].store(true, Relaxed);
        Some(&self.index.files[best.place])
    }

    pub(crate) fn prefix(&self) -> &str {
        &self.prefix
    }

    pub(crate) fn files(&self) -> impl Iterator<Item = &SourceFile> {
        self.index.files.iter()
    }

    /// A warning for each output that no case has asked for so far.
    pub(crate) fn unused(&self) -> Vec<Message> {
        let is_used = |place: usize| self.used[place].load(Relaxed);
        let files = &self.index.files;
        let key_at = |place: usize| Name::of(&files[place].path).key;
        let is_unused_answer =
            |&place: &usize| self.index.marks[place].role.is_answer() && !is_used(place);
        let has_used_key = |place: usize| {
            let key = key_at(place);
            self.index.places_under(&key).any(|other| is_used(other) && key_at(other) == key)
        };
        (0..files.len())
            .filter(is_unused_answer)
            .filter(|&place| !has_used_key(place))
            .map(|place| {
                let what = match self.index.is_stored_answer(place) {
                    true => Message::new("skip-stored-answer"),
                    false => Message::new("skip-lone-answer"),
                };
                what.about(format_args!("{}{}", self.prefix, files[place].path))
            })
            .collect()
    }
}

/// Pairs the files of cases that have no output yet, under the paths that `path_of` gives them.
fn pair_by(
    path_of: fn(&CaseFiles, usize) -> CompactString,
    case_files: &mut CaseFiles,
    index: &AnswerIndex,
    taken: &mut [bool],
) {
    let waiting: Vec<usize> =
        (0..case_files.len()).filter(|&number| case_files.answer(number).is_none()).collect();
    let answers = index.pair(waiting.len(), |at| path_of(case_files, waiting[at]), taken);
    for (number, answer) in waiting.into_iter().zip(answers) {
        case_files.set_answer(number, answer.map(|place| index.files[place].clone()));
    }
}
