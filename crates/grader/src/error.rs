//! Why a job has no result.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use ladderpipe_core::Problem;
use ladderpipe_io::{Fault, Message};

use crate::tally::FAULTS_KEPT;

/// Why a job has no result. A faulty case or a failing program is a result, and no error.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// An input is no use as a whole.
    Fault(Fault),
    /// A program could not be built or run.
    Program(ladderpipe_runner::Error),
    /// The writer that was given has failed.
    Write(io::Error),
    /// A file could not be read.
    CannotRead {
        /// The file.
        path: PathBuf,
        /// What the system said.
        source: io::Error,
    },
    /// A file could not be written.
    CannotWrite {
        /// The file.
        path: PathBuf,
        /// What the system said.
        source: io::Error,
    },
    /// A file of other contents is in the way.
    InTheWay(PathBuf),
    /// A folder that is to be written holds other files.
    NotEmpty(PathBuf),
    /// An output is one of the files that were read.
    IsAnInput(PathBuf),
    /// These cases stop an export. Each text has a case's id and its fault.
    UnfitCases(Vec<Message>),
    /// Cases can be added only to a folder that has a file for each case.
    CannotFill(PathBuf),
    /// The makers give fewer different cases than were asked for.
    TooFewDistinct {
        /// The problem.
        problem: Problem,
        /// The number that were made.
        found: u64,
    },
    /// The path of this solution names none of the problems that an audit has cases of.
    SolutionWithoutCases(String),
    /// A solution that an audit is to try does not build, or cannot be started.
    SolutionNotRun {
        /// Its path.
        name: String,
        /// What the compiler or the system said.
        why: Message,
    },
    /// The job cannot be done as it was asked for. The text names the cause, and what to do.
    Refused(Message),
    /// The sources hold no case.
    NoCase,
    /// The cases to judge on are none of the built-in problems'. The text is the first one's fault.
    NoPuzzle(Option<Message>),
    /// One case was wanted, and no id says which.
    SeveralCases {
        /// The cases in the source.
        count: usize,
        /// The ids of the first few.
        first_ids: Vec<String>,
    },
    /// No case has the id that was asked for.
    UnknownId {
        /// The id.
        id: String,
        /// The cases in the source.
        count: usize,
        /// The ids of the first few.
        first_ids: Vec<String>,
    },
    /// No family of the chosen problems has this name.
    UnknownFamily {
        /// The name.
        name: String,
        /// The names that there are.
        known: Vec<&'static str>,
    },
    /// One result table repeats an id more often than the other.
    RepeatedId {
        /// The table.
        path: PathBuf,
        /// The id.
        id: String,
        /// The line on which it first stands.
        first_line: u64,
        /// The line on which it stands again.
        line: u64,
    },
    /// A result table has more rows than can be numbered in 32 bits.
    TooManyRows(PathBuf),
    /// A baseline has none of the figures that are to be measured.
    NoFigureInCommon {
        /// The baseline.
        path: PathBuf,
        /// What its first few figures are of, in words.
        figures: Message,
    },
    /// A folder of solutions holds none.
    NoSourceFile(PathBuf),
    /// A file that was named as a solution is in no known language.
    UnknownLanguage(PathBuf),
    /// No solution's path names a problem.
    NoProblem,
    /// Every solution's path names a problem that is none of ours.
    OnlyOtherProblems,
    /// The table that a run is to be compared with was not written by `judge`.
    NoSolutionsInTable(PathBuf),
    /// What was given for a problem is no built-in one's name, and no folder.
    UnknownProblem(PathBuf),
    /// A problem's folder gives no way to judge it.
    Unjudgeable {
        /// The folder.
        folder: PathBuf,
        /// What it lacks, or what it asks for that is not supported.
        why: Message,
    },
    /// There is no sandbox, and a program was found in a folder or an archive.
    Unconfined {
        /// The program's path.
        name: String,
        /// Why there is no sandbox.
        reason: ladderpipe_runner::Error,
    },
    /// A solution's path names no problem, and trying it has not shown one, for this reason.
    Unplaced(Message),
    /// A program has failed for want of something that the sandbox cannot give. The text says what.
    HeldBack(Message),
    /// A program was kept from the processor for so long that its run says nothing about it.
    TooBusy,
    /// A problem cannot check an output or make a case. The text says why, and names what failed.
    BrokenProblem(Message),
    /// The system would not start the threads.
    Threads(String),
    /// The job's [`Cancel`](ladderpipe_runner::Cancel) was used.
    Cancelled,
    /// A thread has panicked with this message, and the others were stopped.
    Panicked(Message),
}

impl Error {
    /// What to tell a person, with the cause that the system has given.
    pub fn message(&self) -> Message {
        let on = |id: &'static str, path: &Path| Message::new(id).with("path", path.display());
        match self {
            Self::Fault(fault) => fault.message(),
            Self::Program(error) => error.message(),
            Self::Write(error) => Message::of_io(error),
            Self::CannotRead { path, source } => {
                on("job-cannot-read", path).saying("why", Message::of_io(source))
            }
            Self::CannotWrite { path, source } => {
                on("job-cannot-write", path).saying("why", Message::of_io(source))
            }
            Self::InTheWay(path) => on("job-in-the-way", path),
            Self::NotEmpty(path) => on("job-not-empty", path),
            Self::IsAnInput(path) => on("job-is-an-input", path),
            Self::UnfitCases(faults) => Message::new("job-unfit-cases")
                .counting("count", faults.len())
                .saying("faults", first_faults(faults)),
            Self::CannotFill(path) => on("job-cannot-fill", path),
            Self::TooFewDistinct { problem, found } => Message::new("job-too-few-distinct")
                .counting("count", *found)
                .with("problem", problem),
            Self::SolutionWithoutCases(name) => {
                Message::new("job-solution-without-cases").with("name", name)
            }
            Self::SolutionNotRun { name, why } => {
                Message::new("job-solution-not-run").with("name", name).saying("why", why.clone())
            }
            Self::Refused(why) | Self::HeldBack(why) | Self::BrokenProblem(why) => why.clone(),
            Self::NoCase => Message::new("job-no-case"),
            Self::NoPuzzle(None) => Message::new("job-no-puzzle"),
            Self::NoPuzzle(Some(fault)) => {
                Message::new("job-no-puzzle-for-a-fault").saying("fault", fault.clone())
            }
            Self::SeveralCases { count, first_ids } => Message::new("job-several-cases")
                .counting("count", *count)
                .with("ids", some_of(first_ids, *count)),
            Self::UnknownId { id, count, first_ids } => Message::new("job-unknown-id")
                .with("id", id)
                .with("ids", some_of(first_ids, *count)),
            Self::UnknownFamily { name, known } => Message::new("job-unknown-family")
                .with("name", name)
                .with("known", known.join(", ")),
            Self::RepeatedId { path, id, first_line, line } => on("job-repeated-id", path)
                .with("id", id)
                .with("first-line", first_line)
                .with("line", line),
            Self::TooManyRows(path) => on("job-too-many-rows", path),
            Self::NoFigureInCommon { path, figures } => {
                on("job-no-figure-in-common", path).saying("figures", figures.clone())
            }
            Self::NoSourceFile(path) => on("job-no-source-file", path),
            Self::UnknownLanguage(path) => on("job-unknown-language", path)
                .saying("why", ladderpipe_runner::Error::UnknownLanguage.message()),
            Self::NoProblem => Message::new("job-no-problem"),
            Self::OnlyOtherProblems => Message::new("job-only-other-problems"),
            Self::NoSolutionsInTable(path) => on("job-no-solutions-in-table", path),
            Self::UnknownProblem(path) => on("job-unknown-problem", path),
            Self::Unjudgeable { folder, why } => {
                on("job-unjudgeable", folder).saying("why", why.clone())
            }
            Self::Unconfined { name, reason } => {
                Message::new("job-unconfined").with("name", name).saying("why", reason.message())
            }
            Self::Unplaced(why) => Message::new("job-unplaced").saying("why", why.clone()),
            Self::TooBusy => Message::new("job-too-busy"),
            Self::Threads(why) => Message::new("job-no-threads").with("why", why),
            Self::Cancelled => Message::new("job-cancelled"),
            Self::Panicked(why) => Message::new("job-panicked").saying("why", why.clone()),
        }
    }

    /// Whether it keeps only one solution from being judged, and not the others.
    pub(crate) fn is_about_one_solution(&self) -> bool {
        matches!(
            self,
            Self::Program(_)
                | Self::TooBusy
                | Self::BrokenProblem(_)
                | Self::Unplaced(_)
                | Self::HeldBack(_)
        )
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message().fmt(f)
    }
}

/// It has no source, since its own words hold the cause.
impl std::error::Error for Error {}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::Write(error)
    }
}

impl From<ladderpipe_runner::Error> for Error {
    fn from(error: ladderpipe_runner::Error) -> Self {
        match error {
            ladderpipe_runner::Error::Interrupted => Self::Cancelled,
            other => Self::Program(other),
        }
    }
}

fn first_faults(faults: &[Message]) -> Message {
    let rest = (faults.len() > FAULTS_KEPT).then(|| Message::new("job-grade-lists-the-rest"));
    Message::joined(faults.iter().take(FAULTS_KEPT).cloned().chain(rest), "; ")
}

/// The first few of `count` names, as a list.
pub(crate) fn some_of(first: &[String], count: usize) -> String {
    let more = if count > first.len() { ", …" } else { "" };
    format!("{}{more}", first.join(", "))
}

/// The same for people and their files. Canvas spells a name as `Kim, Ara`, which needs quotes.
pub(crate) fn some_names(names: &[&str], most: usize) -> String {
    let shown =
        |&name: &&str| if name.contains(',') { format!("“{name}”") } else { name.into() };
    some_of(&names.iter().take(most).map(shown).collect::<Vec<_>>(), names.len())
}
