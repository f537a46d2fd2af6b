//! Writing cases of our own making, with their answers, to a CSV or a folder.

mod samples;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use ladderpipe_core::Problem;
use ladderpipe_io::WholeFile;
use rayon::prelude::*;

use self::samples::Samples;
pub use self::samples::Selection;
use crate::clean_case::{CSV_HEADER, CleanCase, csv_rows};
use crate::control::Control;
use crate::error::Error;

/// Makes cases with their answers.
///
/// ```
/// use ladderpipe_grader::{Generator, Problem, Selection};
///
/// let braids = Generator::new(Selection::Fresh { count: 2, seed: 7 })
///     .problem(Problem::Ladder)
///     .family("braid");
/// let mut csv = Vec::new();
/// assert_eq!(braids.write_csv(&mut csv)?, 2);
/// assert!(csv.starts_with(b"id,problem,input,expected\n001-braid,15684,"));
/// # Ok::<(), ladderpipe_grader::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Generator {
    selection: Selection,
    problems: Vec<Problem>,
    family: Option<String>,
    is_distinct: bool,
    force: bool,
    control: Control,
}

impl Generator {
    /// It makes cases of every problem in turn, and of every family.
    pub fn new(selection: Selection) -> Self {
        let problems = Problem::ALL.into();
        Self {
            selection,
            problems,
            family: None,
            is_distinct: false,
            force: false,
            control: Control::new(),
        }
    }

    /// Makes only cases of this problem.
    pub fn problem(self, problem: Problem) -> Self {
        Self { problems: vec![problem], ..self }
    }

    /// Makes only cases of the family with this name.
    pub fn family(self, name: &str) -> Self {
        Self { family: Some(name.into()), ..self }
    }

    /// Sets whether it passes over a case that it has made already. Writing then fails, before it
    /// has begun, if there are not so many different ones.
    pub fn distinct(self, is_distinct: bool) -> Self {
        Self { is_distinct, ..self }
    }

    /// Lets it replace files in a folder that have other contents.
    pub fn force(self, force: bool) -> Self {
        Self { force, ..self }
    }

    /// Sets who hears of its progress, and what stops it.
    pub fn control(self, control: Control) -> Self {
        Self { control, ..self }
    }

    /// Writes a row for each case, and returns their number. It fails if the family is unknown, or
    /// if `out` does.
    pub fn write_csv(&self, out: &mut impl Write) -> Result<u64, Error> {
        let samples = self.samples()?;
        out.write_all(CSV_HEADER)?;
        samples.for_each_block(&self.control, |block| Ok(out.write_all(&csv_rows(block)?)?))
    }

    /// Writes an `.in` and an `.out` for each case, and returns the number of cases. It fails if the
    /// family is unknown or a file cannot be written, and writes nothing if another is in the way.
    /// However it ends, no input is left beside the answer to another.
    pub fn write_folder(&self, folder: &Path) -> Result<u64, Error> {
        let samples = self.samples()?;
        if !self.force && folder.exists() {
            samples
                .for_each_block(&self.control, |block| each_pair(folder, block, check_places))?;
        }
        samples.for_each_block(&self.control, |block| each_pair(folder, block, write_pair))
    }

    fn samples(&self) -> Result<Samples, Error> {
        let samples = Samples::new(self.selection, &self.problems, self.family.as_deref())?;
        if self.is_distinct { samples.without_repeats(&self.control) } else { Ok(samples) }
    }
}

/// The path and the text of an input, and then of its answer.
type FilePair<'a> = [(PathBuf, &'a str); 2];

fn each_pair(
    folder: &Path,
    block: &[CleanCase],
    visit: fn(FilePair<'_>) -> Result<(), Error>,
) -> Result<(), Error> {
    block.par_iter().try_for_each(|case| {
        let path = |extension| folder.join(format!("{}.{extension}", case.id));
        visit([(path("in"), &case.input), (path("out"), &case.output())])
    })
}

fn check_places(pair: FilePair<'_>) -> Result<(), Error> {
    let is_taken = |(path, text): &(PathBuf, &str)| {
        path.exists() && !fs::read(path).is_ok_and(|old| old == text.as_bytes())
    };
    pair.into_iter().find(is_taken).map_or(Ok(()), |(path, _)| Err(Error::InTheWay(path)))
}

fn write_pair([input, answer]: FilePair<'_>) -> Result<(), Error> {
    let cannot_write = |path: &Path, source| Error::CannotWrite { path: path.into(), source };
    let draft = |(path, text): &(PathBuf, &str)| {
        WholeFile::holding(path, text.as_bytes()).map_err(|source| cannot_write(path, source))
    };
    WholeFile::finish_pair(draft(&input)?, draft(&answer)?)
        .map_err(|source| cannot_write(&input.0, source))
}
