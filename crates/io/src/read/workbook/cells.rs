//! The cells of a sheet as text, which is then read by the rules of a CSV.

use calamine::{Data, DataRef};

use crate::read::text::is_blank;

/// No spreadsheet has more.
const MOST_COLUMNS: usize = 16_384;
/// Up to here a double holds every whole number.
const EXACT_UP_TO: f64 = (1u64 << 53) as f64;

/// A row that is not empty.
#[derive(Default)]
pub(crate) struct SheetRow {
    /// As the sheet shows it, from 1.
    pub(crate) number: u64,
    /// Those that are not blank, each after its place.
    cells: Vec<(usize, String)>,
}

impl SheetRow {
    pub(super) fn numbered(number: u64) -> Self {
        Self { number, cells: Vec::new() }
    }

    pub(super) fn add(&mut self, place: usize, text: String) {
        if place < MOST_COLUMNS && !is_blank(text.as_bytes()) {
            self.cells.push((place, text));
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    /// The cell in this place, or an empty one.
    pub(crate) fn cell(&self, place: usize) -> &str {
        self.cells.iter().find(|(own, _)| *own == place).map_or("", |(_, text)| text)
    }

    pub(super) fn texts(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(|(_, text)| text.as_str())
    }

    /// Every cell up to the last, the empty ones too.
    pub(super) fn all_cells(&self) -> Vec<&str> {
        let mut all = Vec::new();
        for (place, text) in &self.cells {
            all.resize(all.len().max(place + 1), "");
            all[*place] = text;
        }
        all
    }
}

pub(super) fn text_of_streamed(value: &DataRef<'_>, has_formula: bool) -> String {
    match value {
        // A script may write a formula that nothing has worked out. Its fault will show this text.
        DataRef::Empty if has_formula => "a formula with no saved value".to_owned(),
        DataRef::SharedString(text) => (*text).to_owned(),
        other => text_of(&other.clone().into()),
    }
}

pub(super) fn text_of(value: &Data) -> String {
    match value {
        Data::Float(number) => number_text(*number),
        // A number stays the same number when its column is formatted as dates.
        Data::DateTime(date) => number_text(date.as_f64()),
        other => other.to_string(),
    }
}

/// A number that may have lost digits is spelled with an exponent, so that it is known as rounded.
fn number_text(number: f64) -> String {
    if number.abs() < EXACT_UP_TO { number.to_string() } else { format!("{number:E}") }
}
