//! What is known only at the end of a run.

use std::time::Duration;

use super::coverage::CoverageSheet;
use super::row::Status;
use crate::verdict::Verdict;
use crate::visible::visible;
use crate::write::picture::Picture;

/// What a table says besides its rows. Only the formats for a person show it.
#[derive(Default)]
pub struct Summary {
    /// On a page it follows the title, as in `15684 · 2026-12-26`.
    pub subtitle: Option<String>,
    /// One sentence on how it went. It holds no time, so that a report repeats byte for byte.
    pub headline: String,
    /// The number of rows with each status that occurs.
    pub counts: Vec<(Status, u64)>,
    /// For a class, a line for each solution, the best first.
    pub scoreboard: Vec<Standing>,
    /// What a person should look at first.
    pub findings: Vec<Finding>,
    /// For the page of an audit, one for each problem.
    pub coverage: Vec<CoverageSheet>,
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

    /// A text for each of the columns, with the verdict as the format spells it.
    pub(super) fn spelled(&self, verdict: String) -> Vec<String> {
        let shown = |text: &Option<String>| visible(text.as_deref().unwrap_or("")).into_owned();
        let milliseconds =
            |time: Option<Duration>| time.map(|it| it.as_millis().to_string()).unwrap_or_default();
        let failure = [Some(shown(&self.first_failure)), self.mistake.map(|it| format!("({it})"))];
        vec![
            visible(&self.solution).into_owned(),
            verdict,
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
