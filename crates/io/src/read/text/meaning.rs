//! What the words around a number say of it: that it is the answer, an output, or wrong.

#[rustfmt::skip]
const SURELY_RIGHT: &[&str] = &[
    "correct", "right", "expected", "expect", "expects", "should", "ac", "true",
    "정답", "기대", "기댓", "예상", "올바른", "맞는", "기대출력", "예상출력",
];
const ANSWER: &[&str] = &["answer", "answers", "ans", "답"];
#[rustfmt::skip]
const OUTPUT: &[&str] = &[
    "output", "outputs", "out", "stdout", "result", "res", "출력", "결과", "예제출력", "출력결과",
];
const WRONG: &[&str] =
    &["wrong", "incorrect", "wa", "not", "오답", "틀린", "틀림", "틀린답", "잘못된"];
/// Words for what some program has printed, which is wrong unless it is also called right.
#[rustfmt::skip]
const SOMEONES: &[&str] = &[
    "my", "mine", "your", "yours", "got", "found", "actual", "received", "printed",
    "내", "나의", "제", "내답", "내출력", "실제",
];
/// Words that take back the number before them.
#[rustfmt::skip]
const TAKING_BACK: &[&str] = &[
    "wrong", "incorrect", "wa", "x", "오답", "틀림", "틀린", "틀렸습니다", "틀립니다",
];
/// The Korean for "is not" starts in one of these ways.
const DENIALS: &[&str] = &["아니", "아닙", "아님", "아닌"];
/// Words that number the examples of a post.
#[rustfmt::skip]
const HEADINGS: &[&str] = &[
    "case", "test", "testcase", "tc", "example", "sample", "input", "problem", "boj",
    "예제", "예시", "입력", "테스트", "케이스", "반례", "문제", "백준", "번",
];
const FILLERS: &[&str] =
    &["the", "is", "be", "but", "print", "final", "value", "for", "of", "최종", "값"];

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
    pub(super) is_heading: bool,
}

impl Meaning {
    pub(super) fn of(label: &str) -> Self {
        let words = Vocabulary::of(label);
        let known = [SURELY_RIGHT, ANSWER, OUTPUT, SOMEONES, HEADINGS, FILLERS];
        let claim = if words.has(WRONG) || words.has(SOMEONES) && !words.has(SURELY_RIGHT) {
            Claim::Wrong
        } else if !words.is_within(&known) {
            Claim::Unknown
        } else if words.has(SURELY_RIGHT) || words.has(ANSWER) {
            Claim::Right
        } else if words.has(OUTPUT) {
            Claim::Output
        } else {
            Claim::Bare
        };
        Self { claim, is_heading: words.has(HEADINGS) }
    }
}

/// Whether a sentence speaks of an answer, in whatever way.
pub(super) fn mentions_an_answer(text: &str) -> bool {
    text.contains('답') || Vocabulary::of(text).has(&["answer", "expected"])
}

/// Whether the text after a number takes it back: `(wrong)`, `<- 오답`, `이 아닙니다`.
pub(super) fn takes_back(after: &str) -> bool {
    let next_number = after.find(|sign: char| sign.is_ascii_digit());
    let remark = &after[..next_number.unwrap_or(after.len())];
    let is_denied = DENIALS.iter().any(|denial| remark.contains(denial));
    // Words above another number are that one's label, unless a bracket closes them off.
    let own = match next_number {
        Some(_) => remark.rsplit_once([')', ']']).map_or("", |(closed, _)| closed),
        None => remark,
    };
    is_denied || Vocabulary::of(own).has(TAKING_BACK)
}

/// The words of a text, in small letters.
struct Vocabulary(Vec<String>);

impl Vocabulary {
    fn of(text: &str) -> Self {
        let words = text.split(|sign: char| !sign.is_alphabetic());
        Self(words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect())
    }

    fn has(&self, list: &[&str]) -> bool {
        self.0.iter().any(|word| is_listed(word, list))
    }

    fn is_within(&self, lists: &[&[&str]]) -> bool {
        self.0.iter().all(|word| lists.iter().any(|list| is_listed(word, list)))
    }
}

/// A Korean word may carry an ending.
fn is_listed(word: &str, list: &[&str]) -> bool {
    list.contains(&word) || list.contains(&word.trim_end_matches(['은', '는', '값']))
}
