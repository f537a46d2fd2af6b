//! Where the right answer stands in an output that holds more.
//!
//! A small number turns up somewhere in a long output by chance. So a place is told without looking
//! at the answer, and counts for something only if the answer stands there on case after case.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

/// Numbers are counted this far from each end of the output, and from the start of a line.
const MOST_COUNTED: usize = 64;
/// Lines of further forms are passed over.
const MOST_FORMS: usize = 256;

/// A line but for its numbers, so that `depth 1` and `depth 20` have the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct LineForm(u64);

/// A place in an output. Each count is of the numbers that are passed on the way to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum AnswerPlace {
    FromStart(usize),
    FromEnd(usize),
    InFirstLineOf(LineForm, usize),
    InLastLineOf(LineForm, usize),
    /// The answer, which may have many lines, is what is left without the lines of other forms.
    AmongOtherLines,
}

/// `None` if the output has no number, or is only one.
pub(super) fn places_of_answer(stdout: &[u8], expected: &[u8]) -> Option<Vec<AnswerPlace>> {
    let (stdout, expected) = (String::from_utf8_lossy(stdout), String::from_utf8_lossy(expected));
    if numbers_in(&stdout).next()? == stdout.trim_ascii() {
        return None;
    }
    let answer = expected.trim_ascii();
    let mut places = Vec::new();
    places.extend(counts_to(answer, numbers_in(&stdout)).map(AnswerPlace::FromStart));
    places.extend(counts_to(answer, numbers_in(&stdout).rev()).map(AnswerPlace::FromEnd));
    for (form, [first, last]) in first_and_last_of_each_form(&stdout) {
        let counts_in = |line| counts_to(answer, numbers_in(line));
        places.extend(counts_in(first).map(|count| AnswerPlace::InFirstLineOf(form, count)));
        places.extend(counts_in(last).map(|count| AnswerPlace::InLastLineOf(form, count)));
    }
    if is_among_other_lines(answer, &stdout) {
        places.push(AnswerPlace::AmongOtherLines);
    }
    Some(places)
}

fn counts_to<'a>(
    answer: &str,
    numbers: impl Iterator<Item = &'a str>,
) -> impl Iterator<Item = usize> {
    let counted = numbers.take(MOST_COUNTED).enumerate();
    counted.filter_map(move |(count, number)| (number == answer).then_some(count))
}

fn first_and_last_of_each_form(text: &str) -> HashMap<LineForm, [&str; 2]> {
    let mut ends: HashMap<LineForm, [&str; 2]> = HashMap::new();
    for line in text.lines() {
        let form = LineForm::of(line);
        if ends.len() < MOST_FORMS || ends.contains_key(&form) {
            ends.entry(form).or_insert([line; 2])[1] = line;
        }
    }
    ends
}

/// An answer without a number would be found in any list of the words that it may be.
fn is_among_other_lines(answer: &str, stdout: &str) -> bool {
    let forms: HashSet<LineForm> = answer.lines().map(LineForm::of).collect();
    let alike = stdout.lines().filter(|line| forms.contains(&LineForm::of(line)));
    let is_whole = alike.flat_map(str::split_ascii_whitespace).eq(answer.split_ascii_whitespace());
    is_whole && numbers_in(answer).next().is_some()
}

/// A number after `#` is a case's, as in `#1 3`, and is passed over.
fn numbers_in(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    let pieces = text.split(|letter| !is_in_a_number(letter));
    pieces.map(|piece| piece.trim_matches('.')).filter(|piece| piece.parse::<f64>().is_ok())
}

fn is_in_a_number(letter: char) -> bool {
    letter.is_ascii_digit() || "-.#".contains(letter)
}

impl LineForm {
    fn of(line: &str) -> Self {
        let mut hasher = DefaultHasher::new();
        let between_numbers = line.trim_ascii().split(is_in_a_number);
        between_numbers.filter(|it| !it.is_empty()).for_each(|it| it.hash(&mut hasher));
        numbers_in(line).count().hash(&mut hasher);
        Self(hasher.finish())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether each output has its answer in one and the same place.
    fn share_a_place(outputs: &[(&str, &str)]) -> bool {
        let places = |(stdout, answer): &(&str, &str)| {
            places_of_answer(stdout.as_bytes(), answer.as_bytes()).unwrap_or_default()
        };
        places(&outputs[0]).iter().any(|place| outputs.iter().all(|it| places(it).contains(place)))
    }

    #[test]
    fn an_answer_has_a_place_at_either_end_and_in_the_middle() {
        for outputs in [
            [("---\n[0, 1]\n정답: -1.\n", "-1"), ("정답: 2.", "2")],
            [("#1 3개", "3"), ("#1 0개\n7", "0")],
            [("5\n1\n9\n9", "1"), ("6\n2\n8", "2")],
            [("at 7\nbest=-1\nat 8\nat 9", "-1"), ("at 5\nat 6\nbest=2\nat 7", "2")],
            [("at 7\n1 2\nat 8\n3\n", "1 2\n3\n"), ("4 5\nhere\n6\n", "4 5\n6\n")],
        ] {
            assert!(share_a_place(&outputs), "{outputs:?}");
        }
    }

    #[test]
    fn an_answer_that_is_there_by_chance_has_no_steady_place() {
        assert!(!share_a_place(&[("0\n1\n2\n3", "1"), ("0\n1\n2\n3", "2")]));
        assert!(!share_a_place(&[("1\nYES\nNO", "YES"), ("1\nYES\nNO", "NO")]));
        for alone in [" -1\r\n", "3.0", "None"] {
            assert_eq!(places_of_answer(alone.as_bytes(), b"3"), None);
        }
    }
}
