//! Running a compiler unless its work is in the cache, and telling its failure from the source's.

use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use ladderpipe_messages::Message;

use super::copy::SourceCopy;
use super::inputs::{may_reach_outside, system_files_in};
use super::precompiled::{MissedHeader, PrecompiledHeader, starts_with_the_header};
use crate::cache::{BuildCache, BuildKey, files_below};
use crate::error::Error;
use crate::language::{CopyRule, Language, Linking};
use crate::os;
use crate::run::Executor;
use crate::run::outcome::{Outcome, Run};
use crate::run::own_folder::remove_whole;
use crate::sandbox::readable::headers_included_by;
use crate::sandbox::{COMPILER_LIMITS, ProcessContext};
use crate::text::decode;
use crate::toolchain::Installation;

const COMPLAINT_CHARACTERS: usize = 4096;

const GO_CACHE: &str = ".go-cache";
const USUAL_GO_PACKAGES: &str = include_str!("../language/own_files/usual_packages.go");

/// A shell that waits for a program which is killed exits with this plus the signal's number.
const KILLED_IN_A_SHELL: i32 = 128;
/// A compiler is several programs, and this is what the first says when the system has ended
/// another.
const PART_WAS_STOPPED: &[&str] = &[
    "signal terminated program",
    "internal compiler error: Killed",
    "terminated with signal",
    "unable to execute command: ",
    "failed: signal: ",
    ": signal: killed",
    "virtual memory exhausted",
    "No space left on device",
];

/// Where one build departs from its language's usual one.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct BuildChoices {
    /// This is tried before the language's standards.
    pub(super) standard: Option<&'static str>,
    /// These follow the language's own, and so override them.
    pub(super) options: &'static str,
}

pub(super) struct Compiler<'a> {
    pub(super) language: &'static Language,
    pub(super) choices: BuildChoices,
    pub(super) installation: &'a Installation,
    pub(super) context: &'a ProcessContext,
    pub(super) cache: &'a BuildCache,
    pub(super) missed_header: &'a MissedHeader,
    pub(super) executor: &'a mut Executor,
}

impl Compiler<'_> {
    /// Leaves what is built in the copy's folder, and gives its key if it has one.
    pub(super) fn build(&mut self, copy: &mut SourceCopy) -> Result<Option<BuildKey>, Error> {
        let sources = files_below(copy.folder());
        let key = self.key_of(copy, &sources)?;
        if let Some(key) = &key {
            copy.forget_home();
            copy.first_built_in = self.cache.restore(key, copy.folder());
        }
        if copy.first_built_in.is_none() {
            self.compile(copy)?;
            if let Some(key) = &key {
                self.store(key, copy, &sources);
            }
        }
        // Neither a confined linker nor the cache marks a file as executable.
        if copy.executable().symlink_metadata().is_ok_and(|about| about.is_file()) {
            os::open_to_owner(copy.executable())?;
        }
        Ok(key)
    }

    /// `None` if the build may depend on more than the key would hold.
    fn key_of(&self, copy: &SourceCopy, sources: &[String]) -> Result<Option<BuildKey>, Error> {
        let mut key = self.key_of_the_compiler().with(format!(
            "{:?} {:?} {:?}",
            self.choices,
            self.link_options(),
            copy.compiled_files().collect::<Vec<_>>()
        ));
        for name in sources {
            let file = copy.folder().join(name);
            let bytes = fs::read(&file)?;
            let text =
                str::from_utf8(&bytes).map_or_else(|_| String::from_utf8_lossy(&bytes), Into::into);
            if may_reach_outside(self.language, &text, &file, copy.folder(), &copy.home) {
                return Ok(None);
            }
            key = key.with(name).with(&bytes);
        }
        Ok(Some(key))
    }

    /// What was built outside the sandbox is never served in it.
    fn key_of_the_compiler(&self) -> BuildKey {
        let Language { build, standards, .. } = self.language;
        let Installation { program, answer, variables, .. } = self.installation;
        let settings =
            format!("{build} {standards:?} {variables:?} {}", self.context.is_confined());
        BuildKey::new().with_program(program).with(answer).with(settings)
    }

    /// A compiler's own settings, which it keeps in its home, are left out.
    fn store(&self, key: &BuildKey, copy: &SourceCopy, sources: &[String]) {
        let mut made = files_below(copy.folder());
        made.retain(|name| !name.starts_with('.') && !sources.contains(name));
        let mut system_files = Vec::new();
        for rule in made.extract_if(.., |name| name.ends_with(".d")) {
            let rule = fs::read(copy.folder().join(rule)).unwrap_or_default();
            system_files.extend(system_files_in(&decode(&rule), copy.folder()));
        }
        self.cache.store(key, copy.folder(), &made, &system_files);
    }

    /// Go would take 20 seconds to compile its standard library for each solution. Its own cache
    /// must be writable, so each build gets a copy of one that only a program of ours has filled.
    fn fill_go_cache(&mut self, copy: &SourceCopy) -> Result<(), Error> {
        static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
        let _turn = ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner);
        let key = self.key_of_the_compiler().with(USUAL_GO_PACKAGES);
        let (cache, go_cache) = (self.cache, copy.folder().join(GO_CACHE));
        if cache.restore(&key, &go_cache).is_some() || !cache.can_be_written() {
            return Ok(());
        }
        let ours = SourceCopy::sample(self.language, USUAL_GO_PACKAGES)?;
        if self.try_each_standard(&ours)?.is_none() {
            let filled = ours.folder().join(GO_CACHE);
            cache.store(&key, &filled, &files_below(&filled), &[]);
            cache.restore(&key, &go_cache);
        }
        Ok(())
    }

    fn is_go(&self) -> bool {
        self.language.linking == Linking::WholeFolder
    }

    fn link_options(&self) -> &'static str {
        let is_like_c = self.language.copy_rule == CopyRule::LikeC;
        if is_like_c { self.installation.c_link_options() } else { "" }
    }

    /// Fails with [`Error::Compile`] only if the compiler has run to its end, and takes a right
    /// program.
    fn compile(&mut self, copy: &SourceCopy) -> Result<(), Error> {
        if self.builds_with_precompiled_header(copy)? {
            return Ok(());
        }
        if self.is_go() {
            self.fill_go_cache(copy)?;
        }
        let Some(failure) = self.try_each_standard(copy)? else {
            if self.is_go() {
                // It would take up the disk for as long as the program is kept.
                let _ = remove_whole(&copy.folder().join(GO_CACHE));
            }
            return Ok(());
        };
        let sample = SourceCopy::sample(self.language, self.language.sample)?;
        if self.is_go() {
            self.fill_go_cache(&sample)?;
        }
        if let Some(failure) = self.try_each_standard(&sample)? {
            return Err(Error::BrokenTool {
                tool: self.installation.name.clone(),
                said: failure.in_one_line(),
                is_confined: self.context.is_confined(),
            });
        }
        let mut complaint = complaint_in(&failure, copy);
        if self.context.is_confined() && failure.all_it_said().contains("Permission denied") {
            complaint = Message::joined([complaint, Message::new("compiler-refused")], "\n");
        }
        Err(Error::Compile(complaint))
    }

    /// `None` if one has succeeded. Otherwise the failure with the fewest errors, which is
    /// likeliest to be under the standard that the student meant.
    fn try_each_standard(&mut self, copy: &SourceCopy) -> Result<Option<Run>, Error> {
        let mut context = self.context.also_reading(self.headers_of(copy));
        if self.is_go() {
            context = context.with_variable("GOCACHE", copy.folder().join(GO_CACHE));
        }
        let mut failures = Vec::new();
        let first = self.choices.standard;
        let usual = self.language.standards.iter().copied().filter(|it| Some(*it) != first);
        for standard in first.into_iter().chain(usual) {
            let run = self.run_compiler(copy, &context, standard, Vec::new())?;
            if run.outcome == Outcome::Exited(0) {
                return Ok(None);
            }
            if let Some(cause) = stopped_from_outside(&run, copy) {
                return Err(Error::CompilerStopped { tool: self.installation.name.clone(), cause });
            }
            let has_passed_a_limit = !run.has_crashed() || has_written_too_much(&run);
            failures.push(run);
            if has_passed_a_limit {
                break;
            }
        }
        Ok(failures.into_iter().min_by_key(errors_in_the_source))
    }

    /// This way may only succeed. If it does not, the usual one decides, and says why.
    fn builds_with_precompiled_header(&mut self, copy: &SourceCopy) -> Result<bool, Error> {
        let usual = self.language.standards[0];
        let can_use_it = self.language.name() == "C++"
            && self.installation.is_gcc()
            && self.choices.standard.is_none_or(|standard| standard == usual)
            && self.choices.options.is_empty()
            && copy.compiled_files().count() == 1
            && starts_with_the_header(&copy.text);
        let in_cache = || PrecompiledHeader::in_cache(self.cache, &self.key_of_the_compiler());
        let Some(header) = can_use_it.then(in_cache).flatten() else { return Ok(false) };
        let Some(folder) = header.ready_folder() else {
            self.missed_header.note(header, self.language, self.installation, self.context);
            return Ok(false);
        };
        let context =
            self.context.also_reading([self.headers_of(copy), vec![folder.into()]].concat());
        // With the last option, the headers within it are still listed for the cache of builds.
        let options = vec!["-I".into(), folder.into(), "-fpch-deps".into()];
        Ok(self.run_compiler(copy, &context, usual, options)?.outcome == Outcome::Exited(0))
    }

    fn run_compiler(
        &mut self,
        copy: &SourceCopy,
        context: &ProcessContext,
        standard: &'static str,
        mut arguments: Vec<OsString>,
    ) -> Result<Run, Error> {
        let (build, options) = (self.language.build, self.choices.options);
        let words = [standard, build, options, "{further}", self.link_options()];
        let command = copy.placeholders().expand(&self.installation.program, &words);
        arguments.extend(command.arguments_under(COMPILER_LIMITS));
        self.executor.execute(context.compiler_request(command.program, arguments, copy.folder()))
    }

    fn headers_of(&self, copy: &SourceCopy) -> Vec<PathBuf> {
        if self.language.copy_rule != CopyRule::LikeC || !self.context.is_confined() {
            return Vec::new();
        }
        headers_included_by(&copy.text, &copy.home)
    }
}

/// A compiler that does not know a standard has one error, but shows no line of the source.
fn errors_in_the_source(run: &Run) -> usize {
    let said = run.all_it_said();
    let shows_a_line = said.lines().any(|line| line.contains('^'));
    if shows_a_line { said.matches("error").count() } else { usize::MAX }
}

/// Whether it has passed the sandbox's limit on the size of a file, as a huge table makes it do.
fn has_written_too_much(run: &Run) -> bool {
    run.outcome == Outcome::FileLimit || run.all_it_said().contains("File size limit exceeded")
}

/// What has ended the compiler, if that was neither the source nor a limit that the source passed.
fn stopped_from_outside(run: &Run, copy: &SourceCopy) -> Option<Message> {
    match run.outcome {
        _ if has_written_too_much(run) => None,
        Outcome::Signalled(signal) => {
            Some(Message::new("compiler-killed").saying("signal", signal.message()))
        }
        Outcome::Exited(code) if (1..32).contains(&code.saturating_sub(KILLED_IN_A_SHELL)) => {
            Some(Message::new("compiler-script-killed").with("code", code))
        }
        _ if run.is_out_of_wall_time(COMPILER_LIMITS) => Some(
            Message::new("compiler-waiting").with("time", format_args!("{:.0?}", run.wall_time)),
        ),
        _ => {
            // A compiler quotes the source, which may say anything.
            let said = run.all_it_said();
            let mut own_words = PART_WAS_STOPPED.iter().filter(|words| !copy.text.contains(*words));
            let cause = own_words.find_map(|words| said.lines().find(|line| line.contains(words)));
            cause.map(Message::verbatim)
        }
    }
}

fn complaint_in(run: &Run, copy: &SourceCopy) -> Message {
    match run.outcome {
        Outcome::TimeLimit | Outcome::MemoryLimit => Message::new("compiler-past-limits"),
        _ if has_written_too_much(run) => Message::new("compiler-wrote-too-much"),
        _ => {
            let said = copy.original_name.put_into(run.all_it_said().trim());
            Message::verbatim(format_args!("{said:.COMPLAINT_CHARACTERS$}"))
        }
    }
}
