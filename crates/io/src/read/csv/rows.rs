//! The rows that have been cut from a part of a CSV.

use std::ops::Range;

use super::quoting::CellSpan;
use crate::fault::Fault;
use crate::read::parsed_cases::ParsedCases;
use crate::read::slabs::WaitingRows;
use crate::read::table::Column;

#[derive(Default)]
pub(super) struct Rows {
    /// Those that are not empty, and have no entry yet.
    pub(super) waiting: WaitingRows<Row>,
    /// One for each [`Row::Parsed`].
    pub(super) cases: ParsedCases,
}

pub(super) enum Row {
    /// Its cells have been found, and its case read.
    Parsed(Cells),
    /// Only its end has been found.
    Whole(Range<usize>),
    /// Its end could not be found. `start` has the cells before the trouble, and so perhaps its id.
    Broken { start: Range<usize>, damage: Damage },
}

pub(super) enum Damage {
    /// The quote after the start never closes.
    OpenQuote,
    /// That quote does not close within the size limit of a row.
    FarQuote,
    TooLong,
    /// Reading has ended here with this fault.
    Unread(Fault),
}

/// The cells of a row that matter, which are those of the first four kinds of [`Column`]. A cell
/// that the row lacks is empty.
#[derive(Clone, Copy, Default)]
pub(super) struct Cells([CellSpan; 4]);

impl Cells {
    #[inline(always)]
    pub(super) fn set(&mut self, column: Option<Column>, cell: CellSpan) {
        if let Some(kept) = column.and_then(|column| self.0.get_mut(column as usize)) {
            *kept = cell;
        }
    }

    #[inline(always)]
    pub(super) fn get(&self, column: Column) -> CellSpan {
        self.0[column as usize]
    }
}
