//! The programs to judge, and the problem that their names point to.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use ladderpipe_core::Problem;
use ladderpipe_io::{counted, files_in_order};
use ladderpipe_judge::{Builder, Language, Program};

use crate::error::{Error, some_of};
use crate::named_problem::named_problem;

/// A warning names this many of the files that it is about.
const FILES_NAMED: usize = 10;

/// A solution to judge: a source file or a command.
#[derive(Clone, Debug)]
pub struct Submission {
    name: String,
    /// `None` for a command.
    source: Option<PathBuf>,
}

impl Submission {
    /// A source file in one of the known languages.
    pub fn source(path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        let name = path.strip_prefix(".").unwrap_or(&path).to_string_lossy();
        // With the same name on every system, tables from different systems can be compared.
        let name = name.replace(std::path::MAIN_SEPARATOR, "/");
        Self { name, source: Some(path) }
    }

    /// A command, which is split as a shell would split it, and run with no shell.
    pub fn command(command: &str) -> Self {
        Self { name: command.into(), source: None }
    }

    /// The `solution` column: the path as given, with `/` between folders, or the command.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its source, or the files that its command names.
    pub fn files(&self) -> Vec<PathBuf> {
        match &self.source {
            Some(source) => vec![source.clone()],
            None => Program::files_named_in(&self.name),
        }
    }

    /// The last problem number in its whole path or its command, or else the last Korean title there.
    pub fn problem(&self) -> Option<Problem> {
        let path = self.source.as_deref().and_then(|source| std::path::absolute(source).ok());
        let text = path.as_deref().map_or(self.name.as_str().into(), Path::to_string_lossy);
        named_problem(&text)
    }

    /// `None` for a command.
    pub(super) fn path(&self) -> Option<&Path> {
        self.source.as_deref()
    }

    /// The folder of its source.
    pub(super) fn folder(&self) -> Option<PathBuf> {
        let source = std::path::absolute(self.source.as_ref()?).ok()?;
        source.parent().map(PathBuf::from)
    }

    pub(super) fn build(&self, builder: &Builder) -> Result<Program, ladderpipe_judge::Error> {
        match &self.source {
            Some(folder) if folder.is_dir() => {
                let cause = folder.read_dir().err().unwrap_or(io::ErrorKind::IsADirectory.into());
                Err(io::Error::new(cause.kind(), format!("the folder cannot be read: {cause}"))
                    .into())
            }
            Some(source) => builder.build(source),
            None => builder.command(&self.name),
        }
    }
}

/// The solutions that some paths and commands stand for.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Submissions {
    /// Each once: the source files in order, and then the commands.
    pub found: Vec<Submission>,
    /// What the user should know about skipped files.
    pub warnings: Vec<String>,
}

impl Submissions {
    /// `paths` are source files, or folders of them.
    ///
    /// It fails if a path is not there, is a file in no known language, or is a folder with none.
    pub fn find(paths: &[impl AsRef<Path>], commands: &[impl AsRef<str>]) -> Result<Self, Error> {
        let mut submissions = Self::default();
        for path in paths {
            submissions.add_path(path.as_ref())?;
        }
        submissions
            .found
            .extend(commands.iter().map(|command| Submission::command(command.as_ref())));
        let mut seen = HashSet::new();
        submissions.found.retain(|submission| seen.insert(submission.name.clone()));
        Ok(submissions)
    }

    /// The problems that their names point to, each once.
    pub fn problems(&self) -> Vec<Problem> {
        let named: Vec<Problem> = self.found.iter().filter_map(Submission::problem).collect();
        Problem::ALL.iter().copied().filter(|problem| named.contains(problem)).collect()
    }

    /// The one problem that their names point to. It fails if they point to none, or to several.
    pub fn problem(&self) -> Result<Problem, Error> {
        match self.problems()[..] {
            [] => Err(Error::NoProblem),
            [problem] => Ok(problem),
            _ => Err(Error::SeveralProblems),
        }
    }

    fn add_path(&mut self, path: &Path) -> Result<(), Error> {
        let about =
            path.metadata().map_err(|source| Error::CannotRead { path: path.into(), source })?;
        if about.is_dir() {
            return self.add_folder(path);
        }
        if Language::of(path).is_none() {
            return Err(Error::UnknownLanguage(path.into()));
        }
        self.found.push(Submission::source(path));
        Ok(())
    }

    fn add_folder(&mut self, folder: &Path) -> Result<(), Error> {
        // A folder is listed only if it cannot be read. It may hold a solution, so it gets its rows.
        let is_solution = |file: &PathBuf| Language::of(file).is_some() || file.is_dir();
        let (sources, others): (Vec<_>, Vec<_>) =
            files_in_order(folder).into_iter().partition(is_solution);
        if sources.is_empty() {
            return Err(Error::NoSourceFile(folder.into()));
        }
        if !others.is_empty() {
            let first = others.iter().take(FILES_NAMED);
            let names: Vec<String> = first.map(|file| file.display().to_string()).collect();
            let files = counted(others.len(), "file");
            let names = some_of(&names, others.len());
            self.warnings.push(format!("skipped {files} in no known language: {names}"));
        }
        self.found.extend(sources.into_iter().map(Submission::source));
        Ok(())
    }
}
