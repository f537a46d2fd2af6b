//! Code in any of the languages as words, strings and signs, without its comments.
//!
//! C and C++ can also be had without what the preprocessor leaves out under the judge's options.
//! That reads no header and expands no macro. Where it cannot work a condition out, it keeps every
//! branch that may be taken.

use std::collections::{HashMap, HashSet};

use crate::os::CONVENTIONS;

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

pub(super) fn is_in_a_word(letter: char) -> bool {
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

const PREDEFINED: &[&str] = &["ONLINE_JUDGE", "BOJ", "__GNUC__"];
/// No student's condition is longer, and this bounds the recursion.
const MOST_TOKENS_IN_A_CONDITION: usize = 100;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Truth {
    False,
    Unknown,
    True,
}

impl Truth {
    fn of(is_true: bool) -> Self {
        if is_true { Self::True } else { Self::False }
    }

    fn negated(self) -> Self {
        if self == Self::Unknown { self } else { Self::of(self == Self::False) }
    }
}

/// An `#if` that has not ended.
struct Conditional {
    is_kept: bool,
    /// Whether no later branch can be taken.
    is_decided: bool,
}

#[derive(Default)]
struct Preprocessor<'a> {
    /// What each macro would be as a condition.
    macros: HashMap<&'a str, Truth>,
    open: Vec<Conditional>,
}

/// The code that is kept, with the `#define`s of the macros that it uses.
pub(crate) fn preprocessed<'a>(tokens: &[CodeToken<'a>]) -> Vec<CodeToken<'a>> {
    let mut preprocessor = Preprocessor::for_the_judge();
    let mut lines = Vec::new();
    for line in tokens.chunk_by(|one, next| one.line == next.line || one.is("\\")) {
        if let [hash, directive, rest @ ..] = line
            && hash.is("#")
        {
            preprocessor.obey(directive.text, rest);
        }
        if preprocessor.is_keeping() {
            lines.push(line);
        }
    }
    let code = lines.iter().filter(|line| macro_defined_by(line).is_none()).copied().flatten();
    let used: HashSet<&str> = code.map(|token| token.text).collect();
    lines.retain(|line| macro_defined_by(line).is_none_or(|name| used.contains(name)));
    lines.concat()
}

fn macro_defined_by<'a>(line: &[CodeToken<'a>]) -> Option<&'a str> {
    let [hash, directive, name, ..] = line else { return None };
    (hash.is("#") && directive.is("define")).then_some(name.text)
}

impl<'a> Preprocessor<'a> {
    fn for_the_judge() -> Self {
        let names = PREDEFINED.iter().copied().chain(CONVENTIONS.c_system_macro);
        Self { macros: names.map(|name| (name, Truth::True)).collect(), ..Self::default() }
    }

    fn is_keeping(&self) -> bool {
        self.open.last().is_none_or(|innermost| innermost.is_kept)
    }

    fn obey(&mut self, directive: &str, rest: &[CodeToken<'a>]) {
        let name = rest.first().map_or("", |token| token.text);
        match directive {
            "if" => self.begin(self.evaluate(rest)),
            "ifdef" => self.begin(self.is_defined(name)),
            "ifndef" => self.begin(self.is_defined(name).negated()),
            "elif" => self.branch(self.evaluate(rest)),
            "else" => self.branch(Truth::True),
            "endif" => drop(self.open.pop()),
            "define" if self.is_keeping() => {
                self.macros.insert(name, self.evaluate(rest.get(1..).unwrap_or_default()));
            }
            "undef" if self.is_keeping() => drop(self.macros.remove(name)),
            _ => {}
        }
    }

    fn begin(&mut self, condition: Truth) {
        self.open.push(Conditional { is_kept: false, is_decided: !self.is_keeping() });
        self.branch(condition);
    }

    fn branch(&mut self, condition: Truth) {
        if let Some(innermost) = self.open.last_mut() {
            innermost.is_kept = !innermost.is_decided && condition != Truth::False;
            innermost.is_decided |= condition == Truth::True;
        }
    }

    fn is_defined(&self, name: &str) -> Truth {
        Truth::of(self.macros.contains_key(name))
    }

    fn evaluate(&self, condition: &[CodeToken<'_>]) -> Truth {
        if condition.len() > MOST_TOKENS_IN_A_CONDITION {
            return Truth::Unknown;
        }
        if let Some((left, right)) = split_at_doubled("|", condition) {
            return self.evaluate(left).max(self.evaluate(right));
        }
        if let Some((left, right)) = split_at_doubled("&", condition) {
            return self.evaluate(left).min(self.evaluate(right));
        }
        match condition {
            [not, rest @ ..] if not.is("!") => self.evaluate(rest).negated(),
            [open, inside @ .., close] if open.is("(") && close.is(")") => self.evaluate(inside),
            [defined, name] | [defined, _, name, _] if defined.is("defined") => {
                self.is_defined(name.text)
            }
            [word] if word.kind == TokenKind::Word => match word.text.parse::<u64>() {
                Ok(number) => Truth::of(number != 0),
                Err(_) if word.is("true") => Truth::True,
                Err(_) => self.macros.get(word.text).copied().unwrap_or(Truth::False),
            },
            _ => Truth::Unknown,
        }
    }
}

/// The two sides of the first `||` or `&&` that is outside any parentheses.
fn split_at_doubled<'t, 'a>(
    sign: &str,
    condition: &'t [CodeToken<'a>],
) -> Option<(&'t [CodeToken<'a>], &'t [CodeToken<'a>])> {
    let mut depth = 0;
    for (index, pair) in condition.windows(2).enumerate() {
        depth += i32::from(pair[0].is("(")) - i32::from(pair[0].is(")"));
        if depth == 0 && pair.iter().all(|token| token.is(sign)) {
            return Some((&condition[..index], &condition[index + 2..]));
        }
    }
    None
}
