//! The built-in problem that the path of some cases, or a bare command, names.

use ladderpipe_core::Problem;
use unicode_normalization::UnicodeNormalization;

/// The last problem number in the text or, if it has none, the last title.
pub(crate) fn named_problem(text: &str) -> Option<Problem> {
    let numbers = text.rsplit(|letter: char| !letter.is_ascii_digit());
    numbers.filter_map(|digits| digits.parse().ok()).chain(titles_from_the_last(text)).next()
}

/// macOS writes each syllable of a name as its parts, and people put all sorts of things between words.
fn titles_from_the_last(text: &str) -> impl Iterator<Item = Problem> {
    let letters: Vec<char> = text.nfc().collect();
    (0..letters.len()).rev().filter_map(move |start| {
        let is_named = |it: &Problem| starts_with(&letters[start..], it.statement().title);
        Problem::ALL.iter().copied().find(is_named)
    })
}

fn starts_with(letters: &[char], title: &str) -> bool {
    let is_a_gap = |letter: &&char| letter.is_whitespace() || "_-".contains(**letter);
    let mut rest = letters.iter().peekable();
    for wanted in title.chars().filter(|&letter| letter != ' ') {
        while rest.next_if(is_a_gap).is_some() {}
        if rest.next() != Some(&wanted) {
            return false;
        }
    }
    // The digit is not the title's if it starts a student's number, or counts tries as in `2차`.
    let runs_on = rest.peek().is_some_and(|&&next| next.is_ascii_digit() || next == '차');
    !(title.ends_with(['1', '2']) && runs_on)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_counts_however_its_words_are_parted() {
        for (text, problem) in [
            ("백준/사다리 조작/Main.java", Problem::Ladder),
            ("사다리조작_20231234.py", Problem::Ladder),
            ("Gold/파이프\u{2005}옮기기\u{2005}1/a.cc", Problem::Pipe),
            ("파이프_옮기기2 (1).py", Problem::LargePipe),
            ("사다리 조작/파이프-옮기기-2.py", Problem::LargePipe),
            ("17070/파이프 옮기기 2.py", Problem::Pipe),
        ] {
            assert_eq!(named_problem(text), Some(problem), "{text}");
            assert_eq!(named_problem(&text.nfd().collect::<String>()), Some(problem), "{text}");
        }
    }

    #[test]
    fn half_a_title_names_nothing() {
        for text in [
            "사다리/a.py",
            "파이프 옮기기.py",
            "파이프 옮기기/1.py",
            "파이프옮기기_20231234.py",
            "파이프 옮기기 (2).c",
            "파이프 옮기기 2차 제출.c",
        ] {
            assert_eq!(named_problem(text), None, "{text}");
        }
    }
}
