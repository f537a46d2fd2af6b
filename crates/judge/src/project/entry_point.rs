//! Whether a program can start in a source.

use crate::source::tokens::{CodeToken, Syntax, TokenKind};

/// What stands before `main` where Java, Rust, Go and Kotlin define it.
const BEFORE_MAIN: &[&str] = &["void", "fn", "func", "fun"];
const MAINS_OF_C: &[&str] = &["main", "wmain", "_tmain"];
/// A Python statement at the margin that starts so runs nothing.
const DECLARING: &[&str] = &["import", "from", "def", "class", "async", "@"];
/// One that starts so is the work of a program, and not the set-up of a module.
const WORKING: &[&str] = &["print", "main", "solve", "solution", "run"];

/// Whether a program can start in a source.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum EntryPoint {
    /// It only offers types and functions to other files.
    Absent,
    /// It is a script that runs something, as a module may also do to set itself up.
    UnlessImported,
    /// It has a `main`, or is a script that does a program's work.
    #[default]
    Present,
}

pub(super) fn entry_point(text: &str, tokens: &[CodeToken<'_>], syntax: Syntax) -> EntryPoint {
    let has_main = match syntax {
        Syntax::Python => return of_python(text, tokens),
        Syntax::JavaScript => return of_javascript(tokens),
        Syntax::C => tokens.windows(2).any(|it| it[0].is_any_of(MAINS_OF_C) && it[1].is("(")),
        Syntax::Other => {
            tokens.windows(2).any(|it| it[0].is_any_of(BEFORE_MAIN) && it[1].is("main"))
        }
    };
    if has_main { EntryPoint::Present } else { EntryPoint::Absent }
}

fn of_javascript(tokens: &[CodeToken<'_>]) -> EntryPoint {
    let mentions = |words: &[&str]| tokens.iter().any(|token| token.is_any_of(words));
    if !mentions(&["console", "stdout", "writeSync", "writeFileSync"]) {
        EntryPoint::Absent
    } else if mentions(&["export", "exports"]) {
        EntryPoint::UnlessImported
    } else {
        EntryPoint::Present
    }
}

fn of_python(text: &str, tokens: &[CodeToken<'_>]) -> EntryPoint {
    let is_at_margin: Vec<bool> =
        text.split('\n').map(|line| !line.starts_with(char::is_whitespace)).collect();
    let mut depth = 0usize;
    let statements = tokens.chunk_by(|token, next| {
        if token.is_any_of(&["(", "[", "{"]) {
            depth += 1;
        } else if token.is_any_of(&[")", "]", "}"]) {
            depth = depth.saturating_sub(1);
        }
        let starts_a_line = next.line > token.line || token.is(";");
        !(depth == 0 && starts_a_line && is_at_margin[next.line - 1])
    });
    statements.map(of_python_statement).max().unwrap_or(EntryPoint::Absent)
}

/// The statement comes with all that is indented below it.
fn of_python_statement(statement: &[CodeToken<'_>]) -> EntryPoint {
    let [first, second, ..] = statement else { return EntryPoint::Absent };
    if first.kind == TokenKind::Quoted || first.is_any_of(DECLARING) {
        EntryPoint::Absent
    } else if second.is("__name__") || first.is_any_of(WORKING) && second.is("(") {
        EntryPoint::Present
    } else if statement.windows(2).any(|it| it[0].kind == TokenKind::Word && it[1].is("(")) {
        EntryPoint::UnlessImported
    } else {
        EntryPoint::Absent
    }
}
