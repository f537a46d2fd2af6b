//! Any problem that has a folder.
//!
//! [`ProblemFolder::open`] has `layout` and `package` read which of three kinds the folder is, and
//! what it holds. `programs` builds and runs the folder's own programs, and `cases` and `generated`
//! make the tests with them. An output is checked by the folder's checker, here, or else by
//! `comparison`. `grading` holds stored answers against the reference, for `grade` and `solve`.

mod cases;
mod comparison;
mod generated;
mod grading;
mod layout;
mod package;
mod programs;

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use ladderpipe_io::{Lang, Message};
use ladderpipe_runner::{Invocation, Limits, Outcome, Run};
use unicode_normalization::UnicodeNormalization;

pub(crate) use self::cases::Draw;
use self::comparison::{first_difference, without_line_ends};
pub use self::grading::ReferenceGrader;
use self::layout::{FolderKind, Layout};
pub use self::programs::FolderSettings;
use self::programs::{OwnProgram, ProgramHost, last_words};
use crate::error::Error;
use crate::problem::{AnyProblem, Cases, InputCheck, ListedCase, OutputCheck, Test};

/// A folder's own programs get this many times a solution's time, and no less than the least.
const OWN_TIME_FACTOR: u32 = 5;
const LEAST_OWN_TIME: Duration = Duration::from_secs(10);
const LEAST_OWN_MEMORY_MIB: u64 = 2048;
/// The most that an input, an answer or a program's output may take.
const MOST_BYTES: usize = 128 << 20;

const SETTINGS_FILES: &[&str] =
    &["metadata.yaml", "problem.yaml", "problem.xml", "domjudge-problem.ini", ".timelimit"];

/// The exit codes with which a testlib checker finds fault with an output. 3 is its own failure.
const TESTLIB_WRONG: &[i32] = &[1, 2, 4, 7, 8];
const ICPC_ACCEPTED: i32 = 42;
const ICPC_WRONG: i32 = 43;

/// A problem whose tests, limits and programs are in a folder: plain pairs of files, an ICPC
/// package, or a folder of testcase.ac.
pub struct ProblemFolder {
    name: String,
    path: PathBuf,
    layout: Layout,
    host: Arc<ProgramHost>,
    /// A few of its inputs. A validator that takes none of them is itself at fault.
    usual_inputs: OnceLock<Vec<Arc<[u8]>>>,
}

impl ProblemFolder {
    /// Reads what the folder holds, and runs nothing yet.
    ///
    /// It fails if the folder cannot be read, or is of a problem that cannot be judged here, such as
    /// an interactive one.
    pub fn open(path: impl AsRef<Path>) -> Result<Arc<Self>, Error> {
        Self::open_with(path.as_ref(), &FolderSettings::default())
    }

    /// The same, with other than the usual settings.
    pub fn open_with(path: &Path, settings: &FolderSettings) -> Result<Arc<Self>, Error> {
        Self::open_on(path, &Arc::new(ProgramHost::new(settings)))
    }

    /// Another folder, whose programs are built and run by the same means as this one's.
    fn open_on(path: &Path, host: &Arc<ProgramHost>) -> Result<Arc<Self>, Error> {
        let cannot_read = |source| Error::CannotRead { path: path.into(), source };
        // A path such as `.` has no name of its own.
        let whole_path = path.canonicalize().map_err(cannot_read)?;
        let name = path.file_name().or(whole_path.file_name()).unwrap_or_default();
        let layout = Layout::read(path, host.settings.float_tolerance)
            .map_err(|why| Error::Unjudgeable { folder: path.into(), why })?;
        Ok(Arc::new(Self {
            name: name.to_string_lossy().nfc().collect(),
            path: path.into(),
            layout,
            host: Arc::clone(host),
            usual_inputs: OnceLock::new(),
        }))
    }

    /// Its stored cases, and then those of its generators from small to large.
    ///
    /// It fails if there is no case with an answer, or if one of the folder's programs fails.
    pub fn cases(self: &Arc<Self>) -> Result<Cases, Error> {
        self.check_for_cases()?;
        Ok(self.make_cases(None, Draw::default())?.0)
    }

    pub(crate) fn title(&self) -> Option<&str> {
        self.layout.title.as_deref()
    }

    pub(crate) fn has_generator(&self) -> bool {
        !self.layout.generators.is_empty()
    }

    pub(crate) fn can_make_cases(&self) -> bool {
        self.has_generator() && self.layout.reference.is_some()
    }

    /// The files that the problem is made of, none of which an output should replace.
    pub fn files(&self) -> Vec<PathBuf> {
        let programs = self.layout.programs().flat_map(OwnProgram::files);
        let settings = SETTINGS_FILES.iter().map(|name| self.path.join(name));
        programs.chain(settings).chain(self.layout.stored.paths()).collect()
    }

    /// The files and folders in it that hold no student's solution.
    pub(crate) fn own_places(&self) -> Vec<PathBuf> {
        self.layout.own_places.clone()
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Fails if its programs would run with no sandbox, unless the user has asked for that.
    pub(crate) fn check_sandbox(&self) -> Result<(), Error> {
        self.layout.programs().next().map_or(Ok(()), |first| self.host.check_sandbox(first))
    }

    fn own_limits(&self) -> Limits {
        let Limits { cpu_time, memory_mib, .. } = self.layout.limits;
        let time = cpu_time.saturating_mul(OWN_TIME_FACTOR).max(LEAST_OWN_TIME);
        Limits {
            output_bytes: MOST_BYTES,
            ..Limits::new(time, memory_mib.max(LEAST_OWN_MEMORY_MIB))
        }
    }

    fn run(&self, program: &OwnProgram, invocation: &Invocation<'_>) -> Result<Run, Error> {
        self.host.run(program, invocation, self.own_limits())
    }

    /// A testlib checker takes three files, and tells its verdict by its exit code.
    fn ask_testlib_checker(
        &self,
        checker: &OwnProgram,
        test: &Test,
        output: &[u8],
    ) -> Result<OutputCheck, Error> {
        // The checkers of testcase.ac read line ends strictly, though spaces there do not count.
        let is_tidied = self.layout.kind == FolderKind::TestcaseAc;
        let tidied = is_tidied.then(|| [output, &test.expected].map(without_line_ends));
        let [output, answer] = match &tidied {
            Some([output, answer]) => [&output[..], &answer[..]],
            None => [output, &test.expected],
        };
        let files = [("input", &test.input[..]), ("output", output), ("answer", answer)];
        let arguments = files.map(|(name, _)| name.to_owned());
        let invocation =
            Invocation { arguments: &arguments, files: &files, ..Invocation::default() };
        let run = self.run(checker, &invocation)?;
        match run.outcome {
            Outcome::Exited(0) => Ok(OutputCheck::Right),
            Outcome::Exited(code)
                if TESTLIB_WRONG.contains(&code) && !run.has_died_of_exception =>
            {
                Ok(OutputCheck::Wrong(last_words(&run)))
            }
            _ => Err(checker.failure(&run, self.own_limits())),
        }
    }

    /// An ICPC output validator reads the output on standard input, and leaves its reason in a file.
    fn ask_icpc_validator(
        &self,
        validator: &OwnProgram,
        test: &Test,
        output: &[u8],
    ) -> Result<OutputCheck, Error> {
        let mut arguments = ["input", "answer", "feedback/"].map(String::from).to_vec();
        arguments.extend_from_slice(&self.layout.rules_of(test).output_flags);
        let invocation = Invocation {
            stdin: output,
            arguments: &arguments,
            files: &[("input", &test.input), ("answer", &test.expected)],
            folders: &["feedback"],
            wanted_file: Some("feedback/judgemessage.txt"),
        };
        let run = self.run(validator, &invocation)?;
        match run.outcome {
            Outcome::Exited(ICPC_ACCEPTED) => Ok(OutputCheck::Right),
            Outcome::Exited(ICPC_WRONG) => Ok(OutputCheck::Wrong(last_words(&run))),
            _ => Err(validator.failure(&run, self.own_limits())),
        }
    }

    fn compare(&self, test: &Test, output: &[u8]) -> Result<OutputCheck, Error> {
        let comparison = self.layout.rules_of(test).comparison;
        match first_difference(comparison, &test.expected, output) {
            None => Ok(OutputCheck::Right),
            Some(_) if self.layout.lacks_its_checker => Err(Error::BrokenProblem(
                Message::new("folder-lacks-checker").with("path", self.path.display()),
            )),
            Some(difference) => Ok(OutputCheck::Differs(difference)),
        }
    }

    /// Why the test's input is illegal, if it is.
    fn fault_of_input(&self, test: &Test) -> Result<Option<Message>, Error> {
        let flags = &self.layout.rules_of(test).input_flags;
        let Some(why) = self.rejection(&test.input, flags)? else { return Ok(None) };
        // Otherwise a broken validator would excuse every failure.
        let usual_inputs = self.usual_inputs.get().map_or(&[][..], Vec::as_slice);
        for usual in usual_inputs {
            if self.rejection(usual, flags)?.is_none() {
                return Ok(Some(why));
            }
        }
        if usual_inputs.is_empty() {
            return Ok(Some(why));
        }
        Err(Error::BrokenProblem(Message::new("folder-all-inputs-rejected").saying("why", why)))
    }

    /// What the first validator that rejects the input says of it.
    fn rejection(&self, input: &[u8], flags: &[String]) -> Result<Option<Message>, Error> {
        let (tidied, accepted) = match self.layout.kind {
            FolderKind::Icpc => (None, ICPC_ACCEPTED),
            _ => (Some(without_line_ends(input)), 0),
        };
        let stdin = tidied.as_deref().unwrap_or(input);
        for validator in &self.layout.validators {
            let invocation = Invocation { stdin, arguments: flags, ..Invocation::default() };
            let run = self.run(validator, &invocation)?;
            match run.outcome {
                Outcome::Exited(code) if code == accepted => {}
                Outcome::Exited(_) => {
                    let why = Message::new("folder-input-rejected").with("name", &validator.name);
                    return Ok(Some(why.with("said", last_words(&run))));
                }
                _ => return Err(validator.failure(&run, self.own_limits())),
            }
        }
        Ok(None)
    }
}

impl AnyProblem for ProblemFolder {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn heading(&self, _lang: Lang) -> String {
        self.title().map_or_else(|| self.name(), |title| format!("{} {title}", self.name))
    }

    fn limits(&self) -> Limits {
        self.layout.limits
    }

    fn allows_extras(&self) -> bool {
        self.layout.allows_extras
    }

    fn check_output(&self, test: &Test, output: &[u8]) -> Result<OutputCheck, Error> {
        if self.layout.checkers.is_empty() {
            return self.compare(test, output);
        }
        for checker in &self.layout.checkers {
            let check = match self.layout.kind {
                FolderKind::Icpc => self.ask_icpc_validator(checker, test, output)?,
                _ => self.ask_testlib_checker(checker, test, output)?,
            };
            if check != OutputCheck::Right {
                return Ok(check);
            }
        }
        Ok(OutputCheck::Right)
    }

    fn check_input(&self, test: &Test) -> Result<InputCheck, Error> {
        Ok(match self.fault_of_input(test)? {
            Some(why) => InputCheck::Illegal(why),
            None => InputCheck::Legal,
        })
    }

    fn fresh_case(self: Arc<Self>, seed: u64, index: u64) -> Result<Option<ListedCase>, Error> {
        self.stress_case(seed, index)
    }
}

impl fmt::Debug for ProblemFolder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("ProblemFolder").field(&self.path).finish()
    }
}

/// Opens the folders of one run, so that they look for each compiler once and share their runners.
pub(crate) struct FolderOpener(Arc<ProgramHost>);

impl FolderOpener {
    pub(crate) fn new(settings: &FolderSettings) -> Self {
        Self(Arc::new(ProgramHost::new(settings)))
    }

    pub(crate) fn open(&self, path: &Path) -> Result<Arc<ProblemFolder>, Error> {
        ProblemFolder::open_on(path, &self.0)
    }
}
