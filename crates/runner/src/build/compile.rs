//! Running a compiler, and telling its failure from the source's.

use std::path::{Path, PathBuf};

use super::copy::SourceCopy;
use crate::error::Error;
use crate::language::{CommandLine, CopyRule, Language};
use crate::os;
use crate::run::outcome::{Outcome, Run};
use crate::run::{Executor, RunRequest};
use crate::sandbox::readable::headers_included_by;
use crate::sandbox::{COMPILER_LIMITS, ProcessContext};
use crate::toolchain::Installation;

const COMPLAINT_CHARACTERS: usize = 4096;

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
    pub(super) executor: &'a mut Executor,
}

impl Compiler<'_> {
    /// Fails with [`Error::Compile`] only if the compiler has run to its end, and takes a right
    /// program.
    pub(super) fn compile(&mut self, copy: &SourceCopy) -> Result<(), Error> {
        let Some(failure) = self.try_each_standard(copy)? else {
            // A confined linker cannot mark what it has made as executable.
            if copy.executable().symlink_metadata().is_ok_and(|about| about.is_file()) {
                os::open_to_owner(copy.executable())?;
            }
            return Ok(());
        };
        if let Some(failure) = self.try_each_standard(&SourceCopy::sample(self.language)?)? {
            return Err(Error::BrokenTool {
                tool: self.installation.name.clone(),
                said: failure.in_one_line(),
                is_confined: self.context.is_confined(),
            });
        }
        let mut complaint = complaint_in(&failure, copy);
        if self.context.is_confined() && complaint.contains("Permission denied") {
            complaint +=
                "\nnote: in the sandbox, only headers in the source's folder or below can be read";
        }
        Err(Error::Compile(complaint))
    }

    /// `None` if one has succeeded. Otherwise the failure with the fewest errors, which is
    /// likeliest to be under the standard that the student meant.
    fn try_each_standard(&mut self, copy: &SourceCopy) -> Result<Option<Run>, Error> {
        let context = self.context.also_reading(self.headers_of(copy));
        let is_like_c = self.language.copy_rule == CopyRule::LikeC;
        let link_options = if is_like_c { self.installation.c_link_options() } else { "" };
        let mut failures = Vec::new();
        let BuildChoices { standard: first, options } = self.choices;
        let usual = self.language.standards.iter().copied().filter(|it| Some(*it) != first);
        for standard in first.into_iter().chain(usual) {
            let arguments = [standard, self.language.build, options, "{further}", link_options];
            let command = copy.placeholders().expand(&self.installation.program, &arguments);
            let request = self.request(command, copy.folder(), &context);
            let run = self.executor.execute(request)?;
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

    fn headers_of(&self, copy: &SourceCopy) -> Vec<PathBuf> {
        if self.language.copy_rule != CopyRule::LikeC || !self.context.is_confined() {
            return Vec::new();
        }
        headers_included_by(&copy.text, &copy.home)
    }

    fn request(&self, command: CommandLine, folder: &Path, context: &ProcessContext) -> RunRequest {
        let arguments = command.arguments_under(COMPILER_LIMITS);
        let mut request = context.compiler_request(command.program, arguments, folder);
        if let Some(cache) = &self.installation.go_cache {
            request.launch.environment.set("GOCACHE", cache);
            if let Some(confinement) = &mut request.launch.confinement {
                confinement.cache = Some(cache.into());
            }
        }
        request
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
fn stopped_from_outside(run: &Run, copy: &SourceCopy) -> Option<String> {
    match run.outcome {
        _ if has_written_too_much(run) => None,
        Outcome::Signalled(signal) => Some(format!("it was killed by {signal}")),
        Outcome::Exited(code) if (1..32).contains(&code.saturating_sub(KILLED_IN_A_SHELL)) => {
            Some(format!("it was killed, and its script ended with exit code {code}"))
        }
        _ if run.is_out_of_wall_time(COMPILER_LIMITS) => {
            Some(format!("it was still waiting after {:.0?}", run.wall_time))
        }
        _ => {
            // A compiler quotes the source, which may say anything.
            let said = run.all_it_said();
            let mut own_words = PART_WAS_STOPPED.iter().filter(|words| !copy.text.contains(*words));
            let cause = own_words.find_map(|words| said.lines().find(|line| line.contains(words)));
            cause.map(String::from)
        }
    }
}

fn complaint_in(run: &Run, copy: &SourceCopy) -> String {
    match run.outcome {
        Outcome::TimeLimit | Outcome::MemoryLimit => {
            "the compiler ran out of time or memory".into()
        }
        _ if has_written_too_much(run) => "the compiler wrote too much".into(),
        _ => {
            let said = copy.original_name.put_into(run.all_it_said().trim());
            said.chars().take(COMPLAINT_CHARACTERS).collect()
        }
    }
}
