//! The files and folders that a source names, as paths from its own folder.

use crate::build::language::Linking;
use crate::source::tokens::{CodeToken, TokenKind, included_names};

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
