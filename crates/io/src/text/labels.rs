//! Finding the answers that a label states: `답: 0`, `= 664`, `correct: 1`, `wrong: 562`.
//!
//! The words around a number make a [`Claim`] for it: that it is the answer, an output, or wrong.
//! A label is understood only if all its words are known. Any other is prose, so the lists of words
//! need not foresee what people write: a word that they lack costs a warning.

use std::ops::Range;

use compact_str::CompactString;

use super::lines::{Line, Word};

/// A longer line is prose, and is not searched for answers.
const MOST_LABEL_BYTES: usize = 1024;

/// What stands between a label and its number.
const SEPARATORS: &[char] = &[':', '：', '=', '>', '→', '⇒', '➡', '은', '는'];
/// What may stand around either without meaning anything.
const DECORATION: &[char] =
    &[' ', '\t', '\u{A0}', '\u{3000}', '*', '_', '`', '"', '\'', '“', '(', '['];
/// The ways in which a minus is typeset.
const DASHES: &[char] = &['-', '−', '–', '－', '—'];

/// A number that may be an answer.
#[derive(Clone, Copy)]
pub(super) struct Stated<'a> {
    pub(super) claim: Claim,
    pub(super) number: Word<'a>,
    /// The number of the case that its label names, as in `Output 2: 41`.
    pub(super) named: Option<Word<'a>>,
}

impl<'a> Stated<'a> {
    pub(super) fn new(claim: Claim, number: Word<'a>) -> Self {
        Self { claim, number, named: None }
    }
}

/// What a label that states no answer says of the lone numbers below it, as `Output` does.
pub(super) fn claim_of_heading(label: Line<'_>) -> Claim {
    let text = String::from_utf8_lossy(&label.text[..label.text.len().min(MOST_LABEL_BYTES)]);
    // In `mine is wrong, it should be` the last clause counts.
    let last_clause = text.rsplit(',').find(|clause| clause.contains(char::is_alphabetic));
    match Meaning::of(last_clause.unwrap_or("")).claim {
        Claim::Unknown => Claim::Bare,
        claim => claim,
    }
}

/// The numbers in a label that look like answers. `is_above_a_number` says that the next line is a
/// lone number, so that in `Output 2` the 2 only counts the outputs.
pub(super) fn stated_answers(label: Line<'_>, is_above_a_number: bool) -> Vec<Stated<'_>> {
    let mut stated = Vec::new();
    let Ok(text) = str::from_utf8(label.text) else { return stated };
    if text.len() > MOST_LABEL_BYTES {
        return stated;
    }
    let mut label_start = 0;
    let mut named = None;
    for number in numbers_in(text) {
        let before = &text[label_start..number.start];
        let after = &text[number.end..];
        // In `Output 2: 41` the 2 is part of the label.
        if after.trim_start().starts_with([':', '：', '번']) {
            named = Some(label.word_at(number)).filter(|word| word.value().is_some());
            continue;
        }
        if let Some(claim) = claim_between(before, after, is_above_a_number) {
            // A sign alone gives no answer in a time of day or a sum.
            if !claim.is_in_words() && (is_inside_a_time(before) || !label.is_label()) {
                named = None;
                continue;
            }
            let claim = if takes_back(after) { Claim::Wrong } else { claim };
            label_start = number.end;
            stated.push(Stated { claim, number: label.word_at(number), named });
        }
    }
    if stated.is_empty() && !is_above_a_number && may_hide_an_answer(text, named.is_some()) {
        stated.push(Stated::new(Claim::Unknown, label.word_at(0..text.len())));
    }
    stated
}

fn is_inside_a_time(before: &str) -> bool {
    matches!(before.as_bytes(), [.., b'0'..=b'9', b':'])
}

/// Whether a label in which no answer was found may yet give one: `0이 정답입니다`, `Case 1: 0`, `// 0`.
fn may_hide_an_answer(text: &str, names_a_case: bool) -> bool {
    let is_just_a_number = |text: &str| text.trim().parse::<i128>().is_ok();
    let after_heading = text.rsplit_once(':').filter(|_| names_a_case);
    let mentions_an_answer = text.contains('답') || text.to_lowercase().contains("answer");
    let is_in_a_sentence = mentions_an_answer && !Meaning::of(text).is_heading;
    is_in_a_sentence && text.contains(char::is_numeric)
        || after_heading.is_some_and(|(_, rest)| is_just_a_number(rest))
        || text.trim_start().strip_prefix("//").is_some_and(is_just_a_number)
}

/// Whether this, after a case on its line, gives its answer.
pub(super) fn states_an_answer(text: &str) -> bool {
    let stated = stated_answers(Line::unnumbered(text.as_bytes()), false);
    stated.iter().any(|stated| stated.claim != Claim::Unknown)
}

/// What is claimed for the number between these texts. `None` if it does not look like an answer.
fn claim_between(before: &str, after: &str, is_above_a_number: bool) -> Option<Claim> {
    let Meaning { claim, is_heading } = Meaning::of(before);
    let label = before.trim_end_matches(DECORATION);
    if label.ends_with("<=") || label.ends_with(">=") {
        return None;
    }
    let is_set_off = label.ends_with(SEPARATORS) || label.to_lowercase().ends_with(" is");
    let is_last = !after.contains(char::is_alphanumeric);
    let is_one_of_several = after.trim_start().starts_with(|next: char| next.is_ascii_digit());
    // A rule such as `=== 2 ===` only counts the cases.
    let is_in_a_rule = after.trim_start().starts_with(['=', '>']) && claim == Claim::Bare;
    if is_in_a_rule || is_heading && claim == Claim::Bare {
        return None;
    }
    match claim {
        Claim::Unknown => (is_set_off && is_last && !is_heading).then_some(claim),
        _ if is_one_of_several => is_set_off.then_some(Claim::Unknown),
        Claim::Right if label.ends_with('=') && label.is_ascii() => Some(Claim::Assigned),
        _ if is_set_off => Some(claim),
        Claim::Bare => (is_last && label.ends_with(',')).then_some(Claim::Unknown),
        _ if is_above_a_number || !is_last && !starts_with_a_label(after) => None,
        // A dash that stands apart from its number may or may not be a minus.
        Claim::Right | Claim::Wrong if !is_heading && !label.ends_with(DASHES) => Some(claim),
        _ => Some(Claim::Unknown),
    }
}

/// Whether the text goes on to another answer, as after the 0 in `answer 0, output 2`.
fn starts_with_a_label(text: &str) -> bool {
    let before_number = text.split_once(|sign: char| sign.is_ascii_digit());
    before_number.is_some_and(|(label, _)| Meaning::of(label).claim.is_in_words())
}

/// The places of the runs of digits.
pub(super) fn digit_groups(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).filter_map(
        move |run| {
            end += run.len();
            run[0].is_ascii_digit().then(|| end - run.len()..end)
        },
    )
}

/// The places of the numbers, each with its sign and any marks between its digits.
fn numbers_in(text: &str) -> Vec<Range<usize>> {
    let mut numbers: Vec<Range<usize>> = Vec::new();
    for digits in digit_groups(text) {
        if let Some(last) = numbers.last_mut()
            && matches!(&text[last.end..digits.start], "," | "." | "e" | "E" | "e+" | "E+")
        {
            last.end = digits.end;
            continue;
        }
        let before = &text[..digits.start];
        let unsigned = before.strip_suffix(DASHES).unwrap_or(before);
        numbers.push(unsigned.len()..digits.end);
    }
    numbers
}

#[rustfmt::skip]
const CASE: &[&str] = &[
    "input", "in", "stdin", "case", "test", "testcase", "tc", "example", "sample",
    "입력", "예제", "예제입력", "예시", "테스트", "케이스", "반례", "문제", "번",
];
#[rustfmt::skip]
const ANSWER: &[&str] = &[
    "answer", "ans", "correct", "expected", "right", "should", "답", "정답", "기대", "기댓", "예상",
];
const OUTPUT: &[&str] = &["output", "out", "stdout", "result", "print", "출력", "예제출력", "결과"];
/// These keep a number from being the answer, even where the rest of its label is prose.
#[rustfmt::skip]
const WRONG: &[&str] = &[
    "wrong", "incorrect", "wa", "not", "x", "my", "mine", "your", "got", "found", "actual",
    "오답", "틀린", "틀림", "틀렸", "틀립", "잘못", "아니", "아닙", "아님", "아닌", "내", "제",
];

/// How far a number is to be believed as the answer, from most to least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Claim {
    /// It is called the answer.
    Right,
    /// It has no label, or only a sign.
    Bare,
    /// It is called the answer as a program would do it, as in `ans = -1`.
    Assigned,
    /// It is called an output, which beside an answer is some wrong program's.
    Output,
    /// It is called wrong, and is never used.
    Wrong,
    /// Its label is not understood, and it is never used.
    Unknown,
}

impl Claim {
    pub(super) fn may_be_used(self) -> bool {
        self <= Self::Output
    }

    /// Whether it comes of words that are understood.
    pub(super) fn is_in_words(self) -> bool {
        !matches!(self, Self::Bare | Self::Unknown)
    }
}

/// What the words of a label come to.
pub(super) struct Meaning {
    pub(super) claim: Claim,
    /// Whether it has a word such as `Example`, so that a number after it may only count.
    is_heading: bool,
}

impl Meaning {
    pub(super) fn of(label: &str) -> Self {
        let words = words_of(label);
        let has = |list| words.iter().any(|word| is_listed(word, list));
        let is_known =
            |word: &CompactString| [CASE, ANSWER, OUTPUT].iter().any(|it| is_listed(word, it));
        let claim = if calls_it_wrong(&words) {
            Claim::Wrong
        } else if !words.iter().all(is_known) {
            Claim::Unknown
        } else if has(ANSWER) {
            Claim::Right
        } else if has(OUTPUT) {
            Claim::Output
        } else {
            Claim::Bare
        };
        Self { claim, is_heading: has(CASE) }
    }
}

/// Whether the numbers behind this label are said to be a case: `Input:`, `예제 2`, or a mere sign.
pub(super) fn announces_a_case(label: &str) -> bool {
    words_of(label).last().is_none_or(|word| is_listed(word, CASE))
}

/// Whether the text after a number takes it back: `(wrong)`, `<- 오답`, `이 아닙니다`.
fn takes_back(after: &str) -> bool {
    let own = match after.split_once(|sign: char| sign.is_ascii_digit()) {
        None => after,
        Some((remark, _)) if remark.starts_with(char::is_alphabetic) => remark,
        // Words above another number are that one's label, unless a bracket closes them off.
        Some((remark, _)) => remark.rsplit_once([')', ']']).map_or("", |(closed, _)| closed),
    };
    calls_it_wrong(&words_of(own))
}

/// A Korean word counts by its first two syllables, since it may go on with any ending.
fn calls_it_wrong(words: &[CompactString]) -> bool {
    words.iter().any(|word| {
        let third_syllable = word.char_indices().nth(2).filter(|_| !word.is_ascii());
        let stem = third_syllable.map_or(&**word, |(start, _)| &word[..start]);
        WRONG.contains(&stem)
            || word.strip_suffix("출력").is_some_and(|whose| WRONG.contains(&whose))
    })
}

/// The words of a text in small letters, less those that only make it a sentence.
fn words_of(text: &str) -> Vec<CompactString> {
    let mut words: Vec<CompactString> = Vec::new();
    for word in text.split(|sign: char| !sign.is_alphabetic()).filter(|word| !word.is_empty()) {
        let mut word = CompactString::from(word);
        word.make_ascii_lowercase();
        // What somebody expects is no program's output.
        if word == "expected" {
            words.pop_if(|last| *last == "my");
        }
        if !matches!(&*word, "the" | "is" | "be" | "for") {
            words.push(word);
        }
    }
    words
}

/// A word may carry a plural's or a Korean ending, and two Korean words may be written as one.
fn is_listed(word: &str, list: &[&str]) -> bool {
    let stem = word.trim_end_matches(['s', '은', '는', '값']);
    let first_half = word.strip_suffix("출력").or(word.strip_suffix("결과"));
    list.contains(&word)
        || stem != word && list.contains(&stem)
        || first_half.is_some_and(|half| list.contains(&half))
}
