//! Keeping text within the terminal. Nothing is folded on its way to a file or a pipe.

use std::io::{stderr, stdout};

use terminal_size::{Width, terminal_size_of};

/// In columns, if standard output is a terminal that knows its own.
pub(crate) fn output_width() -> Option<usize> {
    terminal_size_of(stdout()).map(|(Width(columns), _)| columns.into())
}

/// The same for standard error.
pub(crate) fn error_width() -> Option<usize> {
    terminal_size_of(stderr()).map(|(Width(columns), _)| columns.into())
}

/// A long line goes on below its own margin. It breaks at spaces, which keeps Korean words whole,
/// and within a word only if that is wider than a line. Colours take no room.
pub(crate) fn folded(text: &str, width: Option<usize>) -> String {
    let Some(width) = width else { return text.into() };
    let fold = |line: &str| {
        if textwrap::core::display_width(line) <= width {
            return line.to_owned();
        }
        let words = line.trim_start_matches(' ');
        let margin = &line[..(line.len() - words.len()).min(width / 2)];
        let options = textwrap::Options::new(width)
            .word_splitter(textwrap::WordSplitter::NoHyphenation)
            .initial_indent(margin)
            .subsequent_indent(margin);
        textwrap::fill(words, options)
    };
    text.split('\n').map(fold).collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_korean_letter_takes_two_columns_and_a_colour_none() {
        assert_eq!(folded("  가로선 세로선 벽\n", Some(15)), "  가로선 세로선\n  벽\n");
        assert_eq!(folded("\x1b[31mWA\x1b[0m ab cd", Some(5)), "\x1b[31mWA\x1b[0m ab\ncd");
        assert_eq!(folded("사다리조작", Some(5)), "사다\n리조\n작");
        assert_eq!(folded("ab cd", None), "ab cd");
    }
}
