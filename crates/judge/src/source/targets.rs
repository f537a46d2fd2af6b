//! Whether an expression or a variable stands for a file, or for a standard stream.

use std::collections::HashMap;

use super::tokens::{CodeToken, TokenKind};

const STANDARD_PATHS: &[&str] =
    &["dev/stdin", "dev/stdout", "dev/stderr", "dev/null", "dev/fd/0", "dev/fd/1", "self/fd/0"];
const STANDARD_STREAMS: &[&str] = &["stdin", "stdout", "stderr", "FileDescriptor"];

/// No call or value is read further than this, so the work stays linear in the source's length.
pub(super) const MOST_TOKENS: usize = 100;

/// What an expression may stand for. If it may be either of two, the later variant is taken, since
/// an expression that may be a standard stream has usually been written to be one at the judge.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum PathTarget {
    #[default]
    Unknown,
    File,
    StandardStream,
}

/// What is known of each variable and each macro, by its name.
#[derive(Default)]
pub(super) struct Variable {
    pub(super) target: PathTarget,
    pub(super) is_an_ofstream: bool,
}

pub(super) type Variables<'a> = HashMap<&'a str, Variable>;

pub(super) fn variables_in<'a>(tokens: &[CodeToken<'a>]) -> Variables<'a> {
    let mut variables = Variables::new();
    for start in 0..tokens.len() {
        let (name, value) = match &tokens[start..] {
            [kind, name, ..] if kind.is("ofstream") => {
                variables.entry(name.text).or_default().is_an_ofstream = true;
                continue;
            }
            [define, name, value @ ..] if define.is("define") => (name, value),
            [name, rest @ ..] if name.kind == TokenKind::Word => (name, assigned_in(rest)),
            _ => continue,
        };
        let target = target_of(first_statement(value));
        if target != PathTarget::Unknown {
            let known = variables.entry(name.text).or_default();
            known.target = known.target.max(target);
        }
    }
    variables
}

/// What follows the `=` of an assignment, given what follows a name. A type or a length may come
/// between them, as in `path: &str =` and `path[20] =`.
fn assigned_in<'t, 'a>(after_name: &'t [CodeToken<'a>]) -> &'t [CodeToken<'a>] {
    let has_more = after_name.first().is_some_and(|next| next.is_any_of(&[":", "["]));
    let reach = if has_more { 4 } else { 1 };
    let Some(sign) = after_name.iter().take(reach).position(|token| token.is("=")) else {
        return &[];
    };
    let value = &after_name[sign + 1..];
    if value.first().is_some_and(|next| next.is("=")) { &[] } else { value }
}

/// It ends with a semicolon, or with a line that no operator joins to the next.
fn first_statement<'t, 'a>(tokens: &'t [CodeToken<'a>]) -> &'t [CodeToken<'a>] {
    let joins = |token: &CodeToken<'_>| token.is_any_of(&["?", ":", "+"]);
    let goes_on = |one: &CodeToken<'_>, next: &CodeToken<'_>| {
        !next.is(";") && (one.line == next.line || joins(one) || joins(next))
    };
    tokens[..tokens.len().min(MOST_TOKENS)].chunk_by(goes_on).next().unwrap_or_default()
}

pub(super) fn target_of(expression: &[CodeToken<'_>]) -> PathTarget {
    let is_standard = |token: &CodeToken<'_>| match token.kind {
        TokenKind::Quoted => STANDARD_PATHS.iter().any(|path| token.text.ends_with(path)),
        _ => token.is_any_of(STANDARD_STREAMS),
    };
    let is_a_stream_of_java = |three: &[CodeToken<'_>]| {
        three[0].is("System") && matches!(three[2].text, "in" | "out" | "err")
    };
    let may_be_descriptor_0 =
        |pair: &[CodeToken<'_>]| pair[0].is_any_of(&["?", ":"]) && pair[1].is("0");
    if expression.iter().any(is_standard)
        || expression.windows(3).any(is_a_stream_of_java)
        || expression.windows(2).any(may_be_descriptor_0)
    {
        PathTarget::StandardStream
    } else if expression.iter().any(|token| token.kind == TokenKind::Quoted) {
        PathTarget::File
    } else {
        PathTarget::Unknown
    }
}
