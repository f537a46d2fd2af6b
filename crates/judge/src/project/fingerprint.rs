//! Telling that two sources are the same but for comments and spacing.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::source::tokens::{CodeToken, Syntax, TokenKind};

/// `None` if there is no code. It holds only within one run of the program.
pub(super) fn fingerprint(tokens: &[CodeToken<'_>], syntax: Syntax) -> Option<u64> {
    let mut hasher = DefaultHasher::new();
    let mut has_code = false;
    for line in tokens.chunk_by(|token, next| token.line == next.line) {
        let is_docstring =
            syntax == Syntax::Python && matches!(line, [only] if only.kind == TokenKind::Quoted);
        if is_docstring {
            continue;
        }
        has_code = true;
        for token in line {
            token.text.hash(&mut hasher);
        }
    }
    has_code.then(|| hasher.finish())
}
