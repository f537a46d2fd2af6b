//! Finding out whether a set of tests is any good, and closing its holes.
//!
//! [`Auditor::run`] loads the cases. `findings` says what is wrong with single cases and their files,
//! and `coverage` which mistakes and wrong solutions pass them all. If it is to fill the folder, it
//! adds cases and audits again. `report` makes the table and the page.

mod coverage;
mod findings;
mod report;

use std::path::{Path, PathBuf};

use ladderpipe_core::{Case, Family, Problem, fill};
use ladderpipe_io::Message;
use ladderpipe_io::{CaseFile, NewCaseNames, ReadOptions, add_new_files};

pub use self::coverage::ProblemAudit;
use self::coverage::WrongSolutions;
pub use self::findings::{AuditFinding, FindingKind};
use self::findings::{FileIndex, case_findings};
pub use self::report::Audit;
use crate::control::{Control, Stage};
use crate::error::Error;
use crate::judge::Judge;
use crate::problem::{CaseLoader, LoadedCase, LoadedCases, Puzzle};
use crate::solutions::Submission;

/// Finds what is wrong with a set of tests, and which known mistakes pass it. It needs no compiler.
///
/// ```
/// use ladderpipe_grader::{Auditor, FindingKind};
///
/// let folder = tempfile::tempdir()?;
/// std::fs::write(folder.path().join("1.in"), "3\n0 0 0\n0 0 0\n0 0 0\n")?;
/// std::fs::write(folder.path().join("1.out"), "1\n")?;
/// let audit = Auditor::new().run(&[folder.path()])?;
/// assert!(audit.findings.iter().any(|it| it.finding == FindingKind::Uncaught && it.id == "goal-wall"));
///
/// let filled = Auditor::new().fill(true).run(&[folder.path()])?;
/// assert!(filled.findings.is_empty() && filled.added[0].ends_with("2.in"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Auditor {
    problem: Option<Problem>,
    fills: bool,
    solutions: Vec<Submission>,
    judge: Judge,
    control: Control,
}

/// The sources, read.
struct AuditedCases {
    cases: Vec<LoadedCase>,
    files: Vec<CaseFile>,
    warnings: Vec<Message>,
}

impl Auditor {
    /// It audits each problem that it finds cases of, and writes nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Holds every case to this problem. Otherwise a grid is of the problem that its path names, or
    /// else of 17070, unless some grid fits only 17069.
    pub fn problem(self, problem: Problem) -> Self {
        Self { problem: Some(problem), ..self }
    }

    /// Sets whether it adds cases that close the holes. It never changes or removes a file.
    pub fn fill(self, fills: bool) -> Self {
        Self { fills, ..self }
    }

    /// Adds programs that the cases should fail, and the judge that runs them.
    pub fn solutions(self, solutions: Vec<Submission>, judge: Judge) -> Self {
        Self { solutions, judge, ..self }
    }

    /// Sets who hears of its progress, and what stops it.
    pub fn control(self, control: Control) -> Self {
        Self { control, ..self }
    }

    /// Audits the sources or, if it fills them, what they are then.
    ///
    /// It fails if a source cannot be read or none has a case, if a solution cannot be run, or if it
    /// is to fill anything but folders of files. A faulty case is a finding, and no failure.
    pub fn run(&self, sources: &[impl AsRef<Path>]) -> Result<Audit, Error> {
        let sources: Vec<&Path> = sources.iter().map(AsRef::as_ref).collect();
        let tests = self.read(&sources)?;
        if self.fills {
            check_fillable(&sources, &tests)?;
        }
        let problems = problems_among(&tests.cases);
        let solutions = WrongSolutions::new(&self.judge, &self.solutions, &problems)?;
        let audits = self.audit_each(&tests, &solutions)?;
        let added = match sources.first() {
            Some(folder) if self.fills => self.add_cases(&audits, &tests, &solutions, folder)?,
            _ => Vec::new(),
        };
        if added.is_empty() {
            return Ok(tests.into_audit(audits, added));
        }
        let filled = self.read(&sources)?;
        let audits = self.audit_each(&filled, &solutions)?;
        Ok(filled.into_audit(audits, added))
    }

    fn read(&self, sources: &[&Path]) -> Result<AuditedCases, Error> {
        let mut options = ReadOptions::default();
        options.problem = self.problem;
        let mut loader = CaseLoader::open(sources, options, &[])?.control(self.control.clone());
        let LoadedCases { cases, warnings } = loader.load()?.unless_empty()?;
        Ok(AuditedCases { cases, files: loader.reader().listed_files(), warnings })
    }

    fn audit_each(
        &self,
        tests: &AuditedCases,
        solutions: &WrongSolutions<'_>,
    ) -> Result<Vec<ProblemAudit>, Error> {
        let stage = self.control.begin(Stage::Auditing, Some(tests.cases.len() as u64));
        let audit = |problem| ProblemAudit::of(problem, &tests.cases, &stage);
        let mut audits: Vec<_> = problems_among(&tests.cases).into_iter().map(audit).collect();
        drop(stage);
        self.control.check()?;
        solutions.try_on(&mut audits)?;
        Ok(audits)
    }

    /// Returns the input file of each new case.
    fn add_cases(
        &self,
        audits: &[ProblemAudit],
        tests: &AuditedCases,
        solutions: &WrongSolutions<'_>,
        folder: &Path,
    ) -> Result<Vec<PathBuf>, Error> {
        let index = FileIndex::new(&tests.files);
        let mut added = Vec::new();
        for audit in audits {
            let cases = cases_to_add(audit, solutions.cases_that_catch(audit)?);
            self.control.check()?;
            // The problems may share one series of names, so each looks at the folder anew.
            let mut names = names_for(audit, &tests.cases, &index, folder);
            let files: Vec<_> = cases.into_iter().map(|case| files_of(case, &mut names)).collect();
            add_new_files(files.as_flattened())
                .map_err(|(path, source)| Error::CannotWrite { path, source })?;
            added.extend(files.into_iter().map(|[(input, _), _]| input));
        }
        Ok(added)
    }
}

impl AuditedCases {
    fn into_audit(self, problems: Vec<ProblemAudit>, added: Vec<PathBuf>) -> Audit {
        let of_cases = case_findings(&self.cases, &FileIndex::new(&self.files));
        Audit::new(of_cases, problems, added, self.warnings)
    }
}

fn problems_among(cases: &[LoadedCase]) -> Vec<Problem> {
    let legal = || cases.iter().filter_map(|read| read.legal.as_ref().ok());
    let has_cases = |problem: &Problem| legal().any(|legal| legal.puzzle.problem == *problem);
    Problem::ALL.iter().copied().filter(has_cases).collect()
}

fn check_fillable(sources: &[&Path], tests: &AuditedCases) -> Result<(), Error> {
    let has_plain_file = tests.files.iter().any(CaseFile::is_plain_file);
    match sources.iter().find(|source| !source.is_dir() || !has_plain_file) {
        Some(source) => Err(Error::CannotFill(source.into())),
        None => Ok(()),
    }
}

/// The cases to add for one problem. `chosen` are those that catch the user's own solutions.
fn cases_to_add(audit: &ProblemAudit, chosen: Vec<Puzzle>) -> Vec<Puzzle> {
    let given: Vec<&Case> = audit.counted.iter().map(|counted| &counted.puzzle.case).collect();
    let filled = fill(audit.problem, &given, audit.holes());
    let mut added: Vec<Puzzle> = filled.into_iter().map(Puzzle::of_sample).collect();
    for puzzle in chosen {
        let mut present = added.iter().map(|other| &other.case).chain(given.iter().copied());
        if !present.any(|case| *case == puzzle.case) {
            added.push(puzzle);
        }
    }
    added
}

/// Names like those of the problem's own files. If all its cases are in tables or archives, it gets
/// a folder of its own in `folder`.
fn names_for(
    audit: &ProblemAudit,
    cases: &[LoadedCase],
    files: &FileIndex<'_>,
    folder: &Path,
) -> NewCaseNames {
    let is_its_own = |read: &&LoadedCase| {
        read.legal.as_ref().is_ok_and(|legal| legal.puzzle.problem == audit.problem)
    };
    let own = cases.iter().filter(is_its_own);
    let examples: Vec<&CaseFile> = own.filter_map(|read| files.file_of(&read.id)).collect();
    let in_own_folder = || NewCaseNames::in_folder(&folder.join(audit.problem.to_string()));
    NewCaseNames::like(&examples).unwrap_or_else(in_own_folder)
}

/// The path and the text of a case's input, and of its answer.
fn files_of(case: Puzzle, names: &mut NewCaseNames) -> [(PathBuf, String); 2] {
    let places = names.next(case.family.map_or("added", Family::name));
    [(places.input, case.input.to_string()), (places.answer, format!("{}\n", case.answer))]
}
