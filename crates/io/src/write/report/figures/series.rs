//! The rows of a bench, by the names of their columns.

use crate::write::report::row::{Cell, KeptRow};
use crate::write::report::writer::Setup;

/// The figures of a series share these columns, and differ in their threads.
const SERIES_COLUMNS: &[&str] = &["problem", "stage", "engine"];

#[derive(Clone, Copy)]
pub(super) struct Figure<'a> {
    pub(super) row: &'a KeptRow,
    pub(super) setup: &'a Setup,
}

impl<'a> Figure<'a> {
    pub(super) fn all(rows: &'a [KeptRow], setup: &'a Setup) -> Vec<Self> {
        rows.iter().map(|row| Self { row, setup }).collect()
    }

    /// The cell for a person to read. It is empty if there is no such column.
    pub(super) fn text(&self, column: &str) -> String {
        self.setup.place(column).map(|place| self.row.shown(place)).unwrap_or_default()
    }

    /// The cell's number, if it is finite and above 0.
    pub(super) fn number(&self, column: &str) -> Option<f64> {
        match self.row.cell(self.setup.place(column)?) {
            Cell::Figure(number, _) => number.filter(|number| number.is_finite() && *number > 0.0),
            _ => None,
        }
    }

    /// Those of these cells that are not empty, as in `solve, fast`.
    pub(super) fn listed(&self, columns: &[&str]) -> String {
        let mut texts: Vec<String> = columns.iter().map(|column| self.text(column)).collect();
        texts.retain(|text| !text.is_empty());
        texts.join(", ")
    }

    pub(super) fn series_name(&self) -> String {
        self.listed(SERIES_COLUMNS)
    }

    /// What it was measured with, as in `ladderpipe 0.1.0 on Apple M2, neon, --max-added 3`.
    pub(super) fn conditions(&self) -> Option<String> {
        let machine = self.listed(&["processor", "instruction_set"]);
        let version = self.text("version");
        let cap = self.text("max_added");
        (!machine.is_empty())
            .then(|| format!("ladderpipe {version} on {machine}, --max-added {cap}"))
    }
}

/// The figures of each step, which follow one another. None of the slices is empty.
pub(super) fn series<'a, 'b>(figures: &'a [Figure<'b>]) -> impl Iterator<Item = &'a [Figure<'b>]> {
    figures.chunk_by(|one, other| one.series_name() == other.series_name())
}
