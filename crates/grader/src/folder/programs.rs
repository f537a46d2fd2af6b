//! Building and running a folder's own programs: its reference, generators, validators and checkers.
//!
//! They are confined as a solution is. Any failure of theirs is an [`Error::BrokenProblem`] that names
//! the program, so it is never a verdict on a solution.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use ladderpipe_io::{Message, decode, short_words};
use ladderpipe_runner::{
    Builder, Invocation, Language, Limits, Outcome, OwnSource, Program, ProgramFile, Run, Sandbox,
    SupervisorCommand,
};
use rayon::prelude::*;
use sha2::{Digest, Sha256};

use crate::control::Control;
use crate::error::Error;
use crate::running::{RunResult, RunSettings, Runners, how_it_ended};

/// The header that most checkers, validators and generators are written with.
const TESTLIB: &str = "testlib.h";
/// Where it may lie below the problem's folder, or below any folder above that.
const TESTLIB_FOLDERS: &[&str] = &["", "files", "third_party/testlib"];
/// A cell keeps this much of what a program has said.
const SAID_CHARACTERS: usize = 160;

/// How the problems of folders are judged, and their programs run. Start from the default.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct FolderSettings {
    /// Numbers in an output may be this far from the expected ones, absolutely or relatively.
    pub float_tolerance: Option<f64>,
    /// Whether the folder's programs are confined.
    pub sandbox: Sandbox,
    /// See [`Judge::supervisor`](crate::Judge::supervisor).
    pub supervisor: Option<SupervisorCommand>,
    /// Who hears of the progress, and what stops it.
    pub control: Control,
}

/// One of a folder's programs. It is built when it is first needed.
pub(super) struct OwnProgram {
    /// Its path as the user would spell it.
    pub(super) name: String,
    pub(super) source: OwnSource,
    built: OnceLock<Result<Program, Message>>,
}

impl OwnProgram {
    pub(super) fn new(source: OwnSource) -> Self {
        let name = source.main.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
        Self { name, source, built: OnceLock::new() }
    }

    pub(super) fn file_name(&self) -> &str {
        self.name.rsplit('/').next().unwrap_or_default()
    }

    pub(super) fn files(&self) -> impl Iterator<Item = PathBuf> {
        self.source.others.iter().chain([&self.source.main]).cloned()
    }

    /// Whether it starts in about a millisecond, as no interpreter does.
    pub(super) fn is_native(&self) -> bool {
        Language::of(&self.source.main).is_some_and(Language::is_compiled_to_native)
    }

    pub(super) fn failure(&self, run: &Run, limits: Limits) -> Error {
        let mut why = how_it_ended(run, limits);
        let said = last_words(run);
        if run.cause_of_crash.is_none() && !said.is_empty() {
            why = Message::joined([why, Message::verbatim(said)], ": ");
        }
        self.trouble(Message::new("folder-program-failed"), why)
    }

    fn trouble(&self, what: Message, why: Message) -> Error {
        Error::BrokenProblem(what.with("name", &self.name).saying("why", why))
    }

    /// Its source with `testlib.h`, if it asks for that and has none beside it.
    fn with_testlib(&self) -> Result<OwnSource, Message> {
        let mut source = self.source.clone();
        let has_it = source.others.iter().any(|file| file.ends_with(TESTLIB));
        let includes_it = |file: PathBuf| {
            let text = std::fs::read(file).unwrap_or_default();
            let is_include =
                |line: &str| line.trim_start().starts_with('#') && line.contains(TESTLIB);
            decode(&text).lines().any(is_include)
        };
        let mut sources = self.files().filter(|file| ProgramFile::has_known_name(file));
        if !has_it && sources.any(includes_it) {
            let lacking = || Message::new("folder-lacks-header").with("header", TESTLIB);
            source.others.push(testlib_above(&source.main).ok_or_else(lacking)?);
        }
        Ok(source)
    }
}

fn testlib_above(source: &Path) -> Option<PathBuf> {
    let source = source.canonicalize().ok()?;
    let places_in = |above: &Path| -> Vec<PathBuf> {
        TESTLIB_FOLDERS.iter().map(|folder| above.join(folder).join(TESTLIB)).collect()
    };
    source.ancestors().skip(1).flat_map(places_in).find(|place| place.is_file())
}

/// In one short line, what a checker or a validator has given for its reason.
pub(super) fn last_words(run: &Run) -> String {
    let last_line = |text: &[u8]| {
        let line = text.trim_ascii().rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
        short_words(line, SAID_CHARACTERS)
    };
    let in_its_file = short_words(run.wanted_file.as_deref().unwrap_or_default(), SAID_CHARACTERS);
    let said = [in_its_file, last_line(&run.stderr), last_line(&run.stdout)];
    said.into_iter().find(|words| !words.is_empty()).unwrap_or_default()
}

/// What a program has printed on one input, or why that input is no test.
pub(super) type Printed = Result<Arc<[u8]>, Message>;

/// What builds and runs the programs of all the folders of a run.
pub(super) struct ProgramHost {
    pub(super) settings: FolderSettings,
    builder: Builder,
    runners: Runners,
}

impl ProgramHost {
    pub(super) fn new(settings: &FolderSettings) -> Self {
        let cancel = settings.control.cancellation();
        let mut builder = Builder::new(settings.sandbox).until(cancel);
        if let Some(command) = settings.supervisor {
            builder = builder.supervisor(command);
        }
        let runs = RunSettings { supervisor: settings.supervisor, ..RunSettings::default() };
        Self { settings: settings.clone(), builder, runners: Runners::new(runs, cancel) }
    }

    /// A folder's programs are somebody else's code, so they run unconfined only when asked.
    pub(super) fn check_sandbox(&self, program: &OwnProgram) -> Result<(), Error> {
        if self.settings.sandbox == Sandbox::Off {
            return Ok(());
        }
        Sandbox::check().map_err(|reason| Error::Unconfined { name: program.name.clone(), reason })
    }

    pub(super) fn build<'a>(&self, program: &'a OwnProgram) -> Result<&'a Program, Error> {
        let build = || {
            self.check_sandbox(program).map_err(|error| error.message())?;
            self.builder.build_own(&program.with_testlib()?).map_err(|error| match error {
                ladderpipe_runner::Error::Compile(said) => {
                    Message::verbatim(RunResult::not_built(&said.to_string()).detail)
                }
                other => other.message(),
            })
        };
        let built = program.built.get_or_init(build);
        self.settings.control.check()?;
        let unbuilt =
            |why: &Message| program.trouble(Message::new("folder-program-not-built"), why.clone());
        built.as_ref().map_err(unbuilt)
    }

    pub(super) fn run(
        &self,
        program: &OwnProgram,
        invocation: &Invocation<'_>,
        limits: Limits,
    ) -> Result<Run, Error> {
        match self.runners.invoke(self.build(program)?, invocation, limits) {
            Err(Error::Program(error)) => {
                Err(program.trouble(Message::new("folder-program-not-run"), error.message()))
            }
            run => run,
        }
    }

    /// What it prints. It fails unless the program ends well.
    pub(super) fn output(
        &self,
        program: &OwnProgram,
        invocation: &Invocation<'_>,
        limits: Limits,
    ) -> Result<Arc<[u8]>, Error> {
        let run = self.run(program, invocation, limits)?;
        match run.outcome {
            Outcome::Exited(0) => Ok(run.stdout.into()),
            _ => Err(program.failure(&run, limits)),
        }
    }

    /// What it prints on each of these, in parallel. `on_failure` is given the place of a run that
    /// fails, and either ends them all or says why that one is no test.
    ///
    /// The outputs are cached with the builds, by the program and all that it is given.
    pub(super) fn outputs(
        &self,
        program: &OwnProgram,
        invocations: &[Invocation<'_>],
        limits: Limits,
        on_failure: impl Fn(usize, Error) -> Result<Message, Error> + Sync,
    ) -> Result<Vec<Printed>, Error> {
        if invocations.is_empty() {
            return Ok(Vec::new());
        }
        let key = self.build(program)?.digest().map(|digest| cache_key(&digest, invocations));
        let cached = key.and_then(|key| unpacked(&self.builder.cached(&key)?));
        if let Some(outputs) = cached.filter(|outputs| outputs.len() == invocations.len()) {
            return Ok(outputs);
        }
        let run = |(place, invocation)| match self.output(program, invocation, limits) {
            Ok(output) => Ok(Ok(output)),
            Err(Error::Cancelled) => Err(Error::Cancelled),
            Err(error) => on_failure(place, error).map(Err),
        };
        let numbered = invocations.par_iter().enumerate().with_max_len(1);
        let outputs: Vec<Printed> = numbered.map(run).collect::<Result<_, _>>()?;
        if let (Some(key), Some(bytes)) = (key, packed(&outputs)) {
            self.builder.cache(&key, &bytes);
        }
        Ok(outputs)
    }
}

fn cache_key(program: &[u8; 32], invocations: &[Invocation<'_>]) -> [u8; 32] {
    let mut hasher = Sha256::new_with_prefix(b"outputs");
    hasher.update(program);
    for invocation in invocations {
        for part in [invocation.arguments.join("\0").as_bytes(), invocation.stdin] {
            hasher.update((part.len() as u64).to_le_bytes());
            hasher.update(part);
        }
    }
    hasher.finalize().into()
}

/// Each output after its length. `None` if one is lacking.
fn packed(outputs: &[Printed]) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    for output in outputs {
        let output = output.as_ref().ok()?;
        bytes.extend(u32::try_from(output.len()).ok()?.to_le_bytes());
        bytes.extend_from_slice(output);
    }
    Some(bytes)
}

fn unpacked(mut bytes: &[u8]) -> Option<Vec<Printed>> {
    let mut outputs = Vec::new();
    while let Some((length, rest)) = bytes.split_first_chunk() {
        let (output, rest) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
        outputs.push(Ok(output.into()));
        bytes = rest;
    }
    Some(outputs)
}
