//! What is known only at the end of a run, and its scoreboard on a terminal.

use std::time::Duration;

use ladderpipe_messages::Message;

use super::aligned::{AlignedTable, Column};
use super::audit_page::{CoverageSheet, FindingGroup};
use super::row::Status;
use crate::picture::Picture;
use crate::verdict::Verdict;
use crate::wording::visible;

/// What a table says besides its rows. Only the formats for a person show it.
#[derive(Default)]
pub struct Summary {
    /// The problems that the run has turned out to be of, which a page names after its sources.
    pub subtitle: Option<String>,
    /// One sentence on how it went. It holds no time, so that a report repeats byte for byte.
    pub headline: Message,
    /// The run's warnings, which a page repeats.
    pub warnings: Vec<Message>,
    /// The number of rows with each status that occurs.
    pub counts: Vec<(Status, u64)>,
    /// For a class, a line for each solution, the best first.
    pub scoreboard: Vec<Standing>,
    /// For a class that is marked, its students.
    pub class: Option<ClassOverview>,
    /// What a person should look at first.
    pub findings: Vec<Finding>,
    /// For an audit, its findings by their sort.
    pub to_mend: Vec<FindingGroup>,
    /// For the page of an audit, one for each problem.
    pub coverage: Vec<CoverageSheet>,
}

/// The marks of a class, as its page shows them.
pub struct ClassOverview {
    /// Their names.
    pub problems: Vec<String>,
    /// Everybody.
    pub students: Vec<OverviewRow>,
    /// The commonest first.
    pub mistakes: Vec<CommonMistake>,
    /// What the teacher must still settle.
    pub doubts: Vec<Message>,
}

/// One student's marks.
pub struct OverviewRow {
    /// The name.
    pub student: String,
    /// It may be empty.
    pub id: String,
    /// One for each problem.
    pub marks: Vec<OverviewMark>,
    /// The mean of their scores.
    pub total: Option<f64>,
    /// That of the gradebook.
    pub note: String,
}

/// How one student did on one problem.
pub struct OverviewMark {
    /// That of the gradebook.
    pub verdict: Verdict,
    /// From 0 to 100.
    pub score: Option<u8>,
    /// The name of the solution that counts.
    pub solution: Option<String>,
}

/// A mistake, and the students who have made it on one problem.
pub struct CommonMistake {
    /// The problem's name.
    pub problem: String,
    /// The mistake's or, for failures that have none, their verdict.
    pub name: &'static str,
    /// What it is, in a sentence.
    pub meaning: String,
    /// Their names.
    pub students: Vec<String>,
}

/// Why one solution fails.
pub struct Finding {
    /// The solution.
    pub title: String,
    /// How it fails.
    pub status: Status,
    /// Texts, which may have several lines, each after its label.
    pub facts: Vec<(&'static str, String)>,
    /// Its smallest failing case.
    pub picture: Option<Picture>,
}

/// A solution's line on the scoreboard.
#[derive(Clone, Debug)]
pub struct Standing {
    /// Its path or its command.
    pub solution: String,
    /// That of its first failure.
    pub verdict: Verdict,
    /// The cases that it passed.
    pub passed: usize,
    /// The cases in all.
    pub cases: usize,
    /// The id of the first case that it failed.
    pub first_failure: Option<String>,
    /// The most CPU time that any case took.
    pub most_time: Option<Duration>,
    /// The most memory that any case took.
    pub most_memory_kib: Option<u64>,
    /// Its interpreter or its compiler.
    pub tool: Option<String>,
    /// The name of the problem that it was judged on.
    pub problem: Option<String>,
    /// The name of its mistake.
    pub mistake: Option<&'static str>,
    /// The CPU time of all the cases that it was run on.
    pub total_time: Option<Duration>,
}

impl Standing {
    pub(super) const COLUMNS: &[&str] = &[
        "solution",
        "verdict",
        "passed",
        "first failure",
        "total ms",
        "max ms",
        "max KiB",
        "with",
    ];

    /// A text for each of the columns.
    pub(super) fn spelled(&self) -> Vec<String> {
        let shown = |text: &Option<String>| visible(text.as_deref().unwrap_or("")).into_owned();
        let milliseconds =
            |time: Option<Duration>| time.map(|it| it.as_millis().to_string()).unwrap_or_default();
        let failure = [Some(shown(&self.first_failure)), self.mistake.map(|it| format!("({it})"))];
        vec![
            visible(&self.solution).into_owned(),
            self.verdict.word().into(),
            format!("{}/{}", self.passed, self.cases),
            failure.into_iter().flatten().collect::<Vec<_>>().join(" ").trim().into(),
            milliseconds(self.total_time),
            milliseconds(self.most_time),
            self.most_memory_kib.map(|kib| kib.to_string()).unwrap_or_default(),
            shown(&self.tool),
        ]
    }
}

impl Summary {
    /// The scoreboard, parted by problem.
    pub(super) fn scoreboards(&self) -> impl Iterator<Item = &[Standing]> {
        self.scoreboard.chunk_by(|line, next| line.problem == next.problem)
    }

    /// The problem of one of those parts, unless it is the only part.
    pub(super) fn heading_of(&self, part: &[Standing]) -> Option<String> {
        let problem = part.first()?.problem.as_deref()?;
        (part.len() < self.scoreboard.len()).then(|| visible(problem).into_owned())
    }
}

impl Summary {
    /// The scoreboard in ANSI colours, for a terminal of this width. Of several problems, each has
    /// its own part below its number.
    pub fn scoreboard_text(&self, width: Option<usize>) -> String {
        let mut parts = Vec::new();
        for standings in self.scoreboards() {
            parts.extend(self.heading_of(standings));
            parts.push(part_within(standings, width));
        }
        parts.join("\n")
    }
}

fn part_within(standings: &[Standing], width: Option<usize>) -> String {
    let lines: Vec<_> = standings.iter().map(Standing::spelled).collect();
    let column = |(place, &name): (usize, &&str)| Column {
        name: name.into(),
        cells: lines.iter().map(|line| line[place].clone()).collect(),
    };
    let columns = Standing::COLUMNS.iter().enumerate().map(column).collect();
    let statuses = standings.iter().map(|standing| standing.verdict.into()).collect();
    AlignedTable { columns, statuses, has_colour: true }.within(width)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_box_that_is_too_wide_becomes_a_list_with_whole_paths() {
        let path = "download.zip/박보_103_assignsubmission_file_/Main.java";
        let standings = [Standing {
            solution: path.into(),
            verdict: Verdict::WrongAnswer,
            passed: 1,
            cases: 2,
            first_failure: Some("002-open".into()),
            most_time: None,
            most_memory_kib: None,
            tool: None,
            problem: None,
            mistake: None,
            total_time: None,
        }];
        for width in [None, Some(200)] {
            assert!(part_within(&standings, width).starts_with('┌'));
        }
        let verdict = Status::from(Verdict::WrongAnswer);
        assert_eq!(
            part_within(&standings, Some(80)),
            format!("{verdict}  {path}\n    passed 1/2\n    first failure 002-open")
        );
    }
}
