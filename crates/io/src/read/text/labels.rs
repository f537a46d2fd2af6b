//! What a label says of the number behind it: `답: 0`, `= 664`, `correct: 1`, `wrong: 562`.

use std::ops::Range;

use super::lines::{Line, Word};

/// A longer line is prose, and is not searched for answers.
const MOST_LABEL_BYTES: usize = 1024;

#[rustfmt::skip]
const RIGHT: &[&str] = &[
    "answer", "answers", "ans", "correct", "right", "expected", "expect", "expects", "ac", "true",
    "정답", "답", "기대", "기댓", "예상", "올바른", "맞는", "기대출력", "예상출력",
];
#[rustfmt::skip]
const OUTPUT: &[&str] = &[
    "output", "outputs", "out", "stdout", "result", "res", "출력", "결과", "예제출력", "출력결과",
];
#[rustfmt::skip]
const WRONG: &[&str] = &[
    "wrong", "incorrect", "wa", "my", "mine", "your", "yours", "got", "actual", "received",
    "printed", "not", "오답", "틀린", "틀림", "틀린답", "잘못된", "내", "나의", "제", "내답", "내출력", "실제",
];
/// Words that number the examples of a post.
#[rustfmt::skip]
const HEADINGS: &[&str] = &[
    "case", "test", "testcase", "tc", "example", "sample", "input", "problem", "boj",
    "예제", "예시", "입력", "테스트", "케이스", "반례", "문제", "백준", "번",
];
const FILLERS: &[&str] =
    &["the", "is", "be", "should", "final", "value", "for", "of", "최종", "값"];

/// What stands between a label and its number.
const SEPARATORS: &[char] = &[':', '：', '=', '>', '→', '⇒', '➡', '은', '는'];
/// What may stand around either without meaning anything.
const DECORATION: &[char] =
    &[' ', '\t', '\u{A0}', '\u{3000}', '*', '_', '`', '"', '\'', '“', '(', '['];

/// How far a number is to be believed as the answer, from most to least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Claim {
    /// It is called the answer.
    Right,
    /// It has no label, or only a sign.
    Bare,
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
}

/// A number that may be an answer.
#[derive(Clone, Copy)]
pub(super) struct Stated<'a> {
    pub(super) claim: Claim,
    pub(super) number: Word<'a>,
}

/// What the words of a label come to.
struct Meaning {
    claim: Claim,
    /// Whether it has a word such as `Example`, so that a number after it may only count.
    is_heading: bool,
}

impl Meaning {
    fn of(label: &str) -> Self {
        let lower = label.to_lowercase();
        let words = lower.split(|sign: char| !sign.is_alphabetic());
        let mut claim = Claim::Bare;
        let mut is_heading = false;
        for word in words.filter(|word| !word.is_empty()) {
            let stem = word.trim_end_matches(['은', '는', '값']);
            let is_in = |list: &[&str]| list.contains(&word) || list.contains(&stem);
            if is_in(WRONG) {
                return Self { claim: Claim::Wrong, is_heading };
            } else if is_in(HEADINGS) {
                is_heading = true;
            } else if !is_in(RIGHT) && !is_in(OUTPUT) && !is_in(FILLERS) {
                claim = Claim::Unknown;
            } else if is_in(RIGHT) && claim != Claim::Unknown {
                claim = Claim::Right;
            } else if is_in(OUTPUT) && claim == Claim::Bare {
                claim = Claim::Output;
            }
        }
        Self { claim, is_heading }
    }
}

/// What a label that states no answer says of the lone numbers below it, as `Output` does.
pub(super) fn claim_of_heading(label: Line<'_>) -> Claim {
    let text = &label.text[..label.text.len().min(MOST_LABEL_BYTES)];
    match Meaning::of(&String::from_utf8_lossy(text)).claim {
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
    for number in numbers_in(text) {
        let before = &text[label_start..number.start];
        let after = &text[number.end..];
        // In `Output 2: 41` the 2 is part of the label.
        if after.trim_start().starts_with([':', '：', '번']) {
            continue;
        }
        if let Some(claim) = claim_between(before, after, is_above_a_number) {
            stated.push(Stated { claim, number: label.word_at(number.clone()) });
            label_start = number.end;
        }
    }
    stated
}

/// Whether this, after a case on its line, gives its answer.
pub(super) fn states_an_answer(text: &str) -> bool {
    let stated = stated_answers(Line { number: 0, text: text.as_bytes() }, false);
    stated.iter().any(|stated| stated.claim != Claim::Unknown)
}

/// What is claimed for the number between these texts. `None` if it does not look like an answer.
fn claim_between(before: &str, after: &str, is_above_a_number: bool) -> Option<Claim> {
    let Meaning { claim, is_heading } = Meaning::of(before);
    let label = before.trim_end_matches(DECORATION);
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
        _ if is_set_off => Some(claim),
        Claim::Bare => (is_last && label.ends_with(',')).then_some(Claim::Unknown),
        _ if is_above_a_number || !is_last => None,
        Claim::Right | Claim::Wrong if !is_heading => Some(claim),
        _ => Some(Claim::Unknown),
    }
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
        let unsigned = before.strip_suffix(['-', '−']).unwrap_or(before);
        numbers.push(unsigned.len()..digits.end);
    }
    numbers
}
