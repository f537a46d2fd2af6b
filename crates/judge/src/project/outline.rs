//! What one source says that bears on the other files of its program.

use std::collections::HashSet;

use super::definitions::defined_names;
use super::entry_point::{EntryPoint, entry_point};
use super::fingerprint::fingerprint;
use super::imports::{Imports, imports};
use crate::build::language::Language;
use crate::source::tokens::{TokenKind, tokens};

/// A larger source is a table of answers or the like, and its tokens would take much memory. It is
/// taken for a whole program.
const MOST_OUTLINED_BYTES: usize = 1 << 20;

#[derive(Debug, Default)]
pub(super) struct Outline {
    pub(super) entry_point: EntryPoint,
    /// The types and functions that it offers to other files.
    pub(super) defined: HashSet<String>,
    /// Every word in its code.
    pub(super) mentioned: HashSet<String>,
    pub(super) imports: Imports,
    /// `None` if it has no code, or was not read.
    pub(super) fingerprint: Option<u64>,
}

impl Outline {
    pub(super) fn of(text: Option<&str>, language: &Language) -> Self {
        let Some(text) = text.filter(|text| text.len() <= MOST_OUTLINED_BYTES) else {
            return Self::default();
        };
        let tokens: Vec<_> = tokens(text, language.syntax).collect();
        let words = tokens.iter().filter(|token| token.kind == TokenKind::Word);
        let words: HashSet<&str> = words.map(|token| token.text).collect();
        Self {
            entry_point: entry_point(text, &tokens, language.syntax),
            defined: defined_names(&tokens, language.linking),
            mentioned: words.into_iter().map(String::from).collect(),
            imports: imports(&tokens, language.linking),
            fingerprint: fingerprint(&tokens, language.syntax),
        }
    }
}
