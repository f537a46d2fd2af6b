//! Splitting a command into words, as a shell would.

use shlex::Shlex;

use crate::os::CONVENTIONS;

/// No command can hold this, so it can stand for a backslash while the words are split.
const HIDDEN_BACKSLASH: &str = "\0";

pub(super) struct CommandWords {
    /// The words up to any quote that never closes.
    pub(super) words: Vec<String>,
    pub(super) is_malformed: bool,
}

impl CommandWords {
    pub(super) fn of(command: &str) -> Self {
        if CONVENTIONS.has_backslash_escapes {
            Self::with_escapes(command)
        } else {
            Self::keeping_backslashes(command)
        }
    }

    fn with_escapes(command: &str) -> Self {
        let mut splitter = Shlex::new(command);
        Self { words: splitter.by_ref().collect(), is_malformed: splitter.had_error }
    }

    /// On Windows a backslash parts folders, and escapes only a double quote.
    fn keeping_backslashes(command: &str) -> Self {
        let between_escapes =
            command.split("\\\"").map(|piece| piece.replace('\\', HIDDEN_BACKSLASH));
        let mut split = Self::with_escapes(&between_escapes.collect::<Vec<_>>().join("\\\""));
        for word in &mut split.words {
            *word = word.replace(HIDDEN_BACKSLASH, "\\");
        }
        split
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_of_windows_keep_their_backslashes() {
        let command = r#".\a.exe "C:\내 풀이\b.py" \\host\share\ 'x\y' "say \"hi\"""#;
        let words = [r".\a.exe", r"C:\내 풀이\b.py", r"\\host\share\", r"x\y", r#"say "hi""#];
        assert_eq!(CommandWords::keeping_backslashes(command).words, words);
        assert!(CommandWords::keeping_backslashes(r#""C:\open"#).is_malformed);
    }
}
