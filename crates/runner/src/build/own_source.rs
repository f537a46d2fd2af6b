//! A program that belongs to a problem: its reference, generator, validator or checker.
//!
//! Nothing about it is guessed. Its files are listed, and its dialect may be stated.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::error::Error;
use crate::language::{Language, Linking};
use crate::project::{PlainFile, ProgramFile, Project};
use crate::toolchain::name_of;
use crate::toolchain::tools::{CPYTHON, Tool};

/// The files of a problem's own program, and how to build them.
#[derive(Clone, Debug, Default)]
pub struct OwnSource {
    /// The file in which it starts.
    pub main: PathBuf,
    /// Files to copy beside the main one, under their own names. Further sources of C, C++, Java,
    /// Kotlin or Go among them are compiled with it. The main file itself is passed over.
    pub others: Vec<PathBuf>,
    /// A language tag of testcase.ac, such as `cpp14`, `c99` or `pypy3`. Without a known one, C++
    /// is C++23 and Python is CPython. If that fails, a solution's choices are tried.
    pub dialect: Option<String>,
    /// Whether C and C++ are built without optimisation, which takes less time and gives a slower
    /// program.
    pub is_unoptimised: bool,
}

impl OwnSource {
    pub(super) fn read(&self) -> Result<Project, Error> {
        let language = Language::of(&self.main).ok_or(Error::UnknownLanguage)?;
        let mut project = Project::alone(Arc::new(ProgramFile::read(&self.main)?));
        for path in self.others.iter().filter(|path| **path != self.main) {
            let name = name_of(path).into_owned();
            if is_compiled_with(language, path) {
                project.add_compiled(name, ProgramFile::read(path)?);
            } else {
                let with_path = |error: io::Error| {
                    io::Error::new(error.kind(), format!("{}: {error}", path.display()))
                };
                let bytes = fs::read(path).map_err(with_path)?.into();
                project.plain_files.push(PlainFile { name, bytes });
            }
        }
        Ok(project)
    }

    /// The compiler's option for the standard to try first.
    pub(super) fn standard(&self, language: &Language) -> Option<&'static str> {
        match (language.name(), self.dialect.as_deref()) {
            ("C", Some("c99")) => Some("-std=gnu99"),
            ("C++", Some("cpp14")) => Some("-std=gnu++14"),
            ("C++", Some("cpp17")) => Some("-std=gnu++17"),
            ("C++", Some("cpp20")) => Some("-std=gnu++20"),
            ("C++", _) => Some("-std=gnu++2b"),
            _ => None,
        }
    }

    /// The tool to try before the language's own.
    pub(super) fn tool(&self, language: &Language) -> Option<&'static Tool> {
        let wants_pypy = self.dialect.as_deref() == Some("pypy3");
        (language.linking == Linking::PythonModules && !wants_pypy).then_some(&CPYTHON)
    }
}

/// In the other languages, a source names the files that it needs.
fn is_compiled_with(language: &Language, file: &Path) -> bool {
    let linking = language.linking;
    let takes_a_list = matches!(
        linking,
        Linking::Includes | Linking::Classes | Linking::Declarations | Linking::WholeFolder
    );
    takes_a_list && Language::of(file).is_some_and(|other| other.linking == linking)
}
