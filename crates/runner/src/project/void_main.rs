//! A `main` of C or C++ that is declared to return nothing, as Visual Studio allows.

use super::Project;
use crate::language::tokens::{Syntax, preprocessed, tokens};

impl Project {
    /// The number and the text of the line that says `void main(`, if it is in C or C++.
    pub fn void_main(&self) -> Option<(usize, &str)> {
        let is_like_c = self.main.language.syntax == Syntax::C;
        let text = self.main.text.as_deref().ok().filter(|_| is_like_c)?;
        let code = preprocessed(&tokens(text, Syntax::C).collect::<Vec<_>>());
        let mut threes = code.windows(3);
        let line = threes.find(|it| it[0].is("void") && it[1].is("main") && it[2].is("("))?[0].line;
        Some((line, text.lines().nth(line - 1)?.trim()))
    }
}
