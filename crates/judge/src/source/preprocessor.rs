//! Leaving out the C or C++ that the preprocessor leaves out under the judge's options.
//!
//! It reads no header and expands no macro. Where it cannot work a condition out, it keeps every
//! branch that may be taken.

use std::collections::{HashMap, HashSet};

use super::tokens::{CodeToken, TokenKind};
use crate::os::CONVENTIONS;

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
pub(super) fn preprocessed<'a>(tokens: &[CodeToken<'a>]) -> Vec<CodeToken<'a>> {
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
