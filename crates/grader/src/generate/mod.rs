//! Writing cases of our own making, with their answers, to a CSV or a folder.

mod samples;

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::Path;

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

    /// Lets it replace files that are not of its own making.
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

    /// Fails if a CSV written at `path` would replace somebody's work. A table with our own header
    /// is taken for an earlier run's.
    pub fn check_csv_place(&self, path: &Path) -> Result<(), Error> {
        if self.force || !path.is_file() {
            return Ok(());
        }
        let mut start = Vec::new();
        let read = File::open(path)
            .and_then(|old| old.take(CSV_HEADER.len() as u64).read_to_end(&mut start));
        if read.is_ok() && CSV_HEADER.starts_with(&start) {
            Ok(())
        } else {
            Err(Error::InTheWay(path.into()))
        }
    }

    /// Writes an `.in` and an `.out` for each case, and returns the number of cases. It fails if the
    /// family is unknown or a file cannot be written, and writes nothing if another is in the way.
    pub fn write_folder(&self, folder: &Path) -> Result<u64, Error> {
        let samples = self.samples()?;
        if !self.force && folder.exists() {
            samples.for_each_block(&self.control, |block| each_file(folder, block, check_place))?;
        }
        samples.for_each_block(&self.control, |block| each_file(folder, block, write_file))
    }

    fn samples(&self) -> Result<Samples, Error> {
        let samples = Samples::new(self.selection, &self.problems, self.family.as_deref())?;
        if self.is_distinct { samples.without_repeats(&self.control) } else { Ok(samples) }
    }
}

/// Calls `visit` with the path and the text of each file.
fn each_file(
    folder: &Path,
    block: &[CleanCase],
    visit: fn(&Path, &str) -> Result<(), Error>,
) -> Result<(), Error> {
    block.par_iter().try_for_each(|case| {
        visit(&folder.join(format!("{}.in", case.id)), &case.input)?;
        visit(&folder.join(format!("{}.out", case.id)), &case.output())
    })
}

fn check_place(path: &Path, text: &str) -> Result<(), Error> {
    let is_free = !path.exists() || fs::read(path).is_ok_and(|old| old == text.as_bytes());
    if is_free { Ok(()) } else { Err(Error::InTheWay(path.into())) }
}

fn write_file(path: &Path, text: &str) -> Result<(), Error> {
    let written = WholeFile::holding(path, text.as_bytes()).and_then(WholeFile::finish);
    written.map_err(|source| Error::CannotWrite { path: path.into(), source })
}
