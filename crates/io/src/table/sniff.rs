//! Whether a file is a table of cases, and what people call its columns.

use super::header::{self, Header, Names};
use crate::folder::naming;
use crate::text;

#[rustfmt::skip]
pub(crate) const ID: Names = &[
    "id", "caseid", "testid", "testcaseid", "name", "casename", "testname", "case",
    "test", "testcase", "tc", "no", "number", "num", "caseno", "casenumber", "index",
    "file", "filename", "번호", "이름", "아이디", "케이스", "케이스번호", "테스트", "테스트케이스",
];
#[rustfmt::skip]
const INPUT: Names = &[
    "input", "inputs", "testinput", "caseinput", "sampleinput", "inputdata", "inputtext",
    "stdin", "in", "입력", "입력값", "예제입력", "입력데이터", "입력예시",
];
const PROBLEM: Names = &["problem", "problemid", "problemnumber", "problemno", "문제", "문제번호"];
#[rustfmt::skip]
const EXPECTED: Names = &[
    "expected", "expectedoutput", "expectedanswer", "expectedresult", "expectedvalue",
    "expect", "correctanswer", "정답", "기대값", "기댓값", "기대출력", "예상출력", "answer", "answers",
    "ans", "답", "output", "outputs", "sampleoutput", "testoutput", "stdout", "out",
    "예제출력", "출력", "출력값", "출력예시", "result", "결과",
];
const COLUMNS: [Names; 4] = [INPUT, ID, PROBLEM, EXPECTED];

/// What a file's start says about its being a table of cases.
pub(crate) enum Sniff {
    Cases(Header<4>),
    /// Named as a table, but without an input column.
    Other(Option<Header<4>>),
    NotATable,
}

pub(crate) fn sniff(name: &str, head: &[u8]) -> Sniff {
    let is_named = naming::is_table(name);
    let usual = if naming::extension(name) == "tsv" { b'\t' } else { b',' };
    // Most text files are digits alone, and setting up a CSV reader costs more than solving them.
    let has_words = head.iter().any(|&byte| byte > b'9');
    let header = (is_named || has_words).then(|| Header::find(head, &COLUMNS, usual)).flatten();
    match header {
        Some(header)
            if header.columns[0].is_some() && (is_named || is_convincing(&header, head)) =>
        {
            Sniff::Cases(header)
        }
        header if is_named => Sniff::Other(header),
        _ => Sniff::NotATable,
    }
}

/// Whether a header in a text file is more than a label with a separator in it, as `Case 1, input`.
fn is_convincing(header: &Header<4>, head: &[u8]) -> bool {
    let has_case = |(cells, _): (csv::ByteRecord, usize)| {
        header.columns[0].and_then(|input| cells.get(input)).is_some_and(text::looks_like_cases)
    };
    header.columns.iter().flatten().count() >= 2
        || header.named().count() >= 2
            && header::rows(&head[header.end..], header.separator).any(has_case)
}

/// Whether some cell near the start holds a case.
pub(crate) fn holds_a_case(head: &[u8], separator: u8) -> bool {
    header::rows(head, separator)
        .any(|(cells, _)| cells.iter().any(|cell| text::single(cell, 1).is_ok()))
}
