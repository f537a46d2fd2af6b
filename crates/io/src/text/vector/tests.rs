//! The vector code held to its plain twins.

use ladderpipe_core::{Case, Family, Problem};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::line_count::{count_lines, count_plainly};
use super::{Declined, Spacing, VectorParser, detect};
use crate::text::{cell_text, single_case};

fn quickly(cell: &[u8]) -> Option<Case> {
    assert!(detect().is_some(), "these tests need AVX2 or NEON");
    let mut parser = VectorParser::default();
    let mut cases = Vec::new();
    let is_taken = parser.parse_cell(cell, &mut cases);
    assert_eq!(cases.len(), usize::from(is_taken));

    // Only with more text after the cell is there room for the short cut.
    let in_a_row = [cell, b"\"", &b"\n1 1".repeat(20)].concat();
    let mut in_row = Vec::new();
    let spacing = Spacing::MaybeEscaped;
    let end = parser.parse_start(&in_a_row, spacing, &mut in_row);
    if end.is_ok_and(|end| spacing.skip(&in_a_row, end) == cell.len()) {
        assert!(in_row.starts_with(&cases));
        return in_row.pop();
    }
    assert!(!is_taken);
    None
}

fn sample(index: u64) -> Case {
    Family::mixed_sample(Problem::ALL[index as usize % 3], 3, index).case
}

/// Spaces and line ends, as pairs that go together.
const SPACINGS: &[(&str, &str)] = &[
    (" ", "\n"),
    (" ", "\r\n"),
    (" ", "\r"),
    (" ", " "),
    (" ", " \n"),
    (" ", "\n\n"),
    (" ", " \r\n    "),
    (" ", "\\n"),
    (" ", "\\r\\n"),
    ("\t", "\n"),
    ("\\t", "\\n"),
    ("  ", "\n"),
    ("\u{A0}", "\u{A0}\n"),
];

fn respaced(case: &Case, (space, line_end): (&str, &str)) -> Vec<u8> {
    case.to_scrambled_string().replace(' ', space).replace('\n', line_end).into_bytes()
}

#[test]
fn every_usual_spacing_is_taken() {
    // An unoptimised build is slow, so it tries fewer.
    let count = if cfg!(debug_assertions) { 30 } else { 120 };
    for index in 0..count {
        let case = sample(index);
        for &spacing in SPACINGS {
            let text = respaced(&case, spacing);
            assert_eq!(quickly(&text).as_ref(), Some(&case), "{spacing:?}\n{case}");
            assert_eq!(quickly(text.trim_ascii_end()).as_ref(), Some(&case), "{spacing:?}\n{case}");
        }
    }
}

#[test]
fn the_largest_cases_are_taken_and_larger_ones_declined() {
    let rungs: String = (0..256).map(|at| format!("{} {}\n", 1 + at / 8, 1 + at % 8 * 2)).collect();
    let grid =
        |side: usize| format!("{side}\n{}", format!("{}\n", "0  ".repeat(side)).repeat(side));
    for text in [format!("16 256 32\n{rungs}"), grid(32)] {
        assert_eq!(quickly(text.as_bytes()), Some(single_case(text.as_bytes(), 1).unwrap()));
    }
    for text in ["17 0 32", "16 0 33", "2 257 32", "2 0 100", &grid(33)] {
        assert_eq!(quickly(text.as_bytes()), None, "{text}");
    }
}

#[test]
fn a_case_ends_at_its_last_number_and_runs_out_before_that() {
    let mut parser = VectorParser::default();
    for case in (0..30).map(sample) {
        let text = case.to_scrambled_string();
        let mut parse =
            |text: &str| parser.parse_start(text.as_bytes(), Spacing::Literal, &mut Vec::new());
        assert_eq!(parse(&text.repeat(2)), Ok(text.len() - 1));
        let last_line = text.trim_end().rfind('\n').map_or(0, |end| end + 1);
        assert_eq!(parse(&text[..last_line]), Err(Declined::RanOut));
    }
}

/// What one edit puts in.
const SNIPPETS: &[&str] = &[
    "0", "0", "1", "1", "2", "3", "9", "10", "16", " ", " ", "\n", "\n", "\r", "\t", "\\", "\\n",
    "n", "\"", ",", "/", ":", "-", "\0", "\u{A0}", "\u{B1}",
];

proptest! {
    #![proptest_config(crate::seeded::config(4000))]

    #[test]
    fn whatever_is_taken_the_plain_parser_reads_the_same(
        index in 0..90u64,
        spacing in select(SPACINGS),
        edits in prop::collection::vec((any::<Index>(), any::<bool>(), 0..2usize, select(SNIPPETS)), 1..3),
    ) {
        let mut text = respaced(&sample(index), spacing);
        for (at, is_in_header, removed, snippet) in edits {
            let at = at.index(if is_in_header { text.len().min(10) } else { text.len() });
            text.splice(at..at + removed, snippet.bytes());
        }
        if let Some(case) = quickly(&text) {
            prop_assert_eq!(single_case(&cell_text(&text), 1), Ok(case));
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded::config(100))]

    #[test]
    fn lines_are_counted_as_the_plain_twin_counts_them(text in prop::collection::vec(select(&b"\r\n\r\n0"[..]), 0..5000)) {
        prop_assert_eq!(count_lines(&text), count_plainly(&text));
    }
}
