//! Something that can be run: a source built once, or a command.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock, PoisonError, RwLock};
use std::time::SystemTime;

use super::copy::SourceCopy;
use crate::cache::BuildCache;
use crate::error::Error;
use crate::language::crash::{CrashFormat, bad_index_in_crash, bad_indexes_in_sanitizer_reports};
use crate::language::file_use::{FileUse, file_uses};
use crate::language::{CommandLine, Extras, Language, Linking};
use crate::os::{self, CONVENTIONS, Launch};
use crate::run::invocation::Invocation;
use crate::run::limits::Limits;
use crate::run::outcome::{BadIndex, Outcome, Run, Signal};
use crate::run::own_folder::remove_whole;
use crate::run::{Executor, RunKind, RunRequest};
use crate::sandbox::ProcessContext;
use crate::toolchain::Installation;
use crate::warm::Harness;
use crate::warm::classes::WarmClasses;
use crate::warm::jvm::JvmHarness;

/// What Linux says, after the program's path, when it cannot load a library that the program needs.
const NO_LIBRARY: &[&str] = &["error while loading shared libraries", "not found (required by "];

/// A program that is ready to run. What was built for it is removed when it is dropped.
#[derive(Debug)]
pub struct Program {
    pub(super) command: CommandLine,
    pub(super) tool: String,
    pub(super) context: ProcessContext,
    pub(super) digest: Option<[u8; 32]>,
    /// `None` for a command.
    pub(super) built: Option<Built>,
}

#[derive(Debug)]
pub(super) struct Built {
    pub(super) language: &'static Language,
    pub(super) copy: SourceCopy,
    pub(super) compiler: Installation,
    pub(super) has_sanitizers: bool,
    pub(super) folder: BuildFolder,
    /// This starts its interpreter, if it has one, with nothing to run.
    pub(super) idle_command: Option<CommandLine>,
    pub(super) is_known_to_start: AtomicBool,
    /// What a warm JVM needs is made when it is first asked for, and is `None` if it cannot be had.
    pub(super) warm_classes: OnceLock<Option<WarmClasses>>,
    pub(super) harness: OnceLock<Option<Arc<JvmHarness>>>,
    pub(super) cache: Arc<BuildCache>,
}

impl Program {
    /// `None` for a command.
    pub fn language(&self) -> Option<&'static Language> {
        self.built.as_ref().map(|built| built.language)
    }

    /// The name of its interpreter, or of its compiler if it has none: `pypy3`, `java`, `g++`.
    pub fn tool(&self) -> &str {
        &self.tool
    }

    /// A digest of its sources, its flags, its compiler and its interpreter. `None` for a command,
    /// and for a build that may have read other files.
    pub fn digest(&self) -> Option<[u8; 32]> {
        self.digest
    }

    /// Whether it runs in the [`Sandbox`](crate::Sandbox).
    pub fn is_confined(&self) -> bool {
        self.context.is_confined()
    }

    /// The limits with the extra time and memory that Baekjoon gave its language and its
    /// interpreter, on problems that gave any. A command gets none.
    pub fn with_extras(&self, limits: Limits) -> Limits {
        let extras = match self.language() {
            None => Extras::NONE,
            Some(_) if self.tool.starts_with("pypy") => Extras::PYPY,
            Some(language) => language.extras,
        };
        extras.added_to(limits)
    }

    /// The lines of its source that open a local file, in order. A command has none.
    ///
    /// Comments, standard input under another name, and what the preprocessor leaves out are passed
    /// over. The source is only read, so a line may be one that never runs, and a path that is not
    /// spelled in a string is missed.
    pub fn file_uses(&self) -> Vec<FileUse> {
        let Some(built) = &self.built else { return Vec::new() };
        file_uses(&built.copy.numbered_code(), built.language.syntax)
    }

    /// See [`Project::void_main`](crate::Project::void_main). A command has none.
    pub fn void_main(&self) -> Option<(usize, &str)> {
        self.built.as_ref()?.copy.project.void_main()
    }

    /// `stderr` must be as the program wrote it, with the name of our copy of the source.
    pub(crate) fn bad_indexes_in(&self, stderr: &[u8]) -> Vec<BadIndex> {
        let Some(built) = self.built.as_ref().filter(|_| !stderr.is_empty()) else {
            return Vec::new();
        };
        let stderr = built.copy.with_its_own_folder(&String::from_utf8_lossy(stderr));
        let code = built.copy.numbered_code();
        if built.has_sanitizers {
            return bad_indexes_in_sanitizer_reports(&stderr, &code);
        }
        let in_format = |&format| bad_index_in_crash(&stderr, format, &code);
        self.crash_formats().iter().filter_map(in_format).collect()
    }

    /// A built program runs in its `own_folder`. A command runs in the current folder, where its
    /// relative paths lead.
    pub(crate) fn request(
        &self,
        invocation: &Invocation<'_>,
        input: &Path,
        own_folder: &Path,
        limits: Limits,
    ) -> RunRequest {
        let mut request = self.task_for(&self.command, input, own_folder, limits);
        request.launch.arguments.extend(invocation.arguments.iter().map(Into::into));
        if !invocation.files.is_empty() {
            request.kind = RunKind::WithFiles;
        }
        request
    }

    /// The same request with only the interpreter, if there is one.
    pub(crate) fn idle_request(
        &self,
        input: &Path,
        own_folder: &Path,
        limits: Limits,
    ) -> Option<RunRequest> {
        let command = self.built.as_ref()?.idle_command.as_ref()?;
        Some(self.task_for(command, input, own_folder, limits))
    }

    fn task_for(
        &self,
        command: &CommandLine,
        input: &Path,
        own_folder: &Path,
        limits: Limits,
    ) -> RunRequest {
        let folder = if self.built.is_some() { own_folder } else { Path::new(".") };
        let launch = Launch {
            program: command.program.clone(),
            arguments: command.arguments_under(limits),
            folder: folder.into(),
            input: input.into(),
            environment: self.context.environment(own_folder),
            stack_bytes: Some(limits.memory_bytes()),
            confinement: self.context.confinement(own_folder, RunKind::Solution),
        };
        RunRequest { launch, kind: RunKind::Solution, limits }
    }

    /// The ways in which it may report a crash. A command may be in any language.
    pub(crate) fn crash_formats(&self) -> &'static [CrashFormat] {
        self.language().map_or(CrashFormat::ALL, |language| language.crash_formats)
    }

    /// What it has said in a run, with the student's own file and folder in the place of ours.
    pub(crate) fn with_the_students_names(&self, said: &[u8], own_folder: &Path) -> Vec<u8> {
        let Some(built) = &self.built else { return said.into() };
        let own_folder = own_folder.to_string_lossy();
        let mut renamed = Vec::new();
        for piece in said.utf8_chunks() {
            let text = built.copy.with_its_own_folder(piece.valid()).replace(&*own_folder, ".");
            renamed.extend(built.copy.original_name.put_into(&text).bytes());
            renamed.extend(piece.invalid());
        }
        renamed
    }

    /// The result of a `run` that has seen no file which another has left beside the program.
    pub(crate) fn run_apart<T>(&self, mut run: impl FnMut() -> T) -> io::Result<T> {
        match &self.built {
            Some(built) if !self.is_confined() => built.folder.run_apart(run),
            _ => Ok(run()),
        }
    }

    pub(crate) fn is_known_to_start(&self) -> bool {
        self.built.as_ref().is_none_or(|built| built.is_known_to_start.load(Relaxed))
    }

    pub(crate) fn note_that_it_starts(&self) {
        if let Some(built) = &self.built {
            built.is_known_to_start.store(true, Relaxed);
        }
    }

    /// Whether what we have built could not even be loaded.
    pub(crate) fn lacks_a_library(&self, crash: &Run) -> bool {
        let stderr = String::from_utf8_lossy(&crash.stderr);
        let loader_says_so = stderr.lines().next().is_some_and(|line| {
            line.contains("/main: ") && NO_LIBRARY.iter().any(|words| line.contains(words))
        });
        let status_says_so = matches!(crash.outcome, Outcome::Signalled(Signal(code)) if os::is_missing_library(code));
        self.built.is_some() && (loader_says_so || status_says_so)
    }

    /// The error for a `run` that shows that no program of its language can start.
    pub(crate) fn broken_tool(&self, run: &Run) -> Error {
        Error::BrokenTool {
            tool: self.tool.clone(),
            said: run.in_one_line(),
            is_confined: self.is_confined(),
        }
    }
}

/// Running warm.
impl Program {
    /// Whether [`Runner::run_warm`](crate::Runner::run_warm) is worth trying. It is in Python, on a
    /// system that can fork; or it is in Java or Kotlin, and uses nothing that reaches past one run,
    /// such as threads, files or reflection.
    pub fn can_run_warm(&self) -> bool {
        self.python_harness().is_some() || self.warm_classes().is_some()
    }

    /// `None` if it cannot run warm.
    pub(crate) fn harness(&self, executor: &mut Executor) -> Result<Option<Harness<'_>>, Error> {
        let Some(classes) = self.warm_classes() else { return Ok(self.python_harness()) };
        Ok(self.jvm_harness(executor)?.map(|built| Harness::Jvm { built, classes }))
    }

    /// The request that runs a batch which has been written to the `input` file.
    pub(crate) fn warm_request(
        &self,
        harness: Harness<'_>,
        input: &Path,
        own_folder: &Path,
        limits: Limits,
    ) -> Option<RunRequest> {
        let built = self.built.as_ref()?;
        // It has the options of a new process, so that its heap and its stack behave alike.
        let options = built.language.interpreter.as_ref()?.options;
        let command = built.copy.placeholders().expand(self.command.program.as_ref(), options);
        let mut request = self.task_for(&command, input, own_folder, limits);
        request.launch.arguments.extend(harness.arguments());
        if let Harness::Jvm { built, .. } = harness {
            let context = self.context.also_reading(vec![built.folder().into()]);
            request.launch.confinement = context.confinement(own_folder, request.kind);
        }
        Some(request)
    }

    /// Whether some run has written beside the program, where the next could read it.
    pub(crate) fn has_written_beside_itself(&self) -> io::Result<bool> {
        match &self.built {
            Some(built) if !self.is_confined() => built.folder.has_changed(),
            _ => Ok(false),
        }
    }

    fn python_harness(&self) -> Option<Harness<'_>> {
        let built = self.built.as_ref().filter(|_| CONVENTIONS.can_fork)?;
        let is_python = built.language.linking == Linking::PythonModules;
        is_python.then(|| Harness::Python { source: built.copy.placeholders().source })
    }

    fn warm_classes(&self) -> Option<&WarmClasses> {
        let built = self.built.as_ref().filter(|built| built.compiler.jvm.is_some())?;
        let read = || WarmClasses::built_in(built.copy.folder(), built.copy.placeholders().main);
        built.warm_classes.get_or_init(read).as_ref()
    }

    fn jvm_harness(&self, executor: &mut Executor) -> Result<Option<&JvmHarness>, Error> {
        let Some(built) = &self.built else { return Ok(None) };
        let Some(jvm) = &built.compiler.jvm else { return Ok(None) };
        if let Some(known) = built.harness.get() {
            return Ok(known.as_deref());
        }
        let harness = JvmHarness::for_jvm(jvm, &self.context, &built.cache, executor)?;
        Ok(built.harness.get_or_init(|| harness).as_deref())
    }
}

/// Keeps the runs of one program apart in the folder that they share, the one it was built in.
///
/// Outside the sandbox a program can write beside itself, as by Python's `__file__`. Few do, so
/// runs go side by side until one is caught at it. From then on they take turns, and before each,
/// what the last has left is removed.
#[derive(Debug)]
pub(super) struct BuildFolder {
    path: PathBuf,
    as_built: FolderState,
    is_written_in: AtomicBool,
    turns: RwLock<()>,
}

#[derive(Debug, PartialEq, Eq)]
struct FolderState {
    entries: BTreeSet<PathBuf>,
    /// This also tells of a file that has come and gone.
    modified: SystemTime,
}

impl BuildFolder {
    pub(super) fn as_it_is_now(path: &Path) -> io::Result<Self> {
        Ok(Self {
            path: path.into(),
            as_built: FolderState::of(path)?,
            is_written_in: false.into(),
            turns: RwLock::default(),
        })
    }

    fn has_changed(&self) -> io::Result<bool> {
        Ok(FolderState::of(&self.path)? != self.as_built)
    }

    /// The result of a `run` that has seen no file of any other. It may be called twice.
    fn run_apart<T>(&self, mut run: impl FnMut() -> T) -> io::Result<T> {
        {
            let _side_by_side = self.turns.read().unwrap_or_else(PoisonError::into_inner);
            if !self.is_written_in.load(Relaxed) {
                let result = run();
                if !self.has_changed()? {
                    return Ok(result);
                }
                self.is_written_in.store(true, Relaxed);
            }
        }
        let _alone = self.turns.write().unwrap_or_else(PoisonError::into_inner);
        for left in FolderState::of(&self.path)?.entries.difference(&self.as_built.entries) {
            remove_whole(left)?;
        }
        Ok(run())
    }
}

impl FolderState {
    fn of(folder: &Path) -> io::Result<Self> {
        let entries = folder.read_dir()?.map(|entry| Ok(entry?.path()));
        Ok(Self {
            entries: entries.collect::<io::Result<_>>()?,
            modified: folder.metadata()?.modified()?,
        })
    }
}
