//! The jobs of the `ladderpipe` command, as a library. Nothing here prints or parses flags.
//!
//! ```
//! use ladderpipe_grader::{Grader, ReadOptions, Reader, Task, Verdict};
//!
//! let csv = "id,input,expected\nswap,2 1 2 1 1,1\nbare,2 0 1,3\n";
//! let mut reader = Reader::from_bytes("week1.csv", csv.as_bytes(), ReadOptions::default());
//! let graded = Grader::new(Task::Grade).run(&mut reader)?;
//! assert_eq!(graded.totals.tally.of(Verdict::WrongAnswer), 1);
//! assert_eq!(graded.cases[1].answer, Some(0.into()));
//! # Ok::<(), ladderpipe_grader::Error>(())
//! ```
//!
//! | Command | Job | Result |
//! |---|---|---|
//! | `solve`, `grade` | [`Grader`] | [`Graded`], or rows straight into tables |
//! | `diff` | [`Comparison`] | A [`Change`] for each difference |
//! | `judge` | [`Catalogue`] and its [`Finder`], then [`Judge`] | [`Judged`] for one program, [`Judgement`] for several |
//! | `judge --gradebook`, `--feedback` | [`Gradebook`] | A table, and a page for each student |
//! | `judge --baseline` | [`EarlierRun`] | A [`SolutionChange`] for each that changed |
//! | `audit` | [`Auditor`] | [`Audit`] |
//! | `export` | [`Export`] | A folder, a zip or a CSV |
//! | `bench` | [`Bench`], perhaps with a [`Baseline`] | [`Measurements`] |
//! | `gen` | [`Generator`] | A folder or a CSV |
//! | `explain` | [`choose_case`] | The case to give to [`Picture`] |
//!
//! Judging and gradebooks work on [`AnyProblem`], such as a [`ProblemFolder`], whose cases a
//! [`ReferenceGrader`] solves and grades. The other jobs know only the built-in [`Problem`]s.
//!
//! Results implement `serde::Serialize`. Jobs run on the current rayon pool, or on one from
//! [`with_threads`], and take their progress and their cancellation from a [`Control`].

mod audit;
mod bench;
mod catalogue;
mod class;
mod clean_case;
mod control;
mod date;
mod diagnosis;
mod diff;
mod error;
mod explain;
mod export;
mod folder;
mod generate;
mod grade;
mod judge;
mod pipeline;
mod problem;
mod running;
mod solutions;
mod tally;
mod threads;

pub use audit::*;
pub use bench::*;
pub use catalogue::{CasePlan, Catalogue, ChosenProblem, WantedCases};
pub use class::*;
pub use control::{Control, Progress, Stage};
pub use date::today;
pub use diagnosis::{Counterexample, Diagnosis, NamedMistake, SharedFeatures, SourceLine};
pub use diff::*;
pub use error::Error;
pub use explain::choose_case;
pub use export::*;
pub use folder::{FolderSettings, ProblemFolder, ReferenceGrader};
pub use generate::*;
pub use grade::*;
pub use judge::{Judge, Judged, JudgedCase, Judgement, Stress, Unjudged};
// What the jobs take and give, so that this crate is the only one to depend on.
#[doc(no_inline)]
pub use ladderpipe_core::{Answer, Cap, Case, Engine, Feature, Misstep, Problem};
#[doc(no_inline)]
pub use ladderpipe_io::{
    Answers, BytePairs, Fault, Lang, Message, Picture, ReadOptions, Reader, Verdict, report,
};
#[doc(no_inline)]
pub use ladderpipe_runner::{Builder, Cancel, Limits, Program, Sandbox};
pub use problem::{
    AnyProblem, CaseLoader, CaseSets, Cases, Difference, InputCheck, ListedCase, OutputCheck, Test,
};
pub use running::{Resources, RunResult};
pub use solutions::*;
pub use tally::Tally;
pub use threads::with_threads;
