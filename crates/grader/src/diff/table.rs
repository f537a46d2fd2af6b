//! One of the two tables.

use std::ops::Range;
use std::path::{Path, PathBuf};

use ladderpipe_io::{PackedRows, RowView};

use crate::error::Error;

/// The place of a row in its table. Several are kept for each row, so it is small.
pub(super) type Place = u32;

pub(super) struct Table {
    pub(super) path: PathBuf,
    rows: PackedRows,
    count: Place,
}

impl Table {
    pub(super) fn read(path: &Path) -> Result<Self, Error> {
        let rows = PackedRows::read(path)?;
        let count = Place::try_from(rows.count()).map_err(|_| Error::TooManyRows(path.into()))?;
        Ok(Self { path: path.into(), rows, count })
    }

    pub(super) fn count(&self) -> usize {
        self.rows.count()
    }

    pub(super) fn places(&self) -> Range<Place> {
        0..self.count
    }

    pub(super) fn row(&self, place: Place) -> RowView<'_> {
        self.rows.get(place as usize)
    }
}
