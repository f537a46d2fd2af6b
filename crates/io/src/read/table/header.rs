//! A row taken for a header, and how well it does as one.

use super::column::{Column, simplified};
use crate::fault::{Fault, FaultKind};
use crate::wording::quoted;

/// A header is looked for among this many rows that are not empty.
pub(crate) const MOST_TITLES: usize = 64;

/// The warning for a table that is skipped.
pub(crate) const NO_INPUT_COLUMN: &str = "skipped; it holds cases, but no column is called `input`";

/// The headings of a table, and the place among them of each wanted column.
#[derive(Clone)]
pub(crate) struct Header {
    headings: Vec<String>,
    wanted: &'static [Column],
    /// One for each wanted column.
    places: Vec<Option<usize>>,
    /// A wanted heading that stands twice.
    repeated: Option<String>,
}

/// Of the rows that could be the header, the one with the greatest merit is.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Merit {
    has_required_column: bool,
    known_columns: usize,
    headings_up_to_two: usize,
}

impl Header {
    /// The first of the `wanted` columns is the required one.
    pub(crate) fn new(
        cells: impl IntoIterator<Item = impl AsRef<str>>,
        wanted: &'static [Column],
    ) -> Self {
        let headings: Vec<String> =
            cells.into_iter().map(|cell| cell.as_ref().trim().to_owned()).collect();
        let names: Vec<String> = headings.iter().map(|heading| simplified(heading)).collect();
        let mut places = Vec::new();
        let mut repeated = None;
        for column in wanted {
            let place_of = |synonym: &&str| names.iter().position(|name| name == synonym);
            let place = column.names().iter().find_map(place_of);
            if let Some(place) = place
                && names[place + 1..].contains(&names[place])
            {
                repeated = Some(headings[place].clone());
            }
            places.push(place);
        }
        Self { headings, wanted, places, repeated }
    }

    pub(crate) fn place(&self, column: Column) -> Option<usize> {
        self.places[self.wanted.iter().position(|&wanted| wanted == column)?]
    }

    pub(crate) fn has(&self, column: Column) -> bool {
        self.place(column).is_some()
    }

    /// What this table calls the column.
    pub(crate) fn heading(&self, column: Column) -> Option<&str> {
        Some(&self.headings[self.place(column)?])
    }

    /// The number of cells, empty ones too.
    pub(crate) fn width(&self) -> usize {
        self.headings.len()
    }

    /// The places of the wanted columns that it has.
    pub(crate) fn known_places(&self) -> impl Iterator<Item = usize> {
        self.places.iter().flatten().copied()
    }

    pub(crate) fn known_columns(&self) -> usize {
        self.known_places().count()
    }

    /// The heading in each place, even if it is empty.
    pub(crate) fn all_headings(&self) -> &[String] {
        &self.headings
    }

    /// The headings that are not empty.
    pub(crate) fn headings(&self) -> impl Iterator<Item = &String> {
        self.headings.iter().filter(|heading| !heading.is_empty())
    }

    pub(crate) fn merit(&self) -> Merit {
        Merit {
            has_required_column: self.places[0].is_some(),
            known_columns: self.known_columns(),
            headings_up_to_two: self.headings().take(2).count(),
        }
    }

    /// The place of the required column. It fails without one, or if any wanted one stands twice.
    pub(crate) fn required_place(&self) -> Result<usize, Fault> {
        if let Some(repeated) = &self.repeated {
            let cause = format!("two columns are called {}", quoted(repeated));
            return Err(Fault::new(FaultKind::BadTable, cause).hint("rename one of them"));
        }
        self.places[0].ok_or_else(|| {
            let name = self.wanted[0].usual_name();
            let found: Vec<String> = self.headings().take(20).map(quoted).collect();
            let cause = format!("no {name} column; the columns found are {}", found.join(", "));
            let hint = format!("the header must name a column `{name}`");
            Fault::new(FaultKind::BadTable, cause).hint(hint)
        })
    }
}
