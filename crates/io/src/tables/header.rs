//! The columns that are read, what people call them, and how well a row does as a header.

use ladderpipe_messages::Message;

use crate::fault::{Fault, FaultKind};
use crate::wording::quoted;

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
    fn names(self) -> &'static [&'static str] {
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

    fn usual_name(self) -> &'static str {
        self.names()[0]
    }
}

/// `Expected_Output (int)` becomes `expectedoutput`.
fn simplified(heading: &str) -> String {
    if heading == "#" {
        return "number".to_owned();
    }
    let name = heading.split(['(', '[']).next().unwrap_or(heading);
    let letters = name.chars().take(64).filter(|letter| letter.is_alphanumeric());
    letters.flat_map(char::to_lowercase).collect()
}

/// A header is looked for among this many rows that are not empty.
pub(super) const MOST_TITLES: usize = 64;

/// The headings of a table, and the place among them of each wanted column.
#[derive(Clone)]
pub(crate) struct Header {
    headings: Vec<String>,
    pub(super) wanted: &'static [Column],
    /// One for each [`Column`], of which `Time` is the last.
    places: [Option<usize>; Column::Time as usize + 1],
    /// A wanted heading that stands twice.
    repeated: Option<String>,
}

/// Of the rows that could be the header, the one with the greatest merit is.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Merit {
    has_required_column: bool,
    known_columns: usize,
    headings_up_to_two: usize,
}

impl Header {
    /// The first of the `wanted` columns is the required one.
    pub(crate) fn new(
        cells: impl IntoIterator<Item = impl AsRef<str>>,
        wanted: &'static [Column],
    ) -> Self {
        let headings: Vec<String> =
            cells.into_iter().map(|cell| cell.as_ref().trim().to_owned()).collect();
        let names: Vec<String> = headings.iter().map(|heading| simplified(heading)).collect();
        let mut places = [None; _];
        let mut repeated = None;
        for column in wanted {
            let place_of = |synonym: &&str| names.iter().position(|name| name == synonym);
            let place = column.names().iter().find_map(place_of);
            if let Some(place) = place
                && names[place + 1..].contains(&names[place])
            {
                repeated = Some(headings[place].clone());
            }
            places[*column as usize] = place;
        }
        Self { headings, wanted, places, repeated }
    }

    #[inline]
    pub(crate) fn place(&self, column: Column) -> Option<usize> {
        self.places[column as usize]
    }

    #[inline]
    pub(crate) fn has(&self, column: Column) -> bool {
        self.place(column).is_some()
    }

    /// What this table calls the column.
    pub(crate) fn heading(&self, column: Column) -> Option<&str> {
        Some(&self.headings[self.place(column)?])
    }

    /// The number of cells, empty ones too.
    pub(crate) fn width(&self) -> usize {
        self.headings.len()
    }

    /// The places of the wanted columns that it has.
    pub(crate) fn known_places(&self) -> impl Iterator<Item = usize> {
        self.places.iter().flatten().copied()
    }

    pub(crate) fn known_columns(&self) -> usize {
        self.known_places().count()
    }

    /// The heading in each place, even if it is empty.
    pub(crate) fn all_headings(&self) -> &[String] {
        &self.headings
    }

    /// The headings that are not empty.
    pub(crate) fn headings(&self) -> impl Iterator<Item = &String> {
        self.headings.iter().filter(|heading| !heading.is_empty())
    }

    pub(crate) fn merit(&self) -> Merit {
        Merit {
            has_required_column: self.has(self.wanted[0]),
            known_columns: self.known_columns(),
            headings_up_to_two: self.headings().take(2).count(),
        }
    }

    /// The place of the required column. It fails without one, or if any wanted one stands twice.
    pub(crate) fn required_place(&self) -> Result<usize, Fault> {
        if let Some(repeated) = &self.repeated {
            let cause = Message::new("header-name-twice").with("name", quoted(repeated));
            return Err(
                Fault::new(FaultKind::BadTable, cause).hint(Message::new("header-name-twice.hint"))
            );
        }
        self.place(self.wanted[0]).ok_or_else(|| {
            let name = self.wanted[0].usual_name();
            let found: Vec<String> = self.headings().take(20).map(quoted).collect();
            let cause = Message::new("header-lacks-column")
                .with("name", name)
                .with("found", found.join(", "));
            let hint = Message::new("header-lacks-column.hint").with("name", name);
            Fault::new(FaultKind::BadTable, cause).hint(hint)
        })
    }
}
