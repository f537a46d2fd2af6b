//! Making a [`Program`] from a project or from a command, in the sandbox or out of it.
//!
//! The [`Builder`] writes a `copy` of the project in a folder of its own, finds the language's
//! tools, and has `compile` run the compiler there, or take its work from the cache if `inputs` finds
//! that safe; `precompiled` saves C++ its largest header. The `program` that results makes the request for each run. `own_source` reads a
//! problem's own program as a project.

mod compile;
mod copy;
mod inputs;
pub(crate) mod own_source;
mod precompiled;
pub(crate) mod program;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use self::compile::{BuildChoices, Compiler};
use self::copy::SourceCopy;
use self::own_source::OwnSource;
use self::precompiled::MissedHeader;
use self::program::{BuildFolder, Built, Program};
use crate::cache::{BuildCache, BuildKey};
use crate::error::Error;
use crate::language::{CommandLine, CommandWord, CopyRule, Language};
use crate::os;
use crate::project::{ProgramFile, Project};
use crate::run::supervisor::SupervisorCommand;
use crate::run::{Cancel, Executor};
use crate::sandbox::command_files::{CommandFiles, installed_programs, programs_named_in};
use crate::sandbox::readable::system_and;
use crate::sandbox::{ProcessContext, Sandbox};
use crate::toolchain::command::{CommandWords, find_command};
use crate::toolchain::tools::{Tool, interpreter_at};
use crate::toolchain::{Examined, Installation, Locator, examine};

/// An optimiser would drop some bad accesses, and merge the lines of others. The assertions check
/// the containers of GCC's library.
const SANITIZER_OPTIONS: &str = "-O0 -g -fsanitize=address,bounds \
    -fsanitize-recover=address,bounds -D_GLIBCXX_ASSERTIONS";
/// A failed assertion aborts, and only the trace of that tells its line. Freed memory that is held
/// back counts towards the limit, so little is.
const SANITIZER_SETTINGS: &str = "halt_on_error=0:handle_abort=1:detect_leaks=0:\
    alloc_dealloc_mismatch=0:quarantine_size_mb=8:print_legend=0";

/// Makes [`Program`]s. Threads may share one, which looks for each compiler only once.
#[derive(Debug)]
#[must_use]
pub struct Builder {
    sandbox: Sandbox,
    hidden: Vec<PathBuf>,
    supervisor: Option<SupervisorCommand>,
    cancel: Cancel,
    locator: Locator,
    cache: Arc<BuildCache>,
    missed_header: MissedHeader,
}

impl Drop for Builder {
    fn drop(&mut self) {
        if !self.cancel.is_cancelled() {
            self.missed_header.begin();
        }
    }
}

impl Builder {
    /// One whose programs, and their compilers, are confined as `sandbox` says. Its builds are
    /// cached in `LADDERPIPE_CACHE`, or else in the user's cache folder.
    pub fn new(sandbox: Sandbox) -> Self {
        Self {
            sandbox,
            hidden: vec![std::env::temp_dir()],
            supervisor: None,
            cancel: Cancel::new(),
            locator: Locator::default(),
            cache: Arc::new(BuildCache::of_the_user()),
            missed_header: MissedHeader::default(),
        }
    }

    /// Keeps these files and folders from confined programs even if they lie among the system's,
    /// as in `/usr/share/course`. Anywhere else they are hidden already.
    pub fn hide(mut self, paths: impl IntoIterator<Item = PathBuf>) -> Self {
        self.hidden.extend(paths);
        self
    }

    /// Caches its builds in this folder instead.
    pub fn cache_in(mut self, folder: &Path) -> Self {
        self.cache = Arc::new(BuildCache::below(Some(folder)));
        self
    }

    /// Starts compilers from a supervisor, which kills them however this process ends.
    pub fn supervisor(mut self, command: SupervisorCommand) -> Self {
        self.supervisor = Some(command);
        self
    }

    /// Ends its builds with [`Error::Interrupted`] once `cancel` is cancelled.
    pub fn until(mut self, cancel: &Cancel) -> Self {
        self.cancel = cancel.clone();
        self
    }

    /// Builds a source file in a temporary folder. Each run will be in an empty one. Both have a
    /// small fixed environment, and not the user's.
    ///
    /// # Errors
    ///
    /// - [`Error::Compile`] if the source does not build, is not text, or is larger than 16 MiB.
    /// - [`Error::UnknownLanguage`] if its extension is no language's.
    /// - [`Error::NotFound`] if its compiler or interpreter is not installed.
    /// - [`Error::BrokenTool`] or [`Error::CompilerStopped`] if the compiler is at fault.
    /// - [`Error::Io`] if it cannot be read or copied, or the compiler cannot start.
    /// - [`Error::NoSandbox`] if [`Sandbox::On`] cannot be had.
    /// - [`Error::Interrupted`] once it is cancelled.
    pub fn build(&self, source: &Path) -> Result<Program, Error> {
        Language::of(source).ok_or(Error::UnknownLanguage)?;
        self.build_project(&Project::alone(Arc::new(ProgramFile::read(source)?)))
    }

    /// Builds a main file with its helpers.
    ///
    /// # Errors
    ///
    /// Those of [`Builder::build`].
    pub fn build_project(&self, project: &Project) -> Result<Program, Error> {
        let language = project.main.language;
        let first_try = self.build_with(language.compiler, project, language);
        if !matches!(first_try, Err(Error::Compile(_))) {
            return first_try;
        }
        // A file that only defines a name which the main file uses may be no helper after all.
        let mut imported = project.clone();
        imported.helpers.retain(|helper| helper.is_imported);
        let has_guessed = imported.helpers.len() < project.helpers.len();
        let second_try = match language.other_compiler {
            Some(other) => self.build_with(other, project, language),
            None if has_guessed => self.build_with(language.compiler, &imported, language),
            None => return first_try,
        };
        if matches!(second_try, Ok(_) | Err(Error::Interrupted)) { second_try } else { first_try }
    }

    /// Builds a problem's own program, which is confined as a solution is.
    ///
    /// # Errors
    ///
    /// Those of [`Builder::build`].
    pub fn build_own(&self, source: &OwnSource) -> Result<Program, Error> {
        let project = source.read()?;
        let language = project.main.language;
        let is_unoptimised = source.is_unoptimised && language.copy_rule == CopyRule::LikeC;
        let options = if is_unoptimised { "-O0" } else { "" };
        let choices = BuildChoices { standard: source.standard(language), options };
        let build_with =
            |tool| self.build_copy(tool, SourceCopy::of(&project, language)?, language, choices);
        match source.tool(language).map(build_with) {
            None | Some(Err(Error::NotFound(_))) => build_with(language.compiler),
            Some(built) => built,
        }
    }

    /// Builds a C or C++ program again, so that its runs have their
    /// [`bad_indexes`](crate::Run::bad_indexes). `None` for any other program, or if the compiler
    /// has no sanitizers.
    ///
    /// It runs on past a bad index into an array, and stops at one into a standard container, which
    /// only GCC's library checks. It is many times slower, so its runs are no ground for a verdict.
    ///
    /// # Errors
    ///
    /// Those of [`Builder::build`], but for [`Error::Compile`] and [`Error::BrokenTool`].
    pub fn with_sanitizers(&self, program: &Program) -> Result<Option<Program>, Error> {
        let Some(Built { language, copy, .. }) = &program.built else { return Ok(None) };
        if language.copy_rule != CopyRule::LikeC {
            return Ok(None);
        }
        let copy = SourceCopy::of(&copy.project, language)?;
        let choices = BuildChoices { standard: None, options: SANITIZER_OPTIONS };
        let mut checked = match self.build_copy(language.compiler, copy, language, choices) {
            Err(Error::Compile(_) | Error::BrokenTool { .. }) => return Ok(None),
            built => built?,
        };
        checked.context = checked.context.with_variable("ASAN_OPTIONS", SANITIZER_SETTINGS);
        if let Some(built) = &mut checked.built {
            built.has_sanitizers = true;
        }
        Ok(Some(checked))
    }

    /// Whether its main file is a `.c` file that builds as C++, which is worth asking once it has
    /// failed to build as C. It is `false` if that cannot be tried.
    pub fn builds_as_cpp(&self, project: &Project) -> bool {
        let Some(cpp) = Language::with_extension("cpp") else { return false };
        // A compiler of C++ takes a `.c` file for C++.
        project.main.extension == "c" && self.build_with(cpp.compiler, project, cpp).is_ok()
    }

    fn build_with(
        &self,
        tool: &Tool,
        project: &Project,
        language: &'static Language,
    ) -> Result<Program, Error> {
        self.build_copy(tool, SourceCopy::of(project, language)?, language, BuildChoices::default())
    }

    fn build_copy(
        &self,
        tool: &Tool,
        mut copy: SourceCopy,
        language: &'static Language,
        choices: BuildChoices,
    ) -> Result<Program, Error> {
        let is_confined = self.sandbox.confines()?;

        // Every tool is looked for first, so that a missing one is never taken for a bad source.
        let executor = &mut self.executor()?;
        let compiler = self.locator.locate(tool, executor)?;
        let runner = match language.interpreter.as_ref().and_then(|it| it.tool) {
            Some(tool) => self.locator.locate_interpreter(tool, &compiler, executor)?,
            None => compiler.clone(),
        };
        let mut context = ProcessContext::clean(&[&compiler, &runner]);
        if is_confined {
            let parts = [&*compiler.parts, &*runner.parts].concat();
            context = context.confined_to(system_and(&parts, &self.hidden()));
        }
        let Self { cache, missed_header, .. } = self;
        let installation = &compiler;
        let key = Compiler {
            language,
            choices,
            installation,
            context: &context,
            cache,
            missed_header,
            executor,
        }
        .build(&mut copy)?;
        let digest = key.map(|key| key.with_program(&runner.program).with(&runner.answer).digest());
        Ok(Program { digest, ..built_program(language, copy, compiler, runner, &context, cache)? })
    }

    /// The bytes that were given to [`Builder::cache`] under this key, if they are still whole.
    pub fn cached(&self, key: &[u8; 32]) -> Option<Vec<u8>> {
        self.cache.read(&BuildKey::new().with(key))
    }

    /// Keeps these bytes among the cached builds, if there is room for them.
    pub fn cache(&self, key: &[u8; 32], bytes: &[u8]) {
        self.cache.write(&BuildKey::new().with(key), bytes);
    }

    /// A command, split into words as a shell would split it. No shell runs it, so `|`, `>` and `$`
    /// are plain text, and on Windows so is `\`. It runs in the current folder, with the user's
    /// environment.
    ///
    /// In the sandbox it can read the files that its arguments name, and the code in their folders
    /// and below. It can write only the folder that `TMPDIR` names.
    ///
    /// # Errors
    ///
    /// [`Error::BadCommand`] if it is empty or a quote never closes, [`Error::NotFound`] if its
    /// program is not there, and the last two errors of [`Builder::build`].
    pub fn command(&self, command: &str) -> Result<Program, Error> {
        let is_confined = self.sandbox.confines()?;
        let CommandWords { words, is_malformed: false } = CommandWords::of(command) else {
            return Err(Error::BadCommand);
        };
        let (name, arguments) = words.split_first().ok_or(Error::BadCommand)?;
        let found = find_command(name).ok_or_else(|| Error::NotFound(vec![name.clone()]))?;
        let mut program = Program {
            command: CommandLine {
                program: found.into(),
                arguments: arguments.iter().map(|word| CommandWord::Fixed(word.into())).collect(),
            },
            tool: os::program_name(name.as_ref()),
            context: ProcessContext::of_the_user(),
            digest: None,
            built: None,
        };
        if is_confined {
            self.confine(&mut program, command, arguments)?;
        }
        Ok(program)
    }

    fn confine(
        &self,
        program: &mut Program,
        command: &str,
        arguments: &[String],
    ) -> Result<(), Error> {
        let executor = &mut self.executor()?;
        let mut interpreters = Vec::new();
        for file in &programs_named_in(command) {
            if let Some(tool) = interpreter_at(file)
                && let Examined::Answered(interpreter) = examine(tool, file, executor)?
            {
                if *file == program.command.program {
                    program.command.program = interpreter.program.clone().into();
                }
                interpreters.push(interpreter);
            }
        }
        let hidden = self.hidden();
        let CommandFiles { mut readable, listable } = CommandFiles::of(command, arguments, &hidden);
        let mut parts = installed_programs(command);
        parts.extend(interpreters.iter().flat_map(|tool| tool.parts.clone()));
        readable.extend(system_and(&parts, &hidden));
        program.context =
            ProcessContext::of_the_user_with(&interpreters).confined_to(readable).listing(listable);
        Ok(())
    }

    fn executor(&self) -> io::Result<Executor> {
        Executor::new(self.supervisor, &self.cancel)
    }

    fn hidden(&self) -> Vec<PathBuf> {
        self.hidden.iter().cloned().chain(self.cache.folder().map(PathBuf::from)).collect()
    }
}

/// `runner` is the interpreter or, if there is none, the compiler.
fn built_program(
    language: &'static Language,
    copy: SourceCopy,
    compiler: Installation,
    runner: Installation,
    context: &ProcessContext,
    cache: &Arc<BuildCache>,
) -> io::Result<Program> {
    let placeholders = copy.placeholders();
    let mut command = placeholders.expand(copy.executable(), &[]);
    let mut idle_command = None;
    if let Some(interpreter) = &language.interpreter {
        let with =
            |last| placeholders.expand(&runner.program, &[interpreter.options, &[last]].concat());
        command = with(interpreter.run);
        idle_command = Some(with(interpreter.idle));
    }
    let folder = BuildFolder::as_it_is_now(copy.folder())?;
    Ok(Program {
        command,
        tool: runner.name,
        context: context.also_reading(vec![copy.folder().into()]),
        digest: None,
        built: Some(Built {
            language,
            copy,
            compiler,
            has_sanitizers: false,
            folder,
            idle_command,
            is_known_to_start: false.into(),
            warm_classes: OnceLock::new(),
            harness: OnceLock::new(),
            cache: Arc::clone(cache),
        }),
    })
}

impl Program {
    /// Builds a source file as [`Builder::build`] does, in the sandbox if the system has one.
    ///
    /// # Errors
    ///
    /// Those of [`Builder::build`].
    pub fn build(source: &Path) -> Result<Self, Error> {
        Builder::new(Sandbox::Auto).build(source)
    }
}
