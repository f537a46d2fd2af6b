//! What one file says that bears on the other files of its program: whether the program can start
//! in it, the names that it defines, and the paths that it imports, which lead from its own folder.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use crate::language::tokens::{CodeToken, Syntax, TokenKind, included_names, tokens};
use crate::language::{Language, Linking};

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

const TYPE_KEYWORDS: &[&str] = &["class", "interface", "enum", "record", "object"];
const VALUE_KEYWORDS: &[&str] = &["val", "var", "typealias"];

/// The names that it offers to other files, in the languages that find a file by such names.
fn defined_names(tokens: &[CodeToken<'_>], linking: Linking) -> HashSet<String> {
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

/// Where IDEs put the headers that a source includes by their bare names.
const HEADER_FOLDERS: &[&str] = &["", "include/", "../include/"];
const SCRIPT_ENDINGS: &[&str] = &["", ".js", ".cjs", ".mjs", "/index.js"];

#[derive(Debug, Default)]
pub(super) struct Imports {
    /// Many of them are a library's, and so lead to no file.
    pub(super) files: Vec<ImportedFile>,
    /// The folders of the Java or Kotlin packages that it imports from.
    pub(super) packages: Vec<String>,
}

#[derive(Debug)]
pub(super) struct ImportedFile {
    /// Where the compiler will look for it.
    pub(super) wanted_at: String,
    /// Where the student may have it.
    pub(super) kept_at: String,
}

impl ImportedFile {
    fn at(path: String) -> Self {
        Self { wanted_at: path.clone(), kept_at: path }
    }
}

pub(super) fn imports(tokens: &[CodeToken<'_>], linking: Linking) -> Imports {
    let only_files = |files| Imports { files, packages: Vec::new() };
    match linking {
        Linking::Includes => only_files(included(tokens)),
        Linking::PythonModules => only_files(python_modules(tokens)),
        Linking::Scripts => only_files(scripts(tokens)),
        Linking::RustModules => only_files(rust_modules(tokens)),
        Linking::Classes | Linking::Declarations => {
            Imports { files: Vec::new(), packages: packages(tokens) }
        }
        Linking::WholeFolder => Imports::default(),
    }
}

fn included(tokens: &[CodeToken<'_>]) -> Vec<ImportedFile> {
    let mut files = Vec::new();
    for name in included_names(tokens.iter().copied()) {
        for folder in HEADER_FOLDERS {
            files.push(ImportedFile { wanted_at: name.into(), kept_at: format!("{folder}{name}") });
        }
    }
    files
}

fn scripts(tokens: &[CodeToken<'_>]) -> Vec<ImportedFile> {
    let paths = tokens.iter().filter(|it| it.kind == TokenKind::Quoted && it.text.starts_with('.'));
    let with_endings =
        paths.flat_map(|path| SCRIPT_ENDINGS.iter().map(|end| format!("{}{end}", path.text)));
    with_endings.map(ImportedFile::at).collect()
}

fn rust_modules(tokens: &[CodeToken<'_>]) -> Vec<ImportedFile> {
    let names =
        tokens.windows(3).filter(|it| it[0].is("mod") && it[2].is(";")).map(|it| it[1].text);
    let paths = names.flat_map(|name| [format!("{name}.rs"), format!("{name}/mod.rs")]);
    paths.map(ImportedFile::at).collect()
}

/// In `from a import b`, `b` may be a module too.
fn python_modules(tokens: &[CodeToken<'_>]) -> Vec<ImportedFile> {
    let mut files = Vec::new();
    for statement in tokens.chunk_by(|token, next| token.line == next.line && !token.is(";")) {
        let Some(keyword) = statement.iter().position(|token| token.is("import")) else { continue };
        let from = statement[..keyword].iter().position(|token| token.is("from"));
        let package = from.map(|from| dotted(&statement[from + 1..keyword])).unwrap_or_default();
        for imported in statement[keyword + 1..].split(|token| token.is(",")) {
            let mut path = String::new();
            for part in package.iter().chain(&dotted(imported)) {
                path += part;
                files.push(ImportedFile::at(format!("{path}.py")));
                path += "/";
                files.push(ImportedFile::at(format!("{path}__init__.py")));
            }
        }
    }
    files
}

/// A source in the package `a.b` lies two folders below the place where all packages start.
fn packages(tokens: &[CodeToken<'_>]) -> Vec<String> {
    let names_after = |keyword: &'static str| {
        let places = (0..tokens.len()).filter(move |&place| tokens[place].is(keyword));
        places.map(|place| dotted(&tokens[place + 1..]))
    };
    let depth = names_after("package").next().map_or(0, |package| package.len());
    let mut folders = Vec::new();
    for name in names_after("import") {
        let mut folder = "../".repeat(depth);
        for part in name {
            folder = format!("{folder}{part}/");
            folders.push(folder.clone());
        }
    }
    folders
}

/// The parts of the name, such as `a.b.c`, with which the tokens start.
fn dotted<'a>(tokens: &[CodeToken<'a>]) -> Vec<&'a str> {
    let start = tokens.iter().take_while(|token| token.is_any_of(&["static", ".", "("])).count();
    let mut parts = Vec::new();
    for pair in tokens[start..].chunks(2).take_while(|pair| pair[0].kind == TokenKind::Word) {
        parts.push(pair[0].text);
        if !pair.get(1).is_some_and(|sign| sign.is(".")) {
            break;
        }
    }
    parts
}

/// A number that two files share if they are the same but for comments and spacing.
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
