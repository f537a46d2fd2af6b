//! Comparing solutions with how they did in an earlier run of `judge`.

use std::collections::HashMap;
use std::path::Path;

use ladderpipe_io::report::{Status, Tone};
use ladderpipe_io::{ResultTable, Verdict};
use serde::Serialize;

use super::change::{ChangeKind, change_of_verdict};
use super::matching::Matching;
use crate::Judgement;
use crate::error::Error;

/// The table of an earlier run, as the measure of a later one.
///
/// ```
/// use ladderpipe_grader::{EarlierRun, Shift, Verdict};
///
/// let folder = tempfile::tempdir()?;
/// let old = folder.path().join("old.csv");
/// std::fs::write(&old, "id,solution,verdict\na,kim.py,AC\nb,kim.py,WA\n")?;
/// let now = [("a", Verdict::WrongAnswer), ("b", Verdict::WrongAnswer)];
/// let change = EarlierRun::read(&old)?.change_of("kim.py", &now, None).unwrap();
/// assert_eq!(change.shift, Shift::Worse);
/// # Ok::<(), ladderpipe_grader::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct EarlierRun {
    table: ResultTable,
    /// The places of each solution's rows.
    solutions: HashMap<String, Vec<usize>>,
}

/// The id of a case, and a solution's verdict on it.
type CaseVerdict<'a> = (&'a str, Verdict);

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
    pub fn read(path: &Path) -> Result<Self, Error> {
        let table = ResultTable::read(path)?;
        let mut solutions: HashMap<String, Vec<usize>> = HashMap::new();
        for (place, row) in table.rows().enumerate() {
            if row.verdict.is_none() || row.solution.is_empty() {
                return Err(Error::NoSolutionsInTable(path.into()));
            }
            solutions.entry(plain_name(row.solution)).or_default().push(place);
        }
        Ok(Self { table, solutions })
    }

    /// The names of its solutions, in no order.
    pub fn solutions(&self) -> impl Iterator<Item = &str> {
        self.solutions.keys().map(String::as_str)
    }

    /// In the order of the judgement. A solution that is not in it, or that could not be judged,
    /// has no change.
    pub fn changes_in(&self, judgement: &Judgement) -> Vec<SolutionChange> {
        let changes = judgement.solutions.iter().filter_map(|judged| {
            let rows: Vec<_> =
                judged.rows().map(|row| (&*row.case.id, row.result.verdict)).collect();
            self.change_of(&judged.name, &rows, judged.mistake())
        });
        changes.collect()
    }

    /// How a solution has changed, given its verdict on each case now, in order. It is `None` if
    /// the solution does as it did, or could not be judged.
    pub fn change_of(
        &self,
        solution: &str,
        rows: &[(&str, Verdict)],
        mistake: Option<&'static str>,
    ) -> Option<SolutionChange> {
        let old_rows = self.rows_of(solution);
        let old = verdict_on_all(&old_rows);
        let new = verdict_on_all(rows)?;
        let mut case = first_failure(rows).map(|(id, _)| id);
        let shift = match old {
            None => Shift::New,
            Some(old) if old.passes() && new.passes() => return None,
            Some(old) if old.passes() => Shift::Worse,
            Some(_) if new.passes() => Shift::Fixed,
            Some(old) => {
                let cases = changed_cases(&old_rows, rows);
                // Where a slow program passes its limit depends on the machine, so that is no news.
                let is_still_slow = |now| old == Verdict::TimeLimit && now == old;
                let is_lost = |case: &&ChangedCase<'_>| {
                    case.kind == ChangeKind::Failing && !is_still_slow(case.verdict)
                };
                let is_gained = |case: &ChangedCase<'_>| case.kind == ChangeKind::Fixed;
                if let Some(lost) = cases.iter().find(is_lost) {
                    case = Some(lost.id);
                    Shift::Worse
                } else if cases.iter().any(is_gained) && !is_still_slow(new) {
                    Shift::Better
                } else {
                    (old != new).then_some(Shift::Changed)?
                }
            }
        };
        let case = case.filter(|_| new != Verdict::CompileError).map(str::to_owned);
        Some(SolutionChange { solution: solution.into(), shift, old, new, case, mistake })
    }

    fn rows_of(&self, solution: &str) -> Vec<CaseVerdict<'_>> {
        let places = self.solutions.get(&plain_name(solution)).into_iter().flatten();
        let rows = places.map(|&place| self.table.row(place));
        rows.filter_map(|row| Some((row.id, row.verdict?))).collect()
    }
}

/// A case on which a solution's verdict has changed.
struct ChangedCase<'a> {
    id: &'a str,
    kind: ChangeKind,
    /// The verdict now.
    verdict: Verdict,
}

/// In the order of the new rows. A faulty case says nothing about the solution, and is left out.
fn changed_cases<'a>(old: &[CaseVerdict<'_>], new: &[CaseVerdict<'a>]) -> Vec<ChangedCase<'a>> {
    let new_key = |place: usize| new[place].0.trim_ascii();
    let matching = Matching::new(new.len(), &new_key, old.len(), &|place| old[place].0);
    let mut cases = Vec::new();
    for (place, &(id, verdict)) in new.iter().enumerate() {
        if let Some((_, before)) = matching.partner(place).map(|partner| old[partner])
            && ![before, verdict].contains(&Verdict::Invalid)
            && let Some(kind) = change_of_verdict(before, verdict)
        {
            cases.push(ChangedCase { id, kind, verdict });
        }
    }
    cases
}

/// That of the first failure, or else `AC`. It is `None` if no case could be judged.
fn verdict_on_all(rows: &[CaseVerdict<'_>]) -> Option<Verdict> {
    let has_passed = rows.iter().any(|(_, verdict)| verdict.passes());
    first_failure(rows).map(|(_, verdict)| verdict).or(has_passed.then_some(Verdict::Accepted))
}

fn first_failure<'a>(rows: &[CaseVerdict<'a>]) -> Option<CaseVerdict<'a>> {
    rows.iter().copied().find(|&(_, verdict)| Status::from(verdict).tone == Tone::Bad)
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

/// Format 1 has the path as it was typed, and with the separator of the system that it ran on.
fn plain_name(solution: &str) -> String {
    solution.replace('\\', "/").trim_start_matches("./").into()
}
