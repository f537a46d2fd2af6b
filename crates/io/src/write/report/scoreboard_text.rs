//! The scoreboard on a terminal.

use unicode_width::UnicodeWidthStr;

use super::boxed::{boxed, terminal_width};
use super::row::Status;
use super::summary::{Standing, Summary};

/// The longest verdict and a gap.
const MARGIN: usize = "INVALID ".len();

impl Summary {
    /// The scoreboard in ANSI colours. Of several problems, each has its own part below its number.
    ///
    /// It is in a box if that fits the terminal, and otherwise a list, which keeps the paths whole.
    pub fn scoreboard_text(&self) -> String {
        let mut parts = Vec::new();
        for standings in self.scoreboards() {
            parts.extend(self.heading_of(standings));
            parts.push(part_within(standings, terminal_width()));
        }
        parts.join("\n")
    }
}

fn part_within(standings: &[Standing], width: Option<usize>) -> String {
    let mut lines = vec![Standing::COLUMNS.iter().map(|&name| name.to_owned()).collect()];
    lines.extend(standings.iter().map(cells_of));
    let in_a_box = boxed(&lines, false);
    let top_edge = in_a_box.lines().next().unwrap_or_default();
    if width.is_none_or(|width| top_edge.width() <= width) {
        return in_a_box;
    }
    standings.iter().map(list_entry).collect::<Vec<_>>().join("\n")
}

fn cells_of(standing: &Standing) -> Vec<String> {
    standing.spelled(Status::from(standing.verdict).to_string())
}

/// The verdict and the solution, and below them the figures and the first failure.
fn list_entry(standing: &Standing) -> String {
    let mut heading = " ".repeat(MARGIN.saturating_sub(standing.verdict.word().len()));
    let mut figures = Vec::new();
    let mut failure = None;
    for (&name, cell) in Standing::COLUMNS.iter().zip(cells_of(standing)) {
        match name {
            _ if cell.is_empty() => {}
            "verdict" => heading.insert_str(0, &cell),
            "solution" => heading += &cell,
            "first failure" => failure = Some(format!("{name} {cell}")),
            _ => figures.push(format!("{name} {cell}")),
        }
    }
    let lines: Vec<String> = [heading, figures.join(", ")].into_iter().chain(failure).collect();
    lines.join(&format!("\n{:MARGIN$}", ""))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::verdict::Verdict;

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
            format!("{verdict}      {path}\n        passed 1/2\n        first failure 002-open")
        );
    }
}
