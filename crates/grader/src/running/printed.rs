//! How outputs are shown.

use ladderpipe_io::{Message, short_words};

use crate::problem::Test;

/// A cell shows this much of a puzzle's answer. The count of the largest grid has some 630 digits.
const ANSWER_CHARACTERS: usize = 700;
/// It shows this much of any other expected output.
pub(crate) const OUTPUT_CHARACTERS: usize = 60;
/// A program's words are kept up to this many characters past a puzzle's answer.
const SPARE_CHARACTERS: usize = 64;
const SHOWN_LINES: usize = 10;
const SHOWN_LINE_CHARACTERS: usize = 120;
const STDERR_LINES: usize = 16;
const STDERR_LINE_CHARACTERS: usize = 300;

/// The start of the expected output's words.
pub(crate) fn expected_words(test: &Test) -> String {
    let room = if test.puzzle.is_some() { ANSWER_CHARACTERS } else { OUTPUT_CHARACTERS };
    short_words(&test.expected, room)
}

/// The start of a program's words, with enough of them to compare with the expected ones.
pub(super) fn printed_words(stdout: &[u8], test: &Test) -> String {
    let beside_an_answer =
        test.expected.trim_ascii().len().min(ANSWER_CHARACTERS) + SPARE_CHARACTERS;
    short_words(stdout, if test.puzzle.is_some() { beside_an_answer } else { OUTPUT_CHARACTERS })
}

/// The first lines as they were printed, with whatever cannot be seen spelled out.
pub(crate) fn first_lines(stdout: &[u8]) -> Message {
    // Decoding would drop a byte-order mark, which may be the very fault.
    let text = str::from_utf8(stdout).map_or_else(|_| ladderpipe_io::decode(stdout), Into::into);
    let mut lines = text.trim_ascii_end().lines();
    let shown: Vec<String> = lines.by_ref().take(SHOWN_LINES).map(spelled_out).collect();
    let more = lines.count();
    let rest = (more > 0).then(|| Message::new("printed-more").counting("count", more));
    Message::joined(shown.iter().map(Message::verbatim).chain(rest), "\n")
}

pub(crate) fn spelled_out(line: &str) -> String {
    let mut spelled = String::new();
    for letter in cut_short(line, SHOWN_LINE_CHARACTERS).chars() {
        if is_unseen(letter) {
            spelled.extend(letter.escape_unicode());
        } else {
            spelled.push(letter);
        }
    }
    spelled
}

/// The first character near the start of an output that a reader would miss, or take for a space.
pub(super) fn first_unseen(stdout: &[u8]) -> Option<char> {
    let start = String::from_utf8_lossy(&stdout[..stdout.len().min(ANSWER_CHARACTERS)]);
    start.chars().find(|&letter| is_unseen(letter))
}

fn is_unseen(letter: char) -> bool {
    if letter.is_ascii() {
        return letter.is_ascii_control() && !letter.is_ascii_whitespace();
    }
    // Unicode counts the Hangul fillers and the empty Braille cell as printable.
    let is_filler =
        matches!(letter, '\u{115F}' | '\u{1160}' | '\u{2800}' | '\u{3164}' | '\u{FFA0}');
    is_filler || letter.escape_debug().len() > 1
}

pub(super) fn last_lines(stderr: &[u8]) -> String {
    let text = ladderpipe_io::decode(stderr);
    let lines: Vec<&str> = text.trim_end().lines().collect();
    let last = &lines[lines.len().saturating_sub(STDERR_LINES)..];
    last.iter().map(|line| cut_short(line, STDERR_LINE_CHARACTERS)).collect::<Vec<_>>().join("\n")
}

fn cut_short(line: &str, most_characters: usize) -> String {
    match line.char_indices().nth(most_characters) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_are_kept_and_what_cannot_be_seen_is_spelled_out() {
        let printed = "\u{FEFF}0\r\n답:\u{A0}1\u{200B}\n\n\u{3164}\0\t'\\\n\n";
        let shown = "\\u{feff}0\n답:\\u{a0}1\\u{200b}\n\n\\u{3164}\\u{0}\t'\\";
        assert_eq!(first_lines(printed.as_bytes()).to_string(), shown);
    }

    #[test]
    fn a_long_output_is_cut_short_and_says_so() {
        let shown = first_lines(format!("{}\n{}", "x".repeat(500), "1\n".repeat(11)).as_bytes());
        assert_eq!(
            shown.to_string(),
            format!("{}…\n{}… and 2 lines more", "x".repeat(120), "1\n".repeat(9))
        );
    }
}
