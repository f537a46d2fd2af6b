//! A file gives the same entries wherever its slabs end, and with either parser.

mod twins;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use twins::reads_the_same_every_way;

const CASES: &[&str] = &[
    "2 0 1",
    "3 0 5",
    "2 1 2\n1 1",
    "3 2 4\n1 1\n2 2",
    "4 2 12 10 1 3 3",
    "3\n0 0 0\n0 1 0\n0 0 0",
    "3 0 0 0 0 0 0 1 0 0",
    "4\n0 0 0 0\n0 0 0 0\n0 1 0 0\n0 0 0 0",
];

#[rustfmt::skip]
const ODD_CASES: &[&str] = &[
    "20 1 40\n33 17", "3 2 4\n1 1", "3 1 4\n1 1\n2 2", "3\n0 0 0", "3\n000\n000\n000", "0 0 0", "1 1",
    "3 2 4\n1 1\n1 2", "2 1 2\n1 1 1", "Input: 2 0 1", "입력: 2 1 2\n1 1", "\"2 1 2\n1 1\"", "// 2 0 1",
    "2 0 1 -> 0", "answer: 3 Input: 2 0 1", "2 0 1 x", "12 0 3",
];

#[rustfmt::skip]
const GAPS: &[&str] = &[
    "", "", "0", "3", "-1", "41", "1\n2", "007", "3.0", "4479505148000000", "Case 12", "예제 입력 2",
    "answer: 3", "정답은 -1입니다", "Output\n2", "Output 2: 41", "wrong: 5", "#2 41", "#1 0", "Case #3: 1",
    "score: 7", "ans = 3\nOutput: 4", "0 (정답)", "---", "> 7", "１",
];

fn case() -> impl Strategy<Value = &'static str> {
    prop_oneof![8 => select(CASES), 1 => select(ODD_CASES)]
}

fn line_end() -> impl Strategy<Value = &'static str> {
    select(&["\n", "\n", "\r\n", "\r", " \n", "\n\n", "\n  "][..])
}

/// Mostly sound cases, which have the same kind of gap but for a few.
fn text() -> impl Strategy<Value = String> {
    let other_gap = prop::option::weighted(0.15, select(GAPS));
    let sections = prop::collection::vec((case(), other_gap), 0..40);
    (select(GAPS), select(GAPS), sections, line_end()).prop_map(
        |(top, usual, sections, line_end)| {
            let mut text = format!("{top}\n");
            for (case, gap) in sections {
                text += &format!("{case}\n{}\n", gap.unwrap_or(usual));
            }
            text.replace("\n\n", "\n").replace('\n', line_end)
        },
    )
}

#[rustfmt::skip]
const CSV_ROWS: &[&str] = &[
    "a,\"@\",1", "a,\"@\",1", "a,\"@\",1", "가 나,\"@\n\",", "\"x,\"\"y\", \"@\" ,\"3,397\",", "b,@,0", ",\"@\"",
    "c,\"@\",1,2", "d,\"@", "e\"f,\"@\"x", "", ",,", "id,input,expected", "\"note\nz,2 0 1\n\",\"@\",1",
];

#[rustfmt::skip]
const JSON_ROWS: &[&str] = &[
    r#"{"id": "a", "input": "@", "expected": 1}"#, r#"{"id": "a", "input": "@", "expected": 1}"#,
    r#"{"id": "\uac00", "input": "@", "expected": "1.5"}"#, r#"{"id": null, "input": "@", "expected": null}"#,
    r#"{"input":"@"},"#, r#"{"input":"@","problem":17070}"#, r#"{"input":["@"]}"#, r#"{"input":"@""#, "// @", "",
];

fn rows(
    forms: &'static [&'static str],
    inner_line_end: &'static str,
) -> impl Strategy<Value = String> {
    let row = (select(forms), case()).prop_map(move |(form, case)| {
        form.replace('@', &case.replace('\n', inner_line_end)) + "\n"
    });
    (prop::collection::vec(row, 0..40), line_end())
        .prop_map(|(rows, end)| rows.concat().replace('\n', end))
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        // An unoptimised build is slow, so it tries fewer.
        ..ProptestConfig::with_cases(if cfg!(debug_assertions) { 80 } else { 400 })
    })]

    #[test]
    fn a_text_reads_the_same_every_way(text in text(), choice: u8) {
        reads_the_same_every_way("t.txt", text.as_bytes(), choice);
    }

    #[test]
    fn a_csv_reads_the_same_every_way(rows in rows(CSV_ROWS, "\n"), separator in select(&[",", ";", "\t"][..]), choice: u8) {
        let table = format!("title\nid,input,expected\n{rows}").replace(',', separator);
        reads_the_same_every_way("t.csv", table.as_bytes(), choice);
    }

    #[test]
    fn json_lines_read_the_same_every_way(rows in rows(JSON_ROWS, "\\n"), choice: u8) {
        reads_the_same_every_way("t.jsonl", rows.as_bytes(), choice);
    }
}

#[test]
fn each_encoding_reads_the_same_every_way() {
    let table = format!("\u{FEFF}id,input\r\n{}", "사다리 조작,\"2 1 2\n1 1\"\r\n".repeat(30));
    let utf16: Vec<u8> = table.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let cp949 = encoding_rs::EUC_KR.encode(&table[3..]).0;
    for bytes in [table.as_bytes(), &utf16, &cp949] {
        (0..40).for_each(|choice| reads_the_same_every_way("t.csv", bytes, choice));
    }
    let text = "예제 입력\r\n2 1 2\r\n1 1\r\n정답: 1\r\n".repeat(30);
    let cp949 = encoding_rs::EUC_KR.encode(&text).0;
    (0..40).for_each(|choice| reads_the_same_every_way("t.txt", &cp949, choice));
}
