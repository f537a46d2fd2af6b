//! The problems of one run of the judge, and the cases of each.
//!
//! A [`Catalogue`] knows the problems by name: the built-in ones, the folders that were given, and
//! the subfolders of a library. It sets up the [`Finder`], which gives each solution a name. A
//! [`CasePlan`] then opens what those names need, so that the outputs can be checked against its
//! files, and last does the long work of making the cases.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use ladderpipe_core::Problem;
use ladderpipe_io::{BytePairs, Message, ReadOptions, Reader};
use rayon::prelude::*;
use unicode_normalization::UnicodeNormalization;

use crate::control::{Control, Stage};
use crate::error::{Error, some_of};
use crate::folder::{Draw, FolderOpener, FolderSettings, ProblemFolder};
use crate::problem::{AnyProblem, CaseLoader, CaseSets, Cases};
use crate::solutions::{Finder, ProblemName, Submissions};

const NAMES_SHOWN: usize = 5;

/// The problem that a `--problem` stands for.
#[derive(Clone, Debug)]
pub enum ChosenProblem {
    /// The ladder or a pipe.
    BuiltIn(Problem),
    /// Any other.
    Folder(Arc<ProblemFolder>),
}

impl ChosenProblem {
    /// A built-in problem's number or name, or else the path of a folder.
    pub fn open(given: &Path, settings: &FolderSettings) -> Result<Self, Error> {
        Self::open_with(given, &FolderOpener::new(settings))
    }

    fn open_with(given: &Path, opener: &FolderOpener) -> Result<Self, Error> {
        match given.to_str().and_then(|text| text.parse().ok()) {
            Some(problem) => Ok(Self::BuiltIn(problem)),
            None if !given.exists() => Err(Error::UnknownProblem(given.into())),
            None => opener.open(given).map(Self::Folder),
        }
    }

    fn name(&self) -> String {
        match self {
            Self::BuiltIn(problem) => problem.name(),
            Self::Folder(folder) => folder.name(),
        }
    }

    fn built_in(&self) -> Option<Problem> {
        match self {
            Self::BuiltIn(problem) => Some(*problem),
            Self::Folder(_) => None,
        }
    }

    fn folder(&self) -> Option<&Arc<ProblemFolder>> {
        match self {
            Self::BuiltIn(_) => None,
            Self::Folder(folder) => Some(folder),
        }
    }
}

/// The problems that solutions may be for.
pub struct Catalogue {
    given: Vec<ChosenProblem>,
    library: Option<Library>,
    opener: FolderOpener,
    control: Control,
}

/// A folder with a subfolder for each problem.
struct Library {
    path: PathBuf,
    /// By name. The built-in suites are better than any folder's, so their names are not here.
    folders: BTreeMap<String, PathBuf>,
}

impl Library {
    fn list(path: &Path) -> Result<Self, Error> {
        let cannot_read = |source| Error::CannotRead { path: path.into(), source };
        let mut folders = BTreeMap::new();
        for entry in path.read_dir().map_err(cannot_read)? {
            let folder = entry.map_err(cannot_read)?.path();
            let name: String =
                folder.file_name().unwrap_or_default().to_string_lossy().nfc().collect();
            if folder.is_dir() && !name.starts_with('.') && name.parse::<Problem>().is_err() {
                folders.insert(name, folder);
            }
        }
        Ok(Self { path: path.into(), folders })
    }
}

impl Catalogue {
    /// Each of the `problems` is a built-in one, a name in the `library`, or the path of a folder.
    ///
    /// It fails if one is none of those, if its folder cannot be judged, or if two share a name.
    pub fn open(
        problems: &[PathBuf],
        library: Option<&Path>,
        settings: &FolderSettings,
    ) -> Result<Self, Error> {
        let library = library.map(Library::list).transpose()?;
        let opener = FolderOpener::new(settings);
        let mut given: Vec<ChosenProblem> = Vec::new();
        for typed in problems {
            let in_library = library.as_ref().and_then(|it| it.folders.get(typed.to_str()?));
            let problem = ChosenProblem::open_with(in_library.unwrap_or(typed), &opener)?;
            let path_of = |problem: &ChosenProblem| problem.folder()?.path().canonicalize().ok();
            match given.iter().find(|other| other.name() == problem.name()) {
                None => given.push(problem),
                Some(other) if path_of(other) == path_of(&problem) => {}
                Some(_) => {
                    let why = Message::new("catalogue-same-name").with("name", problem.name());
                    return Err(Error::Refused(why));
                }
            }
        }
        Ok(Self { given, library, opener, control: settings.control.clone() })
    }

    /// Leaves only the problems that were given by name.
    #[must_use]
    pub fn without_library(self) -> Self {
        Self { library: None, ..self }
    }

    /// Whether any of its problems is, or may be, from a folder.
    pub fn has_folders(&self) -> bool {
        self.library.is_some() || self.given.iter().any(|problem| problem.folder().is_some())
    }

    /// The folders that no solution may read.
    pub fn places(&self) -> Vec<PathBuf> {
        let folders =
            self.given.iter().filter_map(ChosenProblem::folder).map(|it| it.path().into());
        folders.chain(self.library.iter().map(|library| library.path.clone())).collect()
    }

    /// A finder that knows these problems. It passes over their own programs, unless one of the
    /// paths that it is to be given leads to those.
    pub fn finder(&self, paths: &[PathBuf]) -> Finder {
        let mut finder = Finder::new();
        let mut own_places = Vec::new();
        for problem in &self.given {
            finder = match problem {
                ChosenProblem::BuiltIn(problem) => finder.problem(*problem),
                ChosenProblem::Folder(folder) => {
                    own_places.extend(folder.own_places());
                    finder.problem(ProblemName::new(&folder.name(), folder.title()))
                }
            };
        }
        if let Some(library) = &self.library {
            own_places.push(library.path.clone());
            finder = finder.library(library.folders.keys().cloned());
        }
        let asked_for: Vec<PathBuf> =
            paths.iter().filter_map(|it| it.canonicalize().ok()).collect();
        own_places.retain(|place| {
            let Ok(place) = place.canonicalize() else { return false };
            !asked_for.iter().any(|path| path.starts_with(&place))
        });
        finder.pass_over_programs(own_places)
    }

    /// Adds the names that a path could have held, if the finder has failed for want of one.
    pub fn explain(&self, error: Error) -> Error {
        if !self.has_folders() || !matches!(error, Error::NoProblem | Error::OnlyOtherProblems) {
            return error;
        }
        let mut names: Vec<String> = self.given.iter().map(ChosenProblem::name).collect();
        let mut message = Message::new("catalogue-problems");
        if let Some(library) = &self.library {
            names.extend(library.folders.keys().cloned());
            message =
                Message::new("catalogue-problems-of-library").with("path", library.path.display());
        }
        let known = match names.len() {
            0 => Message::new("catalogue-no-problems"),
            count => Message::verbatim(some_of(&names[..count.min(NAMES_SHOWN)], count)),
        };
        Error::Refused(message.saying("error", error.message()).saying("known", known))
    }

    /// Opens the problems of these solutions, and lists the user's own cases. The solutions to a
    /// problem of the library that cannot be judged are left out.
    pub fn plan(
        &self,
        solutions: &mut Submissions,
        wanted: WantedCases,
    ) -> Result<CasePlan, Error> {
        let mut problems = Vec::new();
        for name in solutions.problem_names() {
            match self.problem_called(&name, &wanted) {
                Ok(problem) => problems.push(problem),
                Err(Error::Unjudgeable { why, .. }) if self.given_called(&name).is_none() => {
                    solutions.leave_out(&name, why);
                }
                Err(error) => return Err(error),
            }
        }
        for folder in problems.iter().filter_map(ChosenProblem::folder) {
            folder.check_sandbox()?;
        }
        let own = self.list_own_cases(&problems, &wanted)?;
        let class_seed =
            wanted.is_for_marks.then(|| wanted.seed.unwrap_or_else(|| solutions.digest()));
        let has_unnamed_solution = solutions.found.iter().any(|it| it.problem_name().is_none());
        Ok(CasePlan {
            problems,
            own,
            draw: Draw { seed: class_seed.or(wanted.seed), is_for_marks: wanted.is_for_marks },
            has_unnamed_solution,
            has_solution_on_trial: wanted.is_for_marks && has_unnamed_solution,
            control: self.control.clone(),
        })
    }

    fn given_called(&self, name: &str) -> Option<&ChosenProblem> {
        self.given.iter().find(|problem| problem.name() == name)
    }

    fn problem_called(&self, name: &str, wanted: &WantedCases) -> Result<ChosenProblem, Error> {
        let in_library = self.library.as_ref().and_then(|library| library.folders.get(name));
        let problem = match self.given_called(name) {
            Some(given) => given.clone(),
            None => {
                ChosenProblem::open_with(in_library.map_or(name.as_ref(), |it| it), &self.opener)?
            }
        };
        if let Some(folder) = problem.folder().filter(|_| wanted.sources.is_empty()) {
            folder.check_for_cases()?;
        }
        Ok(problem)
    }

    /// Cases that are only bytes do not say which problem they are for, so there must be just one.
    fn list_own_cases(
        &self,
        problems: &[ChosenProblem],
        wanted: &WantedCases,
    ) -> Result<OwnCases, Error> {
        let sources = &wanted.sources;
        let built_in: Vec<Problem> = problems.iter().filter_map(ChosenProblem::built_in).collect();
        if sources.is_empty() {
            return Ok(OwnCases::None);
        }
        if built_in.is_empty() && problems.len() == 1 {
            let sources: Vec<&Path> = sources.iter().map(PathBuf::as_path).collect();
            let pairs = BytePairs::list(&sources, ReadOptions::default())?;
            return if pairs.pairs.is_empty() {
                Err(Error::NoCase)
            } else {
                Ok(OwnCases::Bytes(pairs))
            };
        }
        if built_in.is_empty() && !problems.is_empty() {
            return Err(Error::Refused(Message::new("catalogue-cases-for-several")));
        }
        let mut options = ReadOptions::default();
        options.strict = wanted.is_strict;
        options.problem = self.given.iter().find_map(ChosenProblem::built_in);
        let loader = CaseLoader::open(sources, options, &built_in)?;
        let loader = loader.control(self.control.clone());
        let loader = match wanted.timeout {
            Some(timeout) => loader.timeout(timeout),
            None => loader,
        };
        Ok(OwnCases::Puzzles(Box::new(loader)))
    }
}

/// Which cases the solutions are to be judged on. Start from the default.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct WantedCases {
    /// The user's own, in place of a suite or of a folder's tests.
    pub sources: Vec<PathBuf>,
    /// Whether a ladder or a grid among those is faulty if it is past the statement's bounds.
    pub is_strict: bool,
    /// How long our solver may take over one, in place of a minute.
    pub timeout: Option<Duration>,
    /// Whether they give a class its marks. They then include fresh ones, and no faulty one counts.
    pub is_for_marks: bool,
    /// The seed of the cases that are made. For marks it is otherwise a digest of the solutions.
    pub seed: Option<u64>,
}

enum OwnCases {
    None,
    Puzzles(Box<CaseLoader>),
    Bytes(BytePairs),
}

/// The problems that some solutions are for, with their cases listed but not yet made.
pub struct CasePlan {
    problems: Vec<ChosenProblem>,
    own: OwnCases,
    draw: Draw,
    has_unnamed_solution: bool,
    has_solution_on_trial: bool,
    control: Control,
}

impl CasePlan {
    /// The reader of the user's own ladders and grids, which knows the files that hold them.
    pub fn reader(&self) -> Option<&Reader> {
        match &self.own {
            OwnCases::Puzzles(loader) => Some(loader.reader()),
            _ => None,
        }
    }

    /// The files among the user's own cases that hold none.
    pub fn skipped_files(&self) -> &[String] {
        match &self.own {
            OwnCases::Puzzles(loader) => loader.reader().skipped_files(),
            OwnCases::Bytes(pairs) => &pairs.skipped_files,
            OwnCases::None => &[],
        }
    }

    /// All the other files that the cases come from.
    pub fn files(&self) -> Vec<PathBuf> {
        let mut files: Vec<PathBuf> = self.folders().flat_map(|folder| folder.files()).collect();
        if let OwnCases::Bytes(pairs) = &self.own {
            files.extend(pairs.paths());
        }
        files
    }

    /// Whether every case is one that somebody has stored, and none is from a suite or a generator.
    pub fn are_all_stored(&self) -> bool {
        let is_stored = |it: &ChosenProblem| it.folder().is_some_and(|it| !it.has_generator());
        !matches!(self.own, OwnCases::None) || self.problems.iter().all(is_stored)
    }

    /// A warning for each problem on which [`Judge::stress`](crate::Judge::stress) would try nothing.
    pub fn warnings_for_stress(&self) -> Vec<Message> {
        let warning = |folder: &Arc<ProblemFolder>| {
            Message::new("catalogue-no-stress").with("path", folder.path().display())
        };
        self.folders().filter(|folder| !folder.can_make_cases()).map(warning).collect()
    }

    fn folders(&self) -> impl Iterator<Item = &Arc<ProblemFolder>> {
        self.problems.iter().filter_map(ChosenProblem::folder)
    }

    /// Makes the cases. If a folder's programs fail, its solutions alone go without a verdict.
    pub fn make(mut self) -> Result<CaseSets, Error> {
        let (mut sets, own_pairs) = match std::mem::replace(&mut self.own, OwnCases::None) {
            OwnCases::Puzzles(loader) => (self.load_puzzles(*loader)?, None),
            OwnCases::Bytes(pairs) => (self.suites(), Some(pairs)),
            OwnCases::None => (self.suites(), None),
        };
        let folders: Vec<_> = self.folders().collect();
        let building = self.control.begin(Stage::Building, None);
        folders.par_iter().with_max_len(1).for_each(|folder| folder.build_programs());
        drop(building);
        let making = self.control.begin(Stage::Making, Some(folders.len() as u64));
        for folder in folders {
            let cases = match folder.make_cases(own_pairs.as_ref(), self.draw) {
                Ok((cases, warnings)) => {
                    sets.warnings.extend(warnings);
                    cases
                }
                Err(Error::BrokenProblem(why)) => Cases::in_trouble(Arc::clone(folder) as _, why),
                Err(error) => return Err(error),
            };
            making.advance(cases.list.len() as u64, 1);
            sets.add(&**folder, cases);
        }
        sets.put_in_order(&self.problems.iter().map(ChosenProblem::name).collect::<Vec<_>>());
        Ok(sets)
    }

    fn suites(&self) -> CaseSets {
        let mut sets = CaseSets::default();
        for problem in self.problems.iter().filter_map(ChosenProblem::built_in) {
            let cases = match self.class_seed() {
                Some(seed) => Cases::suite_and_fresh(problem, seed),
                None => Cases::suite(problem),
            };
            sets.add(&problem, cases);
        }
        sets
    }

    fn load_puzzles(&self, loader: CaseLoader) -> Result<CaseSets, Error> {
        let mut sets = match self.class_seed() {
            Some(seed) => CaseSets::load_for_class(loader, self.has_unnamed_solution, seed)?,
            None => CaseSets::load(loader)?,
        };
        if let Some(first) = self.problems.iter().find_map(ChosenProblem::built_in)
            && (self.has_solution_on_trial || self.folders().next().is_some())
        {
            sets.reserve_others_for(&first);
        }
        Ok(sets)
    }

    fn class_seed(&self) -> Option<u64> {
        self.draw.seed.filter(|_| self.draw.is_for_marks)
    }
}
