//! A source in any of the languages as words, strings and signs, without its comments.

/// The differences between languages that decide what is code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Syntax {
    /// C and C++, which have a preprocessor.
    C,
    /// `#` starts a comment, and `'` a string.
    Python,
    /// `'` starts a string.
    JavaScript,
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TokenKind {
    /// A name, a keyword or a number.
    Word,
    /// What stands between the quotes of a string.
    Quoted,
    Sign,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct CodeToken<'a> {
    pub(crate) kind: TokenKind,
    pub(crate) text: &'a str,
    /// The line that it starts on, from 1.
    pub(crate) line: usize,
}

impl CodeToken<'_> {
    /// Whether it is this word or this sign, and not a string that says so.
    pub(crate) fn is(&self, text: &str) -> bool {
        self.kind != TokenKind::Quoted && self.text == text
    }

    pub(crate) fn is_any_of(&self, texts: &[&str]) -> bool {
        texts.iter().any(|text| self.is(text))
    }
}

pub(crate) fn tokens(mut code: &str, syntax: Syntax) -> impl Iterator<Item = CodeToken<'_>> {
    let mut line = 1;
    std::iter::from_fn(move || {
        loop {
            let (found, rest) = split_first(code, syntax)?;
            let token = found.map(|(kind, text)| CodeToken { kind, text, line });
            line += code[..code.len() - rest.len()].matches('\n').count();
            code = rest;
            if token.is_some() {
                return token;
            }
        }
    })
}

/// The token that `code` starts with, unless that is a comment or a space, and what follows.
fn split_first(code: &str, syntax: Syntax) -> Option<(Option<(TokenKind, &str)>, &str)> {
    let first = code.chars().next()?;
    Some(if let Some(rest) = after_comment(code, syntax) {
        (None, rest)
    } else if let Some((inside, rest)) = split_string(code, syntax) {
        (Some((TokenKind::Quoted, inside)), rest)
    } else if is_in_a_word(first) {
        let rest = code.trim_start_matches(is_in_a_word);
        (Some((TokenKind::Word, &code[..code.len() - rest.len()])), rest)
    } else {
        let (sign, rest) = code.split_at(first.len_utf8());
        ((!first.is_whitespace()).then_some((TokenKind::Sign, sign)), rest)
    })
}

/// The names that C or C++ includes in quotes.
pub(crate) fn included_names<'a>(tokens: impl Iterator<Item = CodeToken<'a>>) -> Vec<&'a str> {
    let mut names = Vec::new();
    let mut follows_include = false;
    for token in tokens {
        if follows_include && token.kind == TokenKind::Quoted {
            names.push(token.text);
        }
        follows_include = token.is("include");
    }
    names
}

pub(crate) fn is_in_a_word(letter: char) -> bool {
    letter.is_alphanumeric() || matches!(letter, '_' | '$')
}

/// What follows the comment that `source` starts with, if it starts with one.
fn after_comment(source: &str, syntax: Syntax) -> Option<&str> {
    let line_comment = if syntax == Syntax::Python { "#" } else { "//" };
    if source.starts_with(line_comment) {
        return Some(source.trim_start_matches(|letter| letter != '\n'));
    }
    let inside = source.strip_prefix("/*").filter(|_| syntax != Syntax::Python)?;
    Some(inside.split_once("*/").map_or("", |(_, rest)| rest))
}

/// The inside of the string that `source` starts with, and what follows it.
fn split_string(source: &str, syntax: Syntax) -> Option<(&str, &str)> {
    let quotes = ["\"\"\"", "'''", "\"", "'", "`"];
    let quote = quotes.into_iter().find(|quote| source.starts_with(quote))?;
    let inside = &source[quote.len()..];
    let has_single_quoted_strings = matches!(syntax, Syntax::Python | Syntax::JavaScript);
    // Rust's lifetimes, and C++'s `1'000`, have a quote that opens nothing.
    let is_a_character = inside.starts_with('\\') || inside.chars().nth(1) == Some('\'');
    if quote == "'" && !has_single_quoted_strings && !is_a_character {
        return None;
    }
    // A quote that was misread, as in a regular expression, then spoils only its own line.
    let ends_with_its_line = matches!(quote, "\"" | "'");
    let mut letters = inside.char_indices();
    while let Some((offset, letter)) = letters.next() {
        let (text, rest) = inside.split_at(offset);
        if let Some(rest) = rest.strip_prefix(quote) {
            return Some((text, rest));
        }
        if letter == '\n' && ends_with_its_line {
            return Some((text, rest));
        }
        if letter == '\\' {
            letters.next();
        }
    }
    Some((inside, ""))
}
