//! Comparing an output with the expected one, where the folder has no checker.
//!
//! Both are cut into pieces, by the rule for spaces of the folder's kind, and the pieces must match.

use ladderpipe_io::decode;

use crate::problem::Difference;
use crate::running::spelled_out;

/// A difference is shown with up to this many bytes of its line before it, and after its start.
const BYTES_BEFORE: usize = 20;
const BYTES_AFTER: usize = 40;

/// What must be the same in two outputs.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Equality {
    pub(super) spacing: Spacing,
    pub(super) ignores_case: bool,
    /// Two numbers match if they are within either tolerance.
    pub(super) absolute_tolerance: Option<f64>,
    pub(super) relative_tolerance: Option<f64>,
}

/// Which white space counts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Spacing {
    /// None does, but that it parts two words.
    #[default]
    BetweenWords,
    /// That at the end of a line or of the output does not, and a line break may stand for a space.
    WithinLines,
    /// All of it does.
    Exact,
}

/// `None` if the output is right.
pub(super) fn first_difference(
    comparison: Equality,
    expected: &[u8],
    output: &[u8],
) -> Option<Difference> {
    if expected == output {
        return None;
    }
    let difference = comparison.first_difference(expected, output)?;
    if str::from_utf8(expected).is_ok() && str::from_utf8(output).is_ok() {
        return Some(difference);
    }
    // An answer that was saved as CP949 is the same text as a program prints in UTF-8.
    let [expected, output] = [expected, output].map(decode);
    let is_text = !expected.contains('\u{FFFD}') && !output.contains('\u{FFFD}');
    if is_text {
        comparison.first_difference(expected.as_bytes(), output.as_bytes())
    } else {
        Some(difference)
    }
}

impl Equality {
    pub(super) fn within(self, tolerance: Option<f64>) -> Self {
        Self {
            absolute_tolerance: tolerance.or(self.absolute_tolerance),
            relative_tolerance: tolerance.or(self.relative_tolerance),
            ..self
        }
    }

    fn first_difference(self, expected: &[u8], output: &[u8]) -> Option<Difference> {
        let mut expected_pieces = self.pieces(expected);
        let mut printed_pieces = self.pieces(output);
        loop {
            match (expected_pieces.next(), printed_pieces.next()) {
                (None, None) => return None,
                (Some(wanted), Some(printed)) if self.matches(wanted, printed) => {}
                (wanted, printed) => {
                    return Some(difference(self.spacing, expected, wanted, output, printed));
                }
            }
        }
    }

    fn pieces<'a>(self, text: &'a [u8]) -> Box<dyn Iterator<Item = &'a [u8]> + 'a> {
        match self.spacing {
            Spacing::BetweenWords => {
                Box::new(text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()))
            }
            Spacing::WithinLines if text.trim_ascii_end().is_empty() => {
                Box::new(std::iter::empty())
            }
            Spacing::WithinLines => {
                let lines = text.trim_ascii_end().split(|&byte| byte == b'\n');
                Box::new(lines.flat_map(|line| line.trim_ascii_end().split(|&byte| byte == b' ')))
            }
            Spacing::Exact => {
                Box::new(text.chunk_by(|a, b| a.is_ascii_whitespace() == b.is_ascii_whitespace()))
            }
        }
    }

    fn matches(self, wanted: &[u8], printed: &[u8]) -> bool {
        wanted == printed
            || self.ignores_case && wanted.eq_ignore_ascii_case(printed)
            || self.is_near_enough(wanted, printed)
    }

    fn is_near_enough(self, wanted: &[u8], printed: &[u8]) -> bool {
        let (Some(wanted), Some(printed)) = (number(wanted), number(printed)) else { return false };
        let error = (wanted - printed).abs();
        self.absolute_tolerance.is_some_and(|most| error <= most)
            || self.relative_tolerance.is_some_and(|most| error <= most * wanted.abs())
    }
}

fn number(piece: &[u8]) -> Option<f64> {
    str::from_utf8(piece).ok()?.parse().ok().filter(|number: &f64| number.is_finite())
}

/// `wanted` and `printed` are the first pieces of the two texts that do not match.
fn difference(
    spacing: Spacing,
    expected: &[u8],
    wanted: Option<&[u8]>,
    output: &[u8],
    printed: Option<&[u8]>,
) -> Difference {
    // Two long words may part far from their start.
    let both = wanted.zip(printed);
    let shared = both.map_or(0, |(a, b)| a.iter().zip(b).take_while(|(a, b)| a == b).count());
    let place_in =
        |text: &[u8], piece: &[u8]| piece.as_ptr().addr() - text.as_ptr().addr() + shared;
    let end_of_output = output.trim_ascii_end().len();
    let place = printed.map_or(end_of_output, |piece| place_in(output, piece));
    Difference {
        line: 1 + output[..place].iter().filter(|&&byte| byte == b'\n').count(),
        printed: printed.map(|_| excerpt(spacing, output, place)),
        expected: wanted.map(|piece| excerpt(spacing, expected, place_in(expected, piece))),
    }
}

/// The line around this place, cut short at either end, and without the spaces after it that do not count.
fn excerpt(spacing: Spacing, text: &[u8], place: usize) -> String {
    let is_line_break = |&byte: &u8| byte == b'\n';
    let line_start = text[..place].iter().rposition(is_line_break).map_or(0, |at| at + 1);
    let mut line_end =
        text[place..].iter().position(is_line_break).map_or(text.len(), |at| place + at);
    if spacing != Spacing::Exact {
        line_end = line_start + text[line_start..line_end].trim_ascii_end().len();
    }
    let is_inside_a_letter = |at: &usize| text.get(*at).is_some_and(|byte| byte & 0xC0 == 0x80);
    let letter_at = |at: usize| (at..at + 3).find(|at| !is_inside_a_letter(at)).unwrap_or(at + 3);
    let start = letter_at(line_start.max(place.saturating_sub(BYTES_BEFORE))).min(line_end);
    let end = letter_at(place + BYTES_AFTER).min(line_end);
    let before = if start > line_start { "…" } else { "" };
    let after = if end < line_end { "…" } else { "" };
    let shown = String::from_utf8_lossy(&text[start..end]);
    format!("{before}{}{after}", spelled_out(shown.trim_end_matches('\r')))
}

/// The text with no white space at the end of a line, and a line break after each line.
pub(super) fn without_line_ends(text: &[u8]) -> Vec<u8> {
    let mut tidied = Vec::with_capacity(text.len() + 1);
    for line in text.split_inclusive(|&byte| byte == b'\n') {
        tidied.extend_from_slice(line.trim_ascii_end());
        tidied.push(b'\n');
    }
    tidied
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with(spacing: Spacing) -> Equality {
        Equality { spacing, ..Equality::default() }
    }

    fn accepts(comparison: Equality, expected: &str, output: &str) -> bool {
        first_difference(comparison, expected.as_bytes(), output.as_bytes()).is_none()
    }

    fn said(expected: &str, output: &str) -> String {
        let found = first_difference(Equality::default(), expected.as_bytes(), output.as_bytes());
        found.unwrap().message().text(ladderpipe_io::Lang::English)
    }

    #[test]
    fn each_rule_for_spaces_lets_through_only_what_it_names() {
        for (output, between_words, within_lines, exact) in [
            ("a b\n c\n", true, true, true),
            ("a b \r\n c\n\n \n", true, true, false),
            ("a\nb\n c", true, true, false),
            ("a b\nc\n", true, false, false),
            ("a  b\n c\n", true, false, false),
            ("\na b\n c\n", true, false, false),
            ("a\tb\n c\n", true, false, false),
            ("ab\n c\n", false, false, false),
            ("A b\n c\n", false, false, false),
            ("a b\n", false, false, false),
            ("", false, false, false),
        ] {
            let rules = [Spacing::BetweenWords, Spacing::WithinLines, Spacing::Exact];
            let found = rules.map(|spacing| accepts(with(spacing), "a b\n c\n", output));
            assert_eq!(found, [between_words, within_lines, exact], "{output:?}");
        }
    }

    #[test]
    fn a_tolerance_is_absolute_or_relative_and_only_for_finite_numbers() {
        let near = Equality::default().within(Some(1e-6));
        for (expected, output, is_right) in [
            ("0.333333333", "0.3333337", true),
            ("0.333333333", "0.333335", false),
            ("1000000000", "1.0000005e9", true),
            ("0", "-0.0000001", true),
            ("1.5", "nan", false),
            ("1.5", "inf", false),
            ("inf", "1e999", false),
            ("yes 1.5", "no 1.5", false),
        ] {
            assert_eq!(accepts(near, expected, output), is_right, "{expected} {output}");
        }
        assert!(!accepts(Equality::default(), "1.0", "1.00"));
    }

    #[test]
    fn the_first_line_that_differs_is_shown_however_long_it_is() {
        assert_eq!(
            said("1\n2 3\n4\n", "1\n2 5\n6\n"),
            r#"line 2: it printed "2 5", and "2 3" is right"#
        );
        assert_eq!(said("1\n2\n", "1\n"), r#"line 1: its output ends before "2""#);
        assert_eq!(said("1\n", "1\n\nbye\n"), r#"line 3: it printed "bye" after the whole answer"#);
        let long = "가".repeat(5000);
        let shown = said(&format!("{long}나{long}"), &format!("{long}다{long}"));
        assert!(shown.contains("가다가") && shown.contains("가나가"), "{shown}");
        assert!(shown.chars().count() < 100 && !shown.contains('\u{FFFD}'), "{shown}");
    }

    #[test]
    fn spaces_after_a_line_are_quoted_only_where_they_count() {
        let quoted = |spacing| {
            let found = first_difference(with(spacing), b"3  \r\n", b"4 \n").unwrap();
            [found.printed.unwrap(), found.expected.unwrap()]
        };
        assert_eq!(quoted(Spacing::BetweenWords), ["4", "3"]);
        assert_eq!(quoted(Spacing::WithinLines), ["4", "3"]);
        assert_eq!(quoted(Spacing::Exact), ["4 ", "3  "]);
    }

    #[test]
    fn an_answer_in_cp949_matches_the_same_text_in_utf_8() {
        let odd_number = b"\xC8\xA6\xBC\xF6\xC0\xD4\xB4\xCF\xB4\xD9\n";
        let differs =
            |text: &str| first_difference(Equality::default(), odd_number, text.as_bytes());
        assert_eq!(differs("홀수입니다"), None);
        assert_eq!(differs("짝수입니다").unwrap().expected.unwrap(), "홀수입니다");
    }
}
