//! The names that a source offers to other files, in the languages that find a file by such names.

use std::collections::HashSet;

use crate::build::language::Linking;
use crate::source::tokens::{CodeToken, TokenKind};

const TYPE_KEYWORDS: &[&str] = &["class", "interface", "enum", "record", "object"];
const VALUE_KEYWORDS: &[&str] = &["val", "var", "typealias"];

pub(super) fn defined_names(tokens: &[CodeToken<'_>], linking: Linking) -> HashSet<String> {
    let outermost = outermost(tokens);
    let mut names = HashSet::new();
    for (place, name) in outermost.iter().enumerate().filter(|(_, it)| it.kind == TokenKind::Word) {
        let follows = |keywords| place > 0 && outermost[place - 1].is_any_of(keywords);
        let following = &outermost[place + 1..];
        let is_defined = match linking {
            Linking::Classes => follows(TYPE_KEYWORDS),
            Linking::Declarations => {
                follows(TYPE_KEYWORDS) || follows(VALUE_KEYWORDS) || starts_with(following, &["("])
            }
            Linking::Includes => starts_with(following, &["(", "{"]),
            _ => false,
        };
        if is_defined {
            names.insert(name.text.to_owned());
        }
    }
    names
}

/// The tokens outside all brackets, with the opening one standing for each pair.
fn outermost<'a>(tokens: &[CodeToken<'a>]) -> Vec<CodeToken<'a>> {
    let mut outermost = Vec::new();
    let mut depth = 0usize;
    for &token in tokens {
        if depth == 0 {
            outermost.push(token);
        }
        if token.is_any_of(&["(", "{"]) {
            depth += 1;
        } else if token.is_any_of(&[")", "}"]) {
            depth = depth.saturating_sub(1);
        }
    }
    outermost
}

fn starts_with(tokens: &[CodeToken<'_>], signs: &[&str]) -> bool {
    tokens.len() >= signs.len() && tokens.iter().zip(signs).all(|(token, sign)| token.is(sign))
}
