//! The fast engine for ladders that [`super::short`] does not settle: search while that is cheap,
//! and where a table of all permutations fits, fall back on it.

use super::table::{self, Midpoint};
use super::tracks::Stretch;
use super::{Ladder, Rung, search};
use crate::TimedOut;
use crate::clock::{Clock, Halt};

/// The fewest rungs, at most `cap`, that send every line back to its start.
pub(crate) fn count(
    ladder: &Ladder,
    cap: usize,
    clock: &mut Clock,
) -> Result<Option<usize>, TimedOut> {
    Ok(settle(&Stretch::whole(ladder), cap, clock)?.map(|settled| match settled {
        Settled::Rungs(rungs) => rungs.len(),
        Settled::Through(midpoint) => midpoint.rungs,
    }))
}

/// Those rungs, from the top down.
pub(crate) fn repair(
    ladder: &Ladder,
    cap: usize,
    clock: &mut Clock,
) -> Result<Option<Vec<Rung>>, TimedOut> {
    repair_stretch(&Stretch::whole(ladder), cap, clock)
}

/// The table gives a count and the riders' order half-way down, but no rungs. Each half is the
/// same task again with fewer rungs to find, so no table has to be kept for each row.
fn repair_stretch(
    stretch: &Stretch<'_>,
    cap: usize,
    clock: &mut Clock,
) -> Result<Option<Vec<Rung>>, TimedOut> {
    let Midpoint { rungs, row, order } = match settle(stretch, cap, clock)? {
        Some(Settled::Through(midpoint)) => midpoint,
        Some(Settled::Rungs(rungs)) => return Ok(Some(rungs)),
        None => return Ok(None),
    };
    let upper = Stretch { rows: stretch.rows.start..row, bottom: order, ..*stretch };
    let lower = Stretch { rows: row..stretch.rows.end, top: order, ..*stretch };
    let upper = repair_stretch(&upper, rungs, clock)?;
    let lower = repair_stretch(&lower, rungs, clock)?;
    Ok(upper.zip(lower).map(|(upper, lower)| [upper, lower].concat()))
}

enum Settled {
    Rungs(Vec<Rung>),
    Through(Midpoint),
}

fn settle(
    stretch: &Stretch<'_>,
    cap: usize,
    clock: &mut Clock,
) -> Result<Option<Settled>, TimedOut> {
    // The limit counts steps, not time, so the same method answers on any machine.
    let steps = table::worth_in_steps(stretch).unwrap_or(u64::MAX);
    match search::fewest(stretch, cap, steps, clock) {
        Ok(found) => Ok(found.map(|exchanges| Settled::Rungs(stretch.rungs_for(&exchanges)))),
        Err(Halt::OutOfSteps) => {
            let midpoint = table::midpoint(stretch, clock)?;
            Ok(midpoint.filter(|midpoint| midpoint.rungs <= cap).map(Settled::Through))
        }
        Err(Halt::OutOfTime | Halt::Outrun) => Err(TimedOut),
    }
}
