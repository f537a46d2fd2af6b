//! What a format needs to know before the first row.

use ladderpipe_core::Cap;

/// The names of a table's columns.
pub type Columns = &'static [&'static str];

/// What a table is of, and where it goes.
#[derive(Clone, Copy, Debug)]
pub struct Setup {
    /// A heading, in the formats that have one.
    pub title: &'static str,
    /// One for each cell of a row.
    pub columns: Columns,
    /// Whether the output goes to a terminal.
    pub terminal: bool,
    /// The cap under which pictures explain a ladder.
    pub cap: Cap,
}

impl Setup {
    /// A table for a file, with the statement's cap.
    pub fn new(title: &'static str, columns: Columns) -> Self {
        Self { title, columns, terminal: false, cap: Cap::STATEMENT }
    }

    /// Whether the column holds a row's status, and so is painted in its colour.
    pub(super) fn is_status(column: &str) -> bool {
        matches!(column, "verdict" | "change" | "finding")
    }

    /// The place of a column, if the table has it.
    pub(super) fn place(&self, name: &str) -> Option<usize> {
        self.columns.iter().position(|column| *column == name)
    }
}

/// Choices that only some formats heed. Start from the default and set fields.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct FormatOptions {
    /// Paints the verdicts of an aligned table in ANSI colours.
    pub colour: bool,
    /// Starts a CSV or a TSV with a byte-order mark, by which Excel knows that it is UTF-8.
    pub bom: bool,
}
