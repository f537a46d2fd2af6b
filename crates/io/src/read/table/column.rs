//! The columns that are read, and what people call them.

/// A column that means something to us.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Column {
    Input,
    Id,
    Problem,
    Expected,
    Solution,
    Answer,
    Verdict,
    Time,
}

#[rustfmt::skip]
const INPUT: &[&str] = &[
    "input", "inputs", "testinput", "caseinput", "sampleinput", "inputdata", "inputtext",
    "stdin", "in", "입력", "입력값", "예제입력", "입력데이터", "입력예시",
];
#[rustfmt::skip]
const ID: &[&str] = &[
    "id", "caseid", "testid", "testcaseid", "name", "casename", "testname", "case",
    "test", "testcase", "tc", "no", "number", "num", "caseno", "casenumber", "index",
    "file", "filename", "번호", "이름", "아이디", "케이스", "케이스번호", "테스트", "테스트케이스",
];
const PROBLEM: &[&str] =
    &["problem", "problemid", "problemnumber", "problemno", "문제", "문제번호"];
#[rustfmt::skip]
const EXPECTED: &[&str] = &[
    "expected", "expectedoutput", "expectedanswer", "expectedresult", "expectedvalue",
    "expect", "correctanswer", "정답", "기대값", "기댓값", "기대출력", "예상출력", "answer", "answers",
    "ans", "답", "output", "outputs", "sampleoutput", "testoutput", "stdout", "out",
    "예제출력", "출력", "출력값", "출력예시", "result", "결과",
];

impl Column {
    /// The columns of a table of cases. The first is the one that it must have.
    pub(crate) const OF_CASES: &[Self] = &[Self::Input, Self::Id, Self::Problem, Self::Expected];
    /// The same for a result table.
    pub(crate) const OF_RESULTS: &[Self] =
        &[Self::Id, Self::Solution, Self::Answer, Self::Verdict, Self::Time];

    /// Its names, the likeliest first, as [`simplified`] gives them.
    pub(super) fn names(self) -> &'static [&'static str] {
        match self {
            Self::Input => INPUT,
            Self::Id => ID,
            Self::Problem => PROBLEM,
            Self::Expected => EXPECTED,
            Self::Solution => &["solution"],
            Self::Answer => &["answer"],
            Self::Verdict => &["verdict"],
            Self::Time => &["timems"],
        }
    }

    /// Whether a heading or a key is one of its names.
    pub(crate) fn is_called(self, heading: &str) -> bool {
        self.names().contains(&&*simplified(heading))
    }

    pub(super) fn usual_name(self) -> &'static str {
        self.names()[0]
    }
}

/// `Expected_Output (int)` becomes `expectedoutput`.
pub(super) fn simplified(heading: &str) -> String {
    if heading == "#" {
        return "number".to_owned();
    }
    let name = heading.split(['(', '[']).next().unwrap_or(heading);
    let letters = name.chars().take(64).filter(|letter| letter.is_alphanumeric());
    letters.flat_map(char::to_lowercase).collect()
}
