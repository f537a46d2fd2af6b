//! Comparing solutions with how they did in an earlier run of `judge`.

use std::collections::HashMap;
use std::path::Path;

use ladderpipe_io::report::{Status, Tone};
use ladderpipe_io::{Verdict, read_results};
use serde::Serialize;

use crate::error::Error;
use crate::{Judged, Judgement};

/// The table of an earlier run, as the measure of a later one.
///
/// ```no_run
/// use ladderpipe_grader::{CaseSets, EarlierRun, Finder, Judge};
///
/// let earlier = EarlierRun::read("old.csv".as_ref())?;
/// let changed = Finder::new().after(earlier.solutions()).find(&["15684/kim.py"], &[] as &[&str])?;
/// let judgement = Judge::new().run_each(&changed.found, &CaseSets::suites(&changed.problems()))?;
/// assert!(!earlier.changes_in(&judgement).iter().any(|change| change.is_regression()));
/// # Ok::<(), ladderpipe_grader::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct EarlierRun {
    solutions: HashMap<String, EarlierSolution>,
}

#[derive(Clone, Debug, Default)]
struct EarlierSolution {
    by_case: HashMap<String, Verdict>,
    first_failure: Option<Verdict>,
}

/// A solution that does otherwise than it did, or is new.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SolutionChange {
    /// Its path or its command.
    pub solution: String,
    /// Which way it has changed.
    pub shift: Shift,
    /// Its verdict then, unless it is new.
    pub old: Option<Verdict>,
    /// Its verdict now.
    pub new: Verdict,
    /// The case that shows it: one that it passed before if it is worse, and else its first failure.
    pub case: Option<String>,
    /// The name of its mistake, if the evidence fits one.
    pub mistake: Option<&'static str>,
}

/// Which way a solution has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Shift {
    /// It passed, or passed a case that it now fails.
    Worse,
    /// The earlier run has no verdict on it.
    New,
    /// It failed, and now passes.
    Fixed,
    /// It still fails, but passes a case that it failed.
    Better,
    /// It fails in another way.
    Changed,
}

impl EarlierRun {
    /// It fails if the table cannot be read, or was not written by `judge`.
    pub fn read(table: &Path) -> Result<Self, Error> {
        let mut solutions: HashMap<String, EarlierSolution> = HashMap::new();
        for row in read_results(table)? {
            let Some(verdict) = row.verdict.filter(|_| !row.solution.is_empty()) else {
                return Err(Error::NoSolutionsInTable(table.into()));
            };
            let solution = solutions.entry(plain_name(&row.solution)).or_default();
            if is_failure(verdict) {
                solution.first_failure.get_or_insert(verdict);
            }
            solution.by_case.insert(row.id, verdict);
        }
        Ok(Self { solutions })
    }

    /// The names of its solutions, in no order.
    pub fn solutions(&self) -> impl Iterator<Item = &str> {
        self.solutions.keys().map(String::as_str)
    }

    /// In the order of the judgement. A solution that is not in it, or that could not be judged,
    /// has no change.
    pub fn changes_in(&self, judgement: &Judgement) -> Vec<SolutionChange> {
        let judged = judgement.solutions.iter().filter(|it| it.verdict() != Verdict::Invalid);
        judged.filter_map(|judged| self.change_of(judged)).collect()
    }

    fn change_of(&self, judged: &Judged) -> Option<SolutionChange> {
        let earlier = self.solutions.get(&plain_name(&judged.name));
        let old = earlier.and_then(EarlierSolution::verdict);
        let new = judged.verdict();
        let mut case = judged.first_failure().map(|row| row.case.id.clone());
        let shift = match (earlier, old) {
            (Some(earlier), Some(old)) if old != Verdict::Accepted && new != Verdict::Accepted => {
                if let Some(lost) = earlier.first_lost_case(judged, old) {
                    case = Some(lost.into());
                    Shift::Worse
                } else if earlier.has_gained_a_case(judged, old) {
                    Shift::Better
                } else {
                    (old != new).then_some(Shift::Changed)?
                }
            }
            (_, None) => Shift::New,
            (_, Some(old)) if old == new => return None,
            _ if new == Verdict::Accepted => Shift::Fixed,
            _ => Shift::Worse,
        };
        let case = case.filter(|_| new != Verdict::CompileError);
        Some(SolutionChange {
            solution: judged.name.clone(),
            shift,
            old,
            new,
            case,
            mistake: judged.mistake(),
        })
    }
}

impl EarlierSolution {
    /// `None` if it could not be judged.
    fn verdict(&self) -> Option<Verdict> {
        let has_passed = self.by_case.values().any(|verdict| verdict.passes());
        self.first_failure.or(has_passed.then_some(Verdict::Accepted))
    }

    /// Where a slow program passes its limit depends on the machine, so that is no loss.
    fn first_lost_case<'a>(&self, judged: &'a Judged, old: Verdict) -> Option<&'a str> {
        let failures = judged.rows().filter(|row| row.result.is_failure());
        let mut lost = failures.filter(|row| self.of(&row.case.id).is_some_and(Verdict::passes));
        let counts = |verdict| old != Verdict::TimeLimit || verdict != Verdict::TimeLimit;
        Some(&lost.find(|row| counts(row.result.verdict))?.case.id)
    }

    fn has_gained_a_case(&self, judged: &Judged, old: Verdict) -> bool {
        let is_still_slow = old == Verdict::TimeLimit && judged.verdict() == old;
        let mut passed = judged.rows().filter(|row| row.result.verdict.passes());
        !is_still_slow && passed.any(|row| self.of(&row.case.id).is_some_and(is_failure))
    }

    fn of(&self, case: &str) -> Option<Verdict> {
        self.by_case.get(case.trim_ascii()).copied()
    }
}

impl SolutionChange {
    /// Whether it has got worse, or is new and fails.
    pub fn is_regression(&self) -> bool {
        self.status().tone == Tone::Bad
    }

    /// Its word, and how good the news is.
    pub fn status(&self) -> Status {
        match self.shift {
            Shift::Worse => Status { word: "worse", tone: Tone::Bad },
            Shift::New => Status { word: "new", tone: Status::from(self.new).tone },
            Shift::Fixed => Status { word: "fixed", tone: Tone::Good },
            Shift::Better => Status { word: "better", tone: Tone::Good },
            Shift::Changed => Status { word: "changed", tone: Tone::Neutral },
        }
    }
}

fn is_failure(verdict: Verdict) -> bool {
    Status::from(verdict).tone == Tone::Bad
}

/// Format 1 has the path as it was typed, and with the separator of the system that it ran on.
fn plain_name(solution: &str) -> String {
    solution.replace('\\', "/").trim_start_matches("./").into()
}
