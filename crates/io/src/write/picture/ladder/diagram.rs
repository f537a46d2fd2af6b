//! What the picture of a ladder holds, however it is drawn.

use std::ops::RangeInclusive;

use ladderpipe_core::{Answer, Ladder, Rung};

use super::repair::{Remedy, listed};
use crate::message::Message;

/// In a taller ladder, runs of bare rows are left out.
const MOST_ROWS_DRAWN_WHOLE: usize = 40;
/// A wrong program's rung is drawn if it lies at most this far below the last row.
const MOST_ROWS_BELOW: usize = 8;

pub(in crate::write::picture) struct Diagram {
    pub(super) ladder: Ladder,
    pub(super) remedy: Remedy,
    pub(super) answer: Option<Answer>,
    /// The rungs that a wrong program adds, which are drawn in place of the right ones.
    misstep: Option<Vec<Rung>>,
}

impl Diagram {
    pub(in crate::write::picture) fn new(
        ladder: &Ladder,
        remedy: Remedy,
        misstep: Option<&[Rung]>,
    ) -> Self {
        let is_near = |rung: &Rung| {
            (1..=ladder.rows() + MOST_ROWS_BELOW).contains(&rung.row)
                && rung.column <= ladder.lines()
        };
        let misstep = misstep.filter(|rungs| rungs.iter().all(is_near)).map(Vec::from);
        Self { ladder: ladder.clone(), answer: remedy.answer(), remedy, misstep }
    }

    pub(super) fn added(&self) -> &[Rung] {
        self.misstep.as_deref().unwrap_or(self.remedy.added())
    }

    /// Whether the added rungs are known to bring every line back.
    pub(super) fn shows_a_repair(&self) -> bool {
        self.misstep.is_none() && !self.added().is_empty()
    }

    /// The id of the words for the rule that this added rung breaks.
    pub(super) fn broken_rule(&self, rung: Rung) -> Option<&'static str> {
        let is_there = |column| {
            let other = Rung::new(rung.row, column);
            self.ladder.has(other) || self.added().contains(&other)
        };
        if !(1..self.ladder.lines()).contains(&rung.column) {
            Some("picture-no-such-line")
        } else if !self.has_row(rung.row) {
            Some("picture-no-such-row")
        } else if is_there(rung.column - 1) || is_there(rung.column + 1) {
            Some("picture-touches")
        } else {
            None
        }
    }

    pub(super) fn has_row(&self, row: usize) -> bool {
        (1..=self.ladder.rows()).contains(&row)
    }

    pub(super) fn has_line(&self, line: usize) -> bool {
        (1..=self.ladder.lines()).contains(&line)
    }

    /// The ladder's lines, and any that an added rung leads to.
    pub(super) fn lines(&self) -> RangeInclusive<usize> {
        let columns = || self.added().iter().map(|rung| rung.column);
        let first = columns().fold(1, usize::min);
        let last = columns().map(|column| column + 1).fold(self.ladder.lines(), usize::max);
        first..=last
    }

    /// The rows to draw, with `None` for a run that is left out.
    pub(super) fn rows(&self) -> Vec<Option<usize>> {
        let added_rows = || self.added().iter().map(|rung| rung.row);
        let last = added_rows().fold(self.ladder.rows(), usize::max);
        let mut is_shown = vec![self.ladder.rows() <= MOST_ROWS_DRAWN_WHOLE; last + 1];
        let given_rows = self.ladder.rungs().map(|rung| rung.row);
        for row in given_rows.chain(added_rows()).chain([1, self.ladder.rows()]) {
            is_shown[row] = true;
        }
        let mut rows: Vec<_> = (1..=last).map(|row| is_shown[row].then_some(row)).collect();
        rows.dedup();
        rows
    }

    /// For each line at the bottom, the line that arrives there as the ladder is given.
    pub(super) fn arrivals(&self) -> Vec<usize> {
        let mut arrivals = vec![0; self.ladder.lines()];
        for (start, end) in (1..).zip(self.ladder.ends()) {
            arrivals[end - 1] = start;
        }
        arrivals
    }

    /// The start and the end of each line that ends elsewhere.
    pub(super) fn astray(&self) -> impl Iterator<Item = (usize, usize)> {
        (1..).zip(self.ladder.ends()).filter(|(start, end)| start != end)
    }

    pub(super) fn sentences(&self) -> Vec<Message> {
        let astray: Vec<String> =
            self.astray().map(|(start, end)| format!("{start}→{end}")).collect();
        let ends = Message::new("ladder-ends").counting("count", astray.len());
        let mut sentences = vec![ends.with("lines", astray.join(", "))];
        if let Some(rungs) = &self.misstep {
            let misstep = Message::new("ladder-misstep").counting("count", rungs.len());
            sentences.push(misstep.with("rungs", listed(rungs)));
        }
        sentences.push(self.remedy.in_full());
        sentences
    }
}
