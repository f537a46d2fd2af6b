//! What a file's name says. One rule covers the layouts of all the usual tools: an answer's name
//! is its input's with the "input" marker exchanged for an "answer" marker. So take the markers
//! out of both, and what is left, the *key*, is the same.
//!
//! ```text
//!   1.in   input/input1.txt     1/input.txt    01     I.1
//!   1.ans  output/output1.txt   1/output.txt   01.a   O.1
//! ```

use std::borrow::Cow;
use std::ops::Range;

use compact_str::CompactString;

use crate::files::path::{ascii_lower_case, extension, file_name, file_start};

const INPUTS: &[&str] = &["in", "input", "inputs", "inp", "infile", "stdin", "입력", "i"];
const ANSWERS: &[&str] =
    &["ans", "answer", "answers", "expected", "exp", "correct", "ok", "정답", "답", "a"];
const OUTPUTS: &[&str] = &["out", "output", "outputs", "outp", "outfile", "stdout", "출력", "o"];
const RESULTS: &[&str] = &["sol", "solution", "solutions", "res", "result", "results"];
/// Markers that count even inside a word, as in `sampleinput`.
const PLAIN_ENOUGH: &[&str] =
    &["inputs", "input", "outputs", "output", "answers", "answer", "입력", "출력", "정답"];
/// Extensions that say nothing.
const NEUTRAL: &[&str] = &["txt", "dat", "text"];

/// What a name says that its file is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Input,
    Answer(AnswerMarker),
    Unmarked,
}

/// The most trusted first: in an ICPC package `.ans` is the answer and `.out` some program's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum AnswerMarker {
    Answer,
    Output,
    Result,
}

/// Where the deciding marker stands, from the least sure place to the surest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Evidence {
    None,
    Folder,
    /// A single letter, as in `I.1`. It may as well be a name: `case_a.txt`.
    Letter,
    Word,
    Extension,
}

/// What a path says.
pub(super) struct Name {
    pub(super) role: Role,
    pub(super) evidence: Evidence,
    pub(super) key: CompactString,
    /// With [`Evidence::Letter`], the key if the letter is no marker after all.
    pub(super) literal_key: Option<CompactString>,
}

impl Role {
    /// What one word in lower case says.
    pub(super) fn of(word: &str) -> Self {
        if word.starts_with(|first: char| first.is_ascii_digit()) {
            Self::Unmarked
        } else if ANSWERS.contains(&word) {
            Self::Answer(AnswerMarker::Answer)
        } else if OUTPUTS.contains(&word) {
            Self::Answer(AnswerMarker::Output)
        } else if RESULTS.contains(&word) {
            Self::Answer(AnswerMarker::Result)
        } else if INPUTS.contains(&word) {
            Self::Input
        } else {
            Self::Unmarked
        }
    }

    pub(super) fn is_answer(self) -> bool {
        matches!(self, Self::Answer(_))
    }
}

impl Evidence {
    /// What a marker is worth as this `word` of the path.
    fn of(path: &str, word: &Range<usize>) -> Self {
        let is_extension = word.end == path.len() && path[..word.start].ends_with('.');
        let is_in_name = word.start >= file_start(path);
        let is_letter = word.len() == 1;
        match (is_in_name, is_letter) {
            _ if is_extension => Self::Extension,
            (true, true) => Self::Letter,
            (true, false) => Self::Word,
            (false, true) => Self::None,
            (false, false) => Self::Folder,
        }
    }
}

impl Name {
    pub(super) fn of(path: &str) -> Self {
        let mut role = Role::Unmarked;
        let mut evidence = Evidence::None;
        let mut key = CompactString::default();
        let mut key_word_count = 0;
        // The place among the key's words that the deciding marker has, if it is a letter.
        let mut deciding_place = 0;
        for word in words(path) {
            let text = lower_case(&path[word.clone()]);
            let marked = Role::of(&text);
            let found = match marked {
                Role::Unmarked => Evidence::None,
                _ => Evidence::of(path, &word),
            };
            if found != Evidence::None && found >= evidence {
                role = match (role, marked) {
                    (Role::Answer(old), Role::Answer(new)) if found == evidence => {
                        Role::Answer(old.min(new))
                    }
                    _ => marked,
                };
                evidence = found;
                deciding_place = key_word_count;
            }
            let is_neutral = NEUTRAL.contains(&&*text) && word.start > file_start(path);
            if matches!(found, Evidence::None | Evidence::Letter) && !is_neutral {
                if key_word_count > 0 {
                    key.push(' ');
                }
                key.push_str(&text);
                key_word_count += 1;
            }
        }
        if evidence != Evidence::Letter {
            return Self { role, evidence, key, literal_key: None };
        }
        // `a.txt` is a name, not a marker with nothing to mark.
        if is_one_word(path) {
            return Self { role: Role::Unmarked, evidence: Evidence::None, key, literal_key: None };
        }
        let mut key_words: Vec<&str> = key.split(' ').collect();
        key_words.remove(deciding_place);
        Self { role, evidence, key: key_words.join(" ").into(), literal_key: Some(key) }
    }

    /// The keys that it may have, the literal one first.
    pub(super) fn keys(&self) -> impl Iterator<Item = &CompactString> {
        self.literal_key.iter().chain([&self.key])
    }
}

/// Whether the file's name is one word, apart from a neutral extension.
fn is_one_word(path: &str) -> bool {
    let has_neutral_extension = NEUTRAL.contains(&&*extension(path));
    words(file_name(path)).count() <= 1 + usize::from(has_neutral_extension)
}

pub(super) fn is_input_marker(word: &str) -> bool {
    Role::of(&word.to_lowercase()) == Role::Input
}

fn lower_case(word: &str) -> Cow<'_, str> {
    if word.is_ascii() { ascii_lower_case(word) } else { word.to_lowercase().into() }
}

#[derive(PartialEq)]
enum ByteClass {
    Digit,
    Letter,
    Wide,
    Punctuation,
}

impl ByteClass {
    fn of(byte: u8) -> Self {
        match byte {
            b'0'..=b'9' => Self::Digit,
            b'a'..=b'z' | b'A'..=b'Z' => Self::Letter,
            0x80.. => Self::Wide,
            _ => Self::Punctuation,
        }
    }
}

/// The runs of digits and of letters, cut again around a marker or at a hump, as in `testIn`.
pub(super) fn words(path: &str) -> impl Iterator<Item = Range<usize>> {
    runs(path).flat_map(|run| {
        let mut word_start = run.start;
        let ends = cuts(&path[run.clone()]).into_iter().chain([run.len()]);
        let words = ends.map(move |cut| {
            let word = word_start..run.start + cut;
            word_start = word.end;
            word
        });
        words.filter(|word| !word.is_empty())
    })
}

/// The runs of digits, of ASCII letters and of wider characters.
fn runs(path: &str) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    let runs = path.as_bytes().chunk_by(|&a, &b| ByteClass::of(a) == ByteClass::of(b));
    runs.filter_map(move |run| {
        end += run.len();
        (ByteClass::of(run[0]) != ByteClass::Punctuation).then_some(end - run.len()..end)
    })
}

/// The places inside a run of letters where one word ends and the next begins.
fn cuts(run: &str) -> Vec<usize> {
    if run.len() == 1 || run.starts_with(|first: char| first.is_ascii_digit()) {
        return Vec::new();
    }
    let lower = ascii_lower_case(run);
    if Role::of(&lower) != Role::Unmarked {
        return Vec::new();
    }
    for marker in PLAIN_ENOUGH {
        let mut windows = lower.as_bytes().windows(marker.len());
        if let Some(start) = windows.position(|window| window == marker.as_bytes()) {
            return vec![start, start + marker.len()];
        }
    }
    let bytes = run.as_bytes();
    let is_hump =
        |&at: &usize| bytes[at - 1].is_ascii_lowercase() && bytes[at].is_ascii_uppercase();
    (1..bytes.len()).filter(is_hump).collect()
}
