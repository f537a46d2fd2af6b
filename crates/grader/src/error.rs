//! Why a job has no result.

use std::io;
use std::path::PathBuf;

use ladderpipe_core::Problem;
use ladderpipe_io::{Fault, counted};

use crate::tally::FAULTS_KEPT;

/// Why a job has no result. A faulty case or a failing program is a result, and no error.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An input is no use as a whole.
    #[error(transparent)]
    Fault(#[from] Fault),
    /// A program could not be built or run.
    #[error(transparent)]
    Program(ladderpipe_runner::Error),
    /// The writer that was given has failed.
    #[error(transparent)]
    Write(#[from] io::Error),
    /// A file could not be read.
    #[error("cannot read {}", path.display())]
    CannotRead {
        /// The file.
        path: PathBuf,
        /// What the system said.
        source: io::Error,
    },
    /// A file could not be written.
    #[error("cannot write {}", path.display())]
    CannotWrite {
        /// The file.
        path: PathBuf,
        /// What the system said.
        source: io::Error,
    },
    /// A file of other contents is in the way.
    #[error("{} is there already and differs; choose another place, or give --force", .0.display())]
    InTheWay(PathBuf),
    /// A folder that is to be written holds other files.
    #[error("{} holds other files; choose another folder, or give --force", .0.display())]
    NotEmpty(PathBuf),
    /// An output is one of the files that were read.
    #[error("will not overwrite {}, which is one of the inputs; choose another place", .0.display())]
    IsAnInput(PathBuf),
    /// These cases stop an export. Each text has a case's id and its fault.
    #[error("nothing was exported; mend or remove {}: {}", counted(.0.len(), "case"), first_faults(.0))]
    UnfitCases(Vec<String>),
    /// Cases can be added only to a folder that has a file for each case.
    #[error("--fill adds files to a folder of case files, which {path} is not; run `ladderpipe export {path} -o FOLDER` first, and fill that folder", path = .0.display())]
    CannotFill(PathBuf),
    /// The makers give fewer different cases than were asked for.
    #[error("only {} of {problem} could be made; ask for fewer, or leave out --distinct", counted(*found, "different case"))]
    TooFewDistinct {
        /// The problem.
        problem: Problem,
        /// The number that were made.
        found: u64,
    },
    /// The path of this solution names none of the problems that an audit has cases of.
    #[error(
        "there are no cases for {0}; put the number of one of the audited problems in its path"
    )]
    SolutionWithoutCases(String),
    /// A solution that an audit is to try does not build, or cannot be started.
    #[error("{name} cannot be run, so it says nothing of the cases: {why}")]
    SolutionNotRun {
        /// Its path.
        name: String,
        /// What the compiler or the system said.
        why: String,
    },
    /// The job cannot be done as it was asked for. The text names the cause, and what to do.
    #[error("{0}")]
    Refused(String),
    /// The sources hold no case.
    #[error("no case found")]
    NoCase,
    /// The cases to judge on are none of the built-in problems'. The text is the first one's fault.
    #[error(
        "--cases holds no ladder and no grid{}; for the tests of any other problem, give --problem FOLDER",
        .0.as_ref().map(|fault| format!(" ({fault})")).unwrap_or_default()
    )]
    NoPuzzle(Option<String>),
    /// One case was wanted, and no id says which.
    #[error("the source has {}; choose one with --id: {}", counted(*count, "case"), some_of(first_ids, *count))]
    SeveralCases {
        /// The cases in the source.
        count: usize,
        /// The ids of the first few.
        first_ids: Vec<String>,
    },
    /// No case has the id that was asked for.
    #[error("no case has the id `{id}`; the ids are {}", some_of(first_ids, *count))]
    UnknownId {
        /// The id.
        id: String,
        /// The cases in the source.
        count: usize,
        /// The ids of the first few.
        first_ids: Vec<String>,
    },
    /// No family of the chosen problems has this name.
    #[error("no family is called `{name}`; choose from {}", known.join(", "))]
    UnknownFamily {
        /// The name.
        name: String,
        /// The names that there are.
        known: Vec<&'static str>,
    },
    /// One result table repeats an id more often than the other.
    #[error("{}:{line}: the id `{id}` is repeated from line {first_line}, more often than in the other table, so its rows cannot be matched", path.display())]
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
    #[error("{} has too many rows to compare; split it", .0.display())]
    TooManyRows(PathBuf),
    /// A baseline has none of the figures that are to be measured.
    #[error("{} has no figure in common with this run (it has {figures}); give the SOURCE, --problem, --engine and --threads that it was measured with", path.display())]
    NoFigureInCommon {
        /// The baseline.
        path: PathBuf,
        /// What its first few figures are of, in words.
        figures: String,
    },
    /// A folder of solutions holds none.
    #[error("no source file in {}", .0.display())]
    NoSourceFile(PathBuf),
    /// A file that was named as a solution is in no known language.
    #[error("{}: {}; give any other program as --run 'CMD'", .0.display(), ladderpipe_runner::Error::UnknownLanguage)]
    UnknownLanguage(PathBuf),
    /// No solution's path names a problem.
    #[error(
        "which problem? Give --problem 15684, 17070, 17069 or a FOLDER, or put the number or the Korean title in the solution's path"
    )]
    NoProblem,
    /// Every solution's path names a problem that is none of ours.
    #[error(
        "the paths name only other problems; to judge a file all the same, name the file itself and give --problem"
    )]
    OnlyOtherProblems,
    /// The table that a run is to be compared with was not written by `judge`.
    #[error("{} has no solutions in it; give a table that `judge -o` has written", .0.display())]
    NoSolutionsInTable(PathBuf),
    /// What was given for a problem is no built-in one's name, and no folder.
    #[error("{} is no folder, and none of the built-in problems 15684 (ladder), 17070 (pipe) and 17069", .0.display())]
    UnknownProblem(PathBuf),
    /// A problem's folder gives no way to judge it.
    #[error("{} cannot be judged: {why}", folder.display())]
    Unjudgeable {
        /// The folder.
        folder: PathBuf,
        /// What it lacks, or what it asks for that is not supported.
        why: String,
    },
    /// There is no sandbox, and a program was found in a folder or an archive.
    #[error(
        "{reason}, and {name} may be somebody else's code, which could do whatever you can; if you trust it, give --sandbox off"
    )]
    Unconfined {
        /// The program's path.
        name: String,
        /// Why there is no sandbox.
        reason: ladderpipe_runner::Error,
    },
    /// A solution's path names no problem, and trying it has not shown one, for this reason.
    #[error("its path names no problem, and {0}; put the problem's name in its path")]
    Unplaced(String),
    /// A program has failed for want of something that the sandbox cannot give. The text says what.
    #[error("{0}")]
    HeldBack(String),
    /// A program was kept from the processor for so long that its run says nothing about it.
    #[error("the machine is too busy to run it, even with no other case beside it")]
    TooBusy,
    /// A problem cannot check an output or make a case. The text says why, and names what failed.
    #[error("{0}")]
    BrokenProblem(String),
    /// The system would not start the threads.
    #[error("cannot start the threads: {0}")]
    Threads(String),
    /// The job's [`Cancel`](ladderpipe_runner::Cancel) was used.
    #[error("interrupted")]
    Cancelled,
    /// A thread has panicked with this message, and the others were stopped.
    #[error("a worker thread has failed, which is a bug: {0}")]
    Panicked(String),
}

impl Error {
    /// What to tell a person, with the cause that the system has given.
    pub fn message(&self) -> ladderpipe_io::Message {
        match self {
            Self::CannotRead { source, .. } | Self::CannotWrite { source, .. } => {
                format!("{self}: {source}").into()
            }
            _ => self.to_string().into(),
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

impl From<ladderpipe_runner::Error> for Error {
    fn from(error: ladderpipe_runner::Error) -> Self {
        match error {
            ladderpipe_runner::Error::Interrupted => Self::Cancelled,
            other => Self::Program(other),
        }
    }
}

fn first_faults(faults: &[String]) -> String {
    let more = if faults.len() > FAULTS_KEPT { "; `grade` lists the rest" } else { "" };
    faults[..faults.len().min(FAULTS_KEPT)].join("; ") + more
}

/// The first few of `count` names, as a list.
pub(crate) fn some_of(first: &[String], count: usize) -> String {
    let more = if count > first.len() { ", …" } else { "" };
    format!("{}{more}", first.join(", "))
}
