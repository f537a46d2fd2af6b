//! Writing cases in the forms that other judges import.
//!
//! An [`Export`] holds only cases that are legal and have their true answers. It lays them out as
//! pairs of files, as a CSV or as the package in `icpc`, and writes all of the files or none.

mod icpc;

use std::fs;
use std::path::{Path, PathBuf};

use ladderpipe_core::{Problem, suite};
use ladderpipe_io::{FileSet, Guard, Message, ReadOptions, files_in_order};

use crate::clean_case::{CSV_HEADER, CleanCase, csv_rows};
use crate::control::Control;
use crate::error::Error;
use crate::problem::{CaseLoader, LoadedCase, LoadedCases, Puzzle};

/// How the files of an export are laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ExportForm {
    /// `1.in` and `1.out`, as most judges import them.
    Pairs,
    /// An ICPC problem package, with a statement, a validator and a right solution.
    Icpc,
}

/// Cases that are all legal and have their true answers, ready to be written.
///
/// ```
/// use ladderpipe_grader::{Export, ExportForm, Problem};
///
/// let folder = tempfile::tempdir()?;
/// let package = folder.path().join("pipe");
/// Export::suite(&[Problem::Pipe]).write_folder(ExportForm::Icpc, &package)?;
/// assert!(package.join("problem.yaml").is_file());
///
/// let again = Export::read(&[package], None)?;
/// assert!(again.to_csv()?.starts_with(b"id,problem,input,expected\ndata/sample/1,17070,"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct Export {
    cases: Vec<CleanCase>,
    /// Each case that is past its statement's bounds, and why.
    out_of_bounds: Vec<Message>,
    warnings: Vec<Message>,
    skipped_files: Vec<String>,
    /// The files that were read, which no output may be.
    inputs: Vec<PathBuf>,
    force: bool,
    control: Control,
}

impl Export {
    /// The built-in suites of these problems.
    pub fn suite(problems: &[Problem]) -> Self {
        let mut cases = Vec::new();
        for &problem in problems {
            for (index, sample) in (0..).zip(suite(problem)) {
                cases.push(CleanCase::of_sample(&sample, index, problems.len() > 1));
            }
        }
        Self::of(cases)
    }

    /// The cases of some sources. They are held to `problem` if one is given, and otherwise sorted
    /// into problems as an [`Auditor`](crate::Auditor) sorts them.
    ///
    /// It fails if a source cannot be read, if there is no case, or if any case is invalid or has a
    /// wrong stored answer. A missing answer is worked out.
    pub fn read(sources: &[impl AsRef<Path>], problem: Option<Problem>) -> Result<Self, Error> {
        let mut options = ReadOptions::default();
        options.problem = problem;
        let mut loader = CaseLoader::open(sources, options, &[])?;
        let mut export = Self::of(Vec::new());
        export.skipped_files = loader.reader().skipped_files().into();
        export.inputs = loader.reader().paths();
        export.inputs.extend(sources.iter().map(|source| source.as_ref().to_owned()));
        let LoadedCases { cases, warnings } = loader.load()?.unless_empty()?;
        let faults: Vec<Message> = cases.iter().filter_map(|it| export.add(it).err()).collect();
        if !faults.is_empty() {
            return Err(Error::UnfitCases(faults));
        }
        export.warnings = warnings;
        Ok(export)
    }

    fn of(cases: Vec<CleanCase>) -> Self {
        Self {
            cases,
            out_of_bounds: Vec::new(),
            warnings: Vec::new(),
            skipped_files: Vec::new(),
            inputs: Vec::new(),
            force: false,
            control: Control::new(),
        }
    }

    /// It fails with the case's id and its fault.
    fn add(&mut self, loaded: &LoadedCase) -> Result<(), Message> {
        let id = loaded.id.clone();
        let puzzle = loaded.sound_puzzle().map_err(|why| why.about(&id))?;
        let Puzzle { problem, case, input, answer, .. } = puzzle.clone();
        if let Err(why) = problem.check(&case) {
            self.out_of_bounds.push(why.message().about(&id));
        }
        self.cases.push(CleanCase { id, problem, input: input.to_string(), answer });
        Ok(())
    }

    /// Lets it write into a folder that is not empty, and replace files there.
    pub fn force(self, force: bool) -> Self {
        Self { force, ..self }
    }

    /// Sets what stops it.
    pub fn control(self, control: Control) -> Self {
        Self { control, ..self }
    }

    /// The number of its cases.
    pub fn count(&self) -> usize {
        self.cases.len()
    }

    /// The problems that it has cases of. If there are several, each gets a folder of its own.
    pub fn problems(&self) -> Vec<Problem> {
        let has_cases = |problem: &Problem| self.cases.iter().any(|it| it.problem == *problem);
        Problem::ALL.iter().copied().filter(has_cases).collect()
    }

    /// What the user should know: skipped files, and cases past the statement's bounds.
    pub fn warnings(&self) -> Vec<Message> {
        [&*self.warnings, &self.out_of_bounds].concat()
    }

    /// The names of the files in its sources that are neither inputs nor answers.
    pub fn skipped_files(&self) -> &[String] {
        &self.skipped_files
    }

    /// A table with a row for each case.
    pub fn to_csv(&self) -> Result<Vec<u8>, Error> {
        Ok([CSV_HEADER, &csv_rows(&self.cases)?].concat())
    }

    /// The bytes of a zip. A package fails if any case is past the statement's bounds.
    pub fn to_zip(&self, form: ExportForm) -> Result<Vec<u8>, Error> {
        Ok(self.files(form)?.zipped()?)
    }

    /// The files that were read, which no output may be.
    pub fn inputs(&self) -> &[PathBuf] {
        &self.inputs
    }

    /// Writes all the files or none, and returns warnings. It fails as [`Export::to_zip`] does, and
    /// if one of the files is an input. Unless it is forced, it also fails if the folder holds
    /// anything but these very files, or an earlier export as that was written.
    pub fn write_folder(&self, form: ExportForm, folder: &Path) -> Result<Vec<Message>, Error> {
        let files = self.files(form)?;
        let mut guard = Guard::default();
        guard.protect(&self.inputs);
        let earlier = FileSet::earlier_files(folder).unwrap_or_default();
        let mut others = 0;
        if earlier.is_empty() {
            others = self.other_files(&files, folder, &mut guard)?;
        }
        for path in &earlier {
            guard.claim(path).map_err(|_| Error::IsAnInput(path.clone()))?;
        }
        let written = files.write_all(folder, &earlier, || self.control.check().is_err());
        self.control.check()?;
        written.map_err(|source| Error::CannotWrite { path: folder.into(), source })?;
        let kept = Message::new("export-older-files")
            .with("folder", folder.display())
            .counting("count", others);
        Ok((others > 0).then_some(kept).into_iter().collect())
    }

    /// The number of files in `folder` that would stay. It fails if any file there is in the way.
    fn other_files(
        &self,
        files: &FileSet,
        folder: &Path,
        guard: &mut Guard,
    ) -> Result<usize, Error> {
        let mut replaced = 0;
        for (path, contents) in files.below(folder) {
            self.check_file(guard, &path, contents)?;
            replaced += usize::from(path.exists());
        }
        let present = if folder.is_dir() { files_in_order(folder).len() } else { 0 };
        let others = present.saturating_sub(replaced);
        if others > 0 && !self.force {
            return Err(Error::NotEmpty(folder.into()));
        }
        Ok(others)
    }

    fn check_file(&self, guard: &mut Guard, path: &Path, new: &[u8]) -> Result<(), Error> {
        if !path.is_file() {
            return Ok(());
        }
        guard.claim(path).map_err(|_| Error::IsAnInput(path.into()))?;
        let is_free = self.force || fs::read(path).is_ok_and(|old| old.is_empty() || old == new);
        if is_free { Ok(()) } else { Err(Error::InTheWay(path.into())) }
    }

    fn files(&self, form: ExportForm) -> Result<FileSet, Error> {
        if form == ExportForm::Icpc && !self.out_of_bounds.is_empty() {
            return Err(Error::UnfitCases(self.out_of_bounds.clone()));
        }
        let problems = self.problems();
        let mut files = FileSet::default();
        for &problem in &problems {
            let folder = if problems.len() > 1 { format!("{problem}/") } else { String::new() };
            let cases: Vec<_> = self.cases.iter().filter(|case| case.problem == problem).collect();
            let own = match form {
                ExportForm::Pairs => pairs(&cases),
                ExportForm::Icpc => icpc::package(problem, &cases),
            };
            for (path, text) in own {
                files.add(format!("{folder}{path}"), text);
            }
        }
        Ok(files)
    }
}

/// Each file's path and text.
fn pairs(cases: &[&CleanCase]) -> Vec<(String, String)> {
    let pair = |(number, case): (u64, &&CleanCase)| {
        [(format!("{number}.in"), case.input.clone()), (format!("{number}.out"), case.output())]
    };
    (1..).zip(cases).flat_map(pair).collect()
}
