//! Choosing the one case to draw.

use std::ops::ControlFlow;

use ladderpipe_core::Case;
use ladderpipe_io::Reader;

use crate::error::Error;

/// An error lists this many ids to choose from.
const IDS_LISTED: usize = 5;

/// The case with this id or, with no id, the only case.
///
/// It fails if there is no such case, if it is faulty, or if there are several to choose from.
///
/// ```
/// use ladderpipe_grader::{Cap, Picture, ReadOptions, Reader, choose_case};
///
/// let csv = "id,input\nbare,2 0 1\nswap,2 1 2 1 1\n";
/// let mut reader = Reader::from_bytes("t.csv", csv.as_bytes(), ReadOptions::default());
/// let picture = Picture::new(&choose_case(&mut reader, Some("swap"))?, Cap::STATEMENT, None);
/// assert!(picture.to_text().contains("add 1 rung (2 1)"));
/// # Ok::<(), ladderpipe_grader::Error>(())
/// ```
pub fn choose_case(reader: &mut Reader, id: Option<&str>) -> Result<Case, Error> {
    let mut chosen = None;
    let mut first_ids = Vec::new();
    let mut count = 0;
    reader.for_each(|entry| {
        count += 1;
        if first_ids.len() < IDS_LISTED {
            first_ids.push(entry.id.to_owned());
        }
        if chosen.is_none() && id.is_none_or(|id| id == entry.id) {
            chosen = Some(entry.case.cloned().map_err(Clone::clone));
        }
        let is_settled = chosen.is_some() && id.is_some();
        if is_settled { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    if count == 0 {
        return Err(Error::NoCase);
    }
    let Some(chosen) = chosen else {
        return Err(Error::UnknownId { id: id.unwrap_or_default().into(), count, first_ids });
    };
    let case = chosen?;
    if id.is_none() && count > 1 {
        return Err(Error::SeveralCases { count, first_ids });
    }
    Ok(case)
}
