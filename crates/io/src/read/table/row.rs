//! What the `id` and `problem` cells of a row mean.

use ladderpipe_core::Problem;

use crate::fault::{Fault, FaultKind};
use crate::formula::unguarded;
use crate::read::stored::{self, DecimalMark};
use crate::wording::quoted;

/// How a table is named in faults and in the ids of its rows.
#[derive(Clone)]
pub(crate) struct TableName {
    pub(crate) file: String,
    pub(crate) id_prefix: String,
}

impl TableName {
    /// Gives `extend` the id of the row with this `number`, less the prefix, in pieces. `cell` is
    /// `None` if the table has no id column.
    #[inline]
    pub(crate) fn spell_id(cell: Option<&str>, number: u64, mut extend: impl FnMut(&str)) {
        match cell.map(|id| id.trim_matches([' ', '\u{A0}'])) {
            None => extend(itoa::Buffer::new().format(number)),
            Some("") => {
                // Beside the user's own ids a bare number might repeat one.
                extend("#");
                extend(itoa::Buffer::new().format(number));
            }
            Some(id) => extend(unguarded(id)),
        }
    }
}

/// The problem that a cell names, if it is not blank.
pub(crate) fn problem_called(cell: &str, mark: DecimalMark) -> Result<Option<Problem>, Fault> {
    let name = cell.trim();
    let error = match name {
        "" => return Ok(None),
        "사다리" | "사다리 조작" => return Ok(Some(Problem::Ladder)),
        "파이프" | "파이프 옮기기" => return Ok(Some(Problem::Pipe)),
        _ => match name.parse() {
            Ok(problem) => return Ok(Some(problem)),
            Err(error) => error,
        },
    };
    // A spreadsheet may have spelled the number as `15,684` or `15684.0`.
    if let Some(number) = stored::parse(name.as_bytes(), mark).answer()
        && let Ok(problem) = number.to_string().parse()
    {
        return Ok(Some(problem));
    }
    let cause = format!("no problem is called {}: {error}", quoted(name));
    Err(Fault::new(FaultKind::BadTable, cause))
}
