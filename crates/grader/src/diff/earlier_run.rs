//! Comparing solutions with how they did in an earlier run of `judge`.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use ladderpipe_io::report::{Status, Tone};
use ladderpipe_io::{Message, ResultTable, Verdict};
use serde::Serialize;

use super::change::{ChangeKind, Outcome, TimeLimit, change_of_outcome};
use super::matching::Matching;
use super::solution_names::{SolutionName, old_places, real_file};
use crate::error::{Error, some_of};
use crate::judge::{Judged, Judgement};

const NAMES_IN_WARNING: usize = 3;

/// The table of an earlier run, as the measure of a later one.
///
/// ```
/// use ladderpipe_grader::{Cases, EarlierRun, Judge, Problem, Shift, Submission};
/// # if cfg!(windows) { return Ok(eprintln!("not run: it uses a command of Unix")); }
///
/// let suite = Cases::suite(Problem::Pipe).into();
/// let judge = Judge::new().max_failures(1).diagnose(false);
/// let judgement = judge.run_each(&[Submission::command("echo -5")], &suite)?;
/// let first_case = &judgement.solutions[0].cases[0].case.id;
///
/// let folder = tempfile::tempdir()?;
/// let old = folder.path().join("old.csv");
/// std::fs::write(&old, format!("id,solution,verdict\n{first_case},echo -5,AC\n"))?;
/// let since = EarlierRun::read(&old)?.compare(&judgement, &[] as &[&str]);
/// assert_eq!(since.changes[0].shift, Shift::Worse);
/// # Ok::<(), ladderpipe_grader::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct EarlierRun {
    table: ResultTable,
    names: Vec<SolutionName>,
    /// For each name, the places of its rows.
    places: Vec<Vec<usize>>,
}

/// How a run stands to its baseline.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct SinceBaseline {
    /// In the order of the judgement. A solution that could not be judged has none.
    pub changes: Vec<SolutionChange>,
    /// The solutions that were compared on only some of the cases that matter.
    pub partly_compared: Vec<String>,
    /// The baseline's solutions that were among the files, and yet were not judged.
    pub passed_over: Vec<String>,
    /// The number that were judged.
    pub solutions: usize,
}

/// A solution that does otherwise than it did, is new, or cannot be compared.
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
    /// No case was tried in both runs.
    Unsure,
}

impl EarlierRun {
    /// It fails if the table cannot be read, has no row, or was not written by `judge`.
    pub fn read(path: &Path) -> Result<Self, Error> {
        let table = ResultTable::read(path)?;
        let is_not_judged =
            table.rows().any(|row| row.verdict.is_none() || row.solution.is_empty());
        if is_not_judged || table.count() == 0 {
            return Err(Error::NoSolutionsInTable(path.into()));
        }
        let mut by_name: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
        for (place, row) in table.rows().enumerate() {
            by_name.entry(row.solution).or_default().push(place);
        }
        let names = SolutionName::of_each(by_name.keys().copied(), Some(path));
        let places = by_name.into_values().collect();
        Ok(Self { table, names, places })
    }

    /// The names of its solutions, as they are reached from the current folder.
    pub fn solutions(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(|name| name.plain.as_str())
    }

    /// `files` are the sources that the run has found, whether it has judged them or not.
    pub fn compare(
        &self,
        judgement: &Judgement,
        files: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> SinceBaseline {
        let names = judgement.solutions.iter().map(|judged| judged.name.as_str());
        let old_places = old_places(&self.names, &SolutionName::of_each(names, None));
        let mut since = SinceBaseline { solutions: old_places.len(), ..SinceBaseline::default() };
        for (judged, old_place) in judgement.solutions.iter().zip(&old_places) {
            let old = old_place.map(|place| self.rows_of(place)).unwrap_or_default();
            since.add(judged, &old, &rows_of(judged));
        }
        let found: HashSet<PathBuf> =
            files.into_iter().filter_map(|file| real_file(file.as_ref())).collect();
        let were_judged: HashSet<usize> = old_places.into_iter().flatten().collect();
        for (place, name) in self.names.iter().enumerate() {
            let is_found = |file: &PathBuf| file.ancestors().any(|start| found.contains(start));
            if !were_judged.contains(&place) && name.file.as_ref().is_some_and(is_found) {
                since.passed_over.push(name.plain.clone());
            }
        }
        since
    }

    fn rows_of(&self, solution: usize) -> Vec<CaseOutcome<'_>> {
        let rows = self.places[solution].iter().map(|&place| self.table.row(place));
        rows.map(|row| CaseOutcome { id: row.id, problem: row.problem, outcome: Outcome::of(row) })
            .collect()
    }
}

/// What a solution did on one case.
#[derive(Clone, Copy)]
struct CaseOutcome<'a> {
    id: &'a str,
    /// Empty if the table does not say.
    problem: &'a str,
    outcome: Outcome,
}

fn rows_of(judged: &Judged) -> Vec<CaseOutcome<'_>> {
    let outcomes = judged.rows().map(|row| {
        let time_ms = row.result.resources.map(|used| used.cpu_time.as_secs_f64() * 1e3);
        let outcome = Outcome { verdict: row.result.verdict, time_ms };
        CaseOutcome { id: &row.case.id, problem: &row.case.label, outcome }
    });
    outcomes.collect()
}

/// A case of the new run, with what the solution did on it before if the old run has it.
struct CaseInBoth<'a> {
    id: &'a str,
    old: Option<Outcome>,
    new: Outcome,
}

impl CaseInBoth<'_> {
    /// In the order of the new rows. A faulty case says nothing about the solution, and is left out.
    fn all<'a>(old: &[CaseOutcome<'_>], new: &[CaseOutcome<'a>]) -> Vec<CaseInBoth<'a>> {
        let new_key = |place: usize| ResultTable::plain_text(new[place].id);
        let old_key = |place: usize| ResultTable::plain_text(old[place].id);
        let matching = Matching::new(new.len(), &new_key, old.len(), &old_key);
        let in_both = |(place, new): (usize, &CaseOutcome<'a>)| {
            // Two problems may both have a case called `1`.
            let is_of_its_problem = |old: &CaseOutcome<'_>| {
                let problems = [old.problem, new.problem].map(ResultTable::plain_text);
                old.problem.is_empty() || problems[0] == problems[1]
            };
            let old = matching.partner(place).map(|partner| old[partner]).filter(is_of_its_problem);
            CaseInBoth { id: new.id, old: old.map(|old| old.outcome), new: new.outcome }
        };
        let is_sound = |case: &CaseInBoth<'_>| {
            case.old.iter().chain([&case.new]).all(|it| it.verdict != Verdict::Invalid)
        };
        new.iter().enumerate().map(in_both).filter(is_sound).collect()
    }

    fn was_tried_before(&self) -> bool {
        self.old.is_some_and(|old| old.verdict != Verdict::Skipped)
    }

    /// Whether it would show that the solution is worse, if only both runs had tried it. A slow
    /// solution is stopped at a case that depends on the machine.
    fn may_hide_a_loss(&self, was_slow: bool) -> bool {
        match self.new.verdict {
            Verdict::Skipped => !was_slow && self.old.is_some_and(|old| old.verdict.passes()),
            Verdict::TimeLimit if was_slow => false,
            verdict => is_failure(verdict) && !self.was_tried_before(),
        }
    }
}

impl SinceBaseline {
    fn add(&mut self, judged: &Judged, old_rows: &[CaseOutcome<'_>], rows: &[CaseOutcome<'_>]) {
        let Some(new) = verdict_on_all(rows) else { return };
        let old = verdict_on_all(old_rows);
        let cases = CaseInBoth::all(old_rows, rows);
        let limit = TimeLimit::reached_in(old_rows.iter().map(|row| row.outcome));
        let first_that_is = |kind| {
            let change = |case: &CaseInBoth<'_>| change_of_outcome(case.old?, case.new, limit);
            cases.iter().find(|case| change(case) == Some(kind))
        };
        let is_compared =
            |case: &CaseInBoth<'_>| case.was_tried_before() && case.new.verdict != Verdict::Skipped;
        let mut case = first_failure(rows).map(|row| row.id);
        let shift = match old {
            None => Shift::New,
            Some(_) if !cases.iter().any(is_compared) => Shift::Unsure,
            Some(old) if old.passes() && new.passes() => return,
            Some(old) if old.passes() => Shift::Worse,
            Some(_) if new.passes() => Shift::Fixed,
            Some(_) if first_that_is(ChangeKind::Failing).is_some() => {
                case = first_that_is(ChangeKind::Failing).map(|lost| lost.id);
                Shift::Worse
            }
            Some(old) => {
                if cases.iter().any(|case| case.may_hide_a_loss(limit.is_some())) {
                    self.partly_compared.push(judged.name.clone());
                }
                let is_still_slow = old == Verdict::TimeLimit && new == old;
                if first_that_is(ChangeKind::Fixed).is_some() && !is_still_slow {
                    Shift::Better
                } else if old != new {
                    Shift::Changed
                } else {
                    return;
                }
            }
        };
        let case = case.filter(|_| new != Verdict::CompileError).map(str::to_owned);
        let solution = judged.name.clone();
        let mistake = judged.mistake();
        self.changes.push(SolutionChange { solution, shift, old, new, case, mistake });
    }

    /// The number of solutions that have got worse, or are new and fail.
    pub fn regressions(&self) -> usize {
        self.changes.iter().filter(|change| change.is_regression()).count()
    }

    /// The number of solutions that share no case with the baseline.
    pub fn not_compared(&self) -> usize {
        self.changes.iter().filter(|change| change.shift == Shift::Unsure).count()
    }

    /// Whether the check must not pass for want of evidence: a solution shares no case with the
    /// baseline, or the baseline's solutions are there and none was judged.
    pub fn is_unsure(&self) -> bool {
        self.not_compared() > 0 || self.solutions == 0 && !self.passed_over.is_empty()
    }

    /// What the user should know.
    pub fn warnings(&self) -> Vec<Message> {
        let listed =
            |names: &[String]| some_of(&names[..names.len().min(NAMES_IN_WARNING)], names.len());
        let mut warnings = Vec::new();
        if !self.partly_compared.is_empty() {
            warnings.push(
                Message::new("diff-partly-compared").with("names", listed(&self.partly_compared)),
            );
        }
        if !self.passed_over.is_empty() {
            let warning =
                Message::new("diff-passed-over").counting("count", self.passed_over.len());
            warnings.push(warning.with("names", listed(&self.passed_over)));
        }
        warnings
    }
}

/// That of the first failure, or else `AC`. It is `None` if no case could be judged.
fn verdict_on_all(rows: &[CaseOutcome<'_>]) -> Option<Verdict> {
    let has_passed = rows.iter().any(|row| row.outcome.verdict.passes());
    first_failure(rows).map(|row| row.outcome.verdict).or(has_passed.then_some(Verdict::Accepted))
}

fn first_failure<'a>(rows: &[CaseOutcome<'a>]) -> Option<CaseOutcome<'a>> {
    rows.iter().copied().find(|row| is_failure(row.outcome.verdict))
}

fn is_failure(verdict: Verdict) -> bool {
    Status::from(verdict).tone == Tone::Bad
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
            Shift::Unsure => Status { word: "unsure", tone: Tone::Trouble },
        }
    }
}
