//! Something that can be run: a source built once, or a command.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::build::compile::{Compilation, compile};
use crate::build::find_program::find_program;
use crate::build::language::Language;
use crate::build::named_files::files_named_in;
use crate::build::source_copy::SourceCopy;
use crate::build::template::{CommandLine, CommandWord, Placeholders};
use crate::cancel::Cancel;
use crate::error::Error;
use crate::platform::check_platform;
use crate::run::job::Job;
use crate::run::limits::Limits;

/// A program that is ready to run. What was built for it is removed when it is dropped.
#[derive(Debug)]
pub struct Program {
    command: CommandLine,
    tool: String,
    /// A command has neither this nor a build folder.
    language: Option<&'static Language>,
    build_folder: Option<TempDir>,
}

impl Program {
    /// Builds a source file in a temporary folder. It will run in another.
    ///
    /// # Errors
    ///
    /// - [`Error::Compile`] if the source does not build, or is larger than 16 MiB.
    /// - [`Error::UnknownLanguage`] if its extension is no language's.
    /// - [`Error::NotFound`] if its compiler or interpreter is not installed.
    /// - [`Error::Io`] if it cannot be read or copied, or the compiler cannot start.
    /// - [`Error::Interrupted`] after [`interrupt`](crate::interrupt).
    /// - [`Error::Unsupported`] on anything but Unix.
    pub fn build(source: &Path) -> Result<Self, Error> {
        Self::build_until(source, Cancel::process_wide())
    }

    /// Builds as [`Program::build`] does, with `cancel` in the place of
    /// [`interrupt`](crate::interrupt).
    ///
    /// # Errors
    ///
    /// Those of [`Program::build`], with [`Error::Interrupted`] once `cancel` is cancelled.
    pub fn build_until(source: &Path, cancel: &Cancel) -> Result<Program, Error> {
        check_platform()?;
        let language = Language::of(source).ok_or(Error::UnknownLanguage)?;
        let copy = SourceCopy::read(source, language.source_rule)?;
        let build_folder = TempDir::with_prefix("ladderpipe-")?;
        let work = build_folder.path().canonicalize()?;
        let original = std::path::absolute(source)?;
        let placeholders = Placeholders {
            source: &copy.write_into(&work)?,
            home: original.parent().unwrap_or(&original),
            work: &work,
            main: &copy.main_class,
        };
        let mut program = Self::compile_copy(source, language, &placeholders, cancel)?;
        program.build_folder = Some(build_folder);
        Ok(program)
    }

    fn compile_copy(
        original: &Path,
        language: &'static Language,
        placeholders: &Placeholders<'_>,
        cancel: &Cancel,
    ) -> Result<Self, Error> {
        // Every tool is looked for first, so that a missing one is never taken for a bad source.
        let mut build_commands = Vec::new();
        for template in language.build {
            build_commands.push(placeholders.expand(template)?);
        }
        let command = placeholders.expand(language.run)?;
        match compile(&build_commands, placeholders.work, cancel)? {
            Compilation::SucceededWith(compiler) => {
                let tool_command =
                    if language.builds_an_executable() { compiler } else { &command };
                let tool = base_name(&tool_command.program);
                Ok(Self { command, tool, language: Some(language), build_folder: None })
            }
            Compilation::Failed { complaint } => {
                // The reader knows the original, and has never seen our copy.
                let copy = placeholders.source.to_string_lossy();
                Err(Error::Compile(complaint.replace(&*copy, &original.to_string_lossy())))
            }
        }
    }

    /// A command, split into words as a shell would split it. No shell runs it, so `|`, `>` and `$`
    /// are plain text. It runs in the current folder.
    ///
    /// # Errors
    ///
    /// [`Error::BadCommand`] if it is empty or a quote never closes, [`Error::NotFound`] if its
    /// program is not there, and [`Error::Unsupported`] on anything but Unix.
    pub fn from_command(command: &str) -> Result<Self, Error> {
        check_platform()?;
        let mut words = shlex::split(command).ok_or(Error::BadCommand)?.into_iter();
        let name = words.next().ok_or(Error::BadCommand)?;
        let Some(program) = find_program(&name) else {
            return Err(Error::NotFound(vec![name]));
        };
        let arguments = words.map(|word| CommandWord::Fixed(word.into())).collect();
        Ok(Self {
            command: CommandLine { program: program.into(), arguments },
            tool: base_name(name.as_ref()),
            language: None,
            build_folder: None,
        })
    }

    /// Every existing file that a command names, each once, so that no output overwrites one.
    ///
    /// It looks at each word, at what follows `=`, `<`, `>` or `@` in a word, and at the words
    /// inside a word that is itself a script, as in `sh -c 'python3 "my s.py" <in; true'`. Any of
    /// these may also be a program on the `PATH`, as in `timeout 5 solver`. It errs towards naming
    /// too much, but expands no variables or wildcards. Of a malformed command it reads what it can.
    pub fn files_named_in(command: &str) -> Vec<PathBuf> {
        files_named_in(command)
    }

    /// `None` for a command.
    pub fn language(&self) -> Option<&'static Language> {
        self.language
    }

    /// The name of its interpreter, or of its compiler if it has none: `pypy3`, `java`, `g++`.
    pub fn tool(&self) -> &str {
        &self.tool
    }

    /// A built program runs in `scratch_folder`. A command runs in the current folder, where its
    /// relative paths lead.
    pub(crate) fn job(&self, input: &Path, scratch_folder: &Path, limits: Limits) -> Job {
        let folder = if self.build_folder.is_some() { scratch_folder } else { Path::new(".") };
        Job {
            words: self.command.words(limits),
            folder: folder.into(),
            input: input.into(),
            limits,
        }
    }
}

fn base_name(program: &OsStr) -> String {
    Path::new(program).file_name().unwrap_or(program).to_string_lossy().into()
}
