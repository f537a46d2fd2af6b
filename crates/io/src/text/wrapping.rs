//! Taking cases out of the labels and quotes that blog posts and programs wrap them in.
//!
//! ```text
//!   Input: 2 1 2 1 1        "2 1 2         > 2 1 2        2 0 1 -> 0
//!   입력: 2 1 2             1 1"           > 1 1          ("2 1 2\n1 1", 1)
//!   1 1
//! ```
//!
//! What stands before or after a case on its line becomes a line of its own with the same number,
//! so the parser needs to know none of this.

use std::borrow::Cow;
use std::ops::Range;

use super::labels::{self, Meaning};
use super::lines::{Line, Lines, SOFT_LINE_END, after_line_end};
use super::sections::{is_whole_case, opens_case_above};

const QUOTES: &[char] = &['"', '\'', '`', '“', '”', '‘', '’'];
/// What else a program's source or a quoted post puts around a line.
const BRACKETS: &[char] = &['(', ')', '[', ']', '{', '}', ',', ';', '+', '>'];
/// A case behind one of these alone has been commented out.
const COMMENT_MARKS: &[&str] = &["#", "//", "--", ";", "%"];

/// The text with every case on lines of its own.
pub(crate) fn unwrapped(text: &[u8]) -> Cow<'_, [u8]> {
    let mut changed = Vec::new();
    let mut copied_to = 0;
    let mut from = 0;
    while let Some(offset) = text[from..].iter().position(|&byte| !is_plain(byte)) {
        let odd = from + offset;
        let start = memchr::memrchr2(b'\n', b'\r', &text[..odd]).map_or(0, |end| end + 1);
        let end = memchr::memchr2(b'\n', b'\r', &text[odd..]).map_or(text.len(), |end| odd + end);
        from = after_line_end(text, end);
        if !text[start..end].iter().any(|&byte| may_be_in_a_digit(byte)) {
            continue;
        }
        let line = String::from_utf8_lossy(&text[start..end]);
        if let Some(pieces) = pieces_of(&line, &text[from..]) {
            changed.extend_from_slice(&text[copied_to..start]);
            changed.extend(
                pieces.iter().map(String::as_bytes).collect::<Vec<_>>().join(&SOFT_LINE_END),
            );
            copied_to = end;
        }
    }
    if copied_to == 0 {
        return text.into();
    }
    changed.extend_from_slice(&text[copied_to..]);
    changed.into()
}

/// The text of a table's cell, in which scripts often write line ends as `\n`, two characters.
pub(crate) fn cell_text(cell: &[u8]) -> Cow<'_, [u8]> {
    if memchr::memchr(b'\\', cell).is_none() {
        return unwrapped(cell);
    }
    let text = String::from_utf8_lossy(cell).replace("\\r", "\r").replace("\\n", "\n");
    let text = text.replace("\\t", "\t");
    unwrapped(text.as_bytes()).into_owned().into()
}

fn is_plain(byte: u8) -> bool {
    byte.is_ascii_digit() || matches!(byte, b' ' | b'\t' | b'\n' | b'\r' | b'-')
}

/// The second is the first byte of every full-width digit. A line with no number stays as it is.
fn may_be_in_a_digit(byte: u8) -> bool {
    byte.is_ascii_digit() || byte == 0xEF
}

/// The lines that this one should be, unless it is fine as it is. `below` is the text after it.
fn pieces_of(line: &str, below: &[u8]) -> Option<Vec<String>> {
    let spaced = line.replace("\\r", " ").replace("\\n", " ");
    if let Some(numbers) = only_numbers_in_quotes(&spaced) {
        return Some(vec![numbers.to_owned()]);
    }
    if let Some(turned) = label_before_number(line) {
        return Some(vec![turned]);
    }
    for run in runs_of_numbers(&spaced) {
        let before = spaced[..run.start].trim_end();
        let after = spaced[run.end..].trim_start();
        if COMMENT_MARKS.contains(&before.trim_start()) {
            return None;
        }
        if before.is_empty() && after.is_empty() {
            return (spaced != line).then(|| vec![spaced.clone()]);
        }
        let is_announced = before.ends_with(QUOTES) || labels::announces_a_case(before);
        if let Some(numbers) = case_in(&spaced[run], [before, after], below, is_announced) {
            let after = after.trim_start_matches(QUOTES);
            return Some(vec![as_label(before), numbers.to_owned(), as_label(after)]);
        }
    }
    None
}

/// A line such as `0 (정답)` or `0 // answer`, turned so that its label comes first.
fn label_before_number(line: &str) -> Option<String> {
    let (number, label) = line.trim().split_once(char::is_whitespace)?;
    let is_number = !Line::unnumbered(number.as_bytes()).is_label();
    let is_remark =
        !label.trim_start().starts_with(char::is_alphanumeric) && !label.contains(char::is_numeric);
    let is_answer = is_number && is_remark && Meaning::of(label).claim.is_in_words();
    is_answer.then(|| format!("{}: {number}", label.trim_start()))
}

/// The numbers of a line such as `"3 0 5",` or `1 1"` or `> 7`.
fn only_numbers_in_quotes(line: &str) -> Option<&str> {
    let is_quoted = line.contains(QUOTES) || line.trim_start().starts_with('>');
    let is_wrapping =
        |sign: char| sign.is_whitespace() || QUOTES.contains(&sign) || BRACKETS.contains(&sign);
    let inside = line.trim_matches(is_wrapping);
    let mut words = Line::unnumbered(inside.as_bytes()).words().peekable();
    (is_quoted && words.peek().is_some() && words.all(|word| word.is_numeric())).then_some(inside)
}

/// Whether a line would hold a whole case, if only its label announced one.
pub(super) fn holds_unannounced_case(line: &str) -> bool {
    runs_of_numbers(line).into_iter().any(|run| {
        let around = [line[..run.start].trim_end(), line[run.end..].trim_start()];
        case_in(&line[run], around, b"", true).is_some()
    })
}

/// The part of a run of numbers that belongs to a case, given what stands around it.
fn case_in<'a>(
    run: &'a str,
    [before, after]: [&str; 2],
    below: &[u8],
    is_announced: bool,
) -> Option<&'a str> {
    let is_at_end = after.chars().all(|sign| !sign.is_alphanumeric());
    let has_answer = labels::states_an_answer(after);
    if before.is_empty() {
        // A line that starts with its numbers is faulty unless an answer follows them.
        return (has_answer && run.contains(char::is_whitespace)).then_some(run);
    }
    let is_set_off = before.ends_with(QUOTES) || before.ends_with([':', '=', '：']);
    // The first number may be the label's own, as in `Case 2 3 0 5`.
    let without_first = run.split_once(char::is_whitespace).map(|(_, rest)| rest.trim_start());
    for numbers in [run].into_iter().chain(without_first.filter(|_| !is_set_off)) {
        let line = Line::unnumbered(numbers.as_bytes());
        // Rungs or cells that agree with a header are no accident, but any three numbers may be.
        let is_meant = is_announced || has_answer || line.words().count() > 3;
        if is_meant && is_whole_case(line) && (is_at_end || has_answer || is_set_off) {
            return Some(numbers);
        }
        if is_at_end && opens_case_above(line, Lines::new(below, 0), is_announced) {
            return Some(numbers);
        }
    }
    None
}

/// What was cut off a case must not pass for numbers of its own.
fn as_label(text: &str) -> String {
    let starts_with_number = !Line::unnumbered(text.as_bytes()).is_label();
    if starts_with_number { format!("({text})") } else { text.to_owned() }
}

/// The longest stretches of whole numbers with only space between them. A number that touches a
/// letter or a sign, as in `tc1`, `#2`, `3.` or `-1`, is in none.
fn runs_of_numbers(line: &str) -> Vec<Range<usize>> {
    let may_border = |sign: char| {
        sign.is_whitespace()
            || QUOTES.contains(&sign)
            || BRACKETS.contains(&sign)
            || "=|".contains(sign)
    };
    let mut runs: Vec<Range<usize>> = Vec::new();
    for digits in labels::digit_groups(line) {
        let before = line[..digits.start].chars().next_back();
        let after = line[digits.end..].chars().next();
        let starts_free = before.is_none_or(|sign| may_border(sign) || matches!(sign, ':' | '：'));
        if !starts_free || !after.is_none_or(may_border) {
            continue;
        }
        match runs.last_mut() {
            Some(run) if line[run.end..digits.start].trim().is_empty() => run.end = digits.end,
            _ => runs.push(digits),
        }
    }
    runs
}
