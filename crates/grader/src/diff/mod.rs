//! Comparing two runs: pair what they have left behind, and then classify each pair.
//!
//! `outputs` does so for the files that any program has written. A table is just rows: [`Matching`]
//! pairs them, for `diff`, `judge --baseline` and `bench --baseline` alike, once `solution_names`
//! has said which names stand for the same solution. [`ChangeKind`] says how two rows of a case
//! differ. A [`Comparison`] lists those differences, and an [`EarlierRun`] sums them up for each
//! solution.

mod change;
mod comparison;
mod earlier_run;
mod matching;
mod outputs;
mod solution_names;

use std::path::Path;

pub use change::{Change, ChangeCounts, ChangeKind};
pub use comparison::Comparison;
pub use earlier_run::{EarlierRun, Shift, SinceBaseline, SolutionChange};
use ladderpipe_io::TwoRuns;
pub(crate) use matching::Matching;
pub use outputs::{OutputChange, OutputComparison};

use crate::error::Error;

/// The comparison that two paths call for.
///
/// ```
/// use ladderpipe_grader::{Control, Diff};
///
/// let folder = tempfile::tempdir()?;
/// let [old, new] = ["old.txt", "new.txt"].map(|name| folder.path().join(name));
/// std::fs::write(&old, "1\n5\n")?;
/// std::fs::write(&new, "1\r\n6\r\n")?;
/// let Diff::Outputs(outputs) = Diff::open(&old, &new)? else { panic!("neither is a table") };
/// let mut lines = Vec::new();
/// outputs.run(&Control::new(), &mut |changes| Ok(lines.extend(changes.iter().map(|it| it.line))))?;
/// assert_eq!(lines, [Some(2)]);
/// # Ok::<(), ladderpipe_grader::Error>(())
/// ```
pub enum Diff {
    /// Two files, of which at least one has the header of a result table.
    Tables(Box<Comparison>),
    /// Any other two files, or two folders or archives.
    Outputs(OutputComparison),
}

impl Diff {
    /// `-` is standard input. It fails if either cannot be read, if they are not of one kind, or as
    /// [`Comparison::of`] does.
    pub fn open(old: &Path, new: &Path) -> Result<Self, Error> {
        Ok(match TwoRuns::open(old, new)? {
            TwoRuns::Tables(old, new) => Self::Tables(Comparison::of_tables(old, new)?.into()),
            TwoRuns::Outputs(pairs) => Self::Outputs(OutputComparison(pairs)),
        })
    }
}
