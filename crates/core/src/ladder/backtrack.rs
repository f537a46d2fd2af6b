//! The textbook method: try every set of 0, 1, 2, … rungs, and walk the lines each time.
//!
//! With S free slots and a cap of K that is O(Sᴷ) walks. It is the oracle that `fast` is tested
//! against and the baseline that it is measured against, so it shares no idea with it.

use super::{Ladder, Rung};
use crate::TimedOut;
use crate::clock::{Clock, Halt, StepCounter};

/// Sets of rungs tried on one thread before the choices of the first rung are shared out.
const STEPS_BEFORE_SPLIT: u64 = 5_000;

/// The first smallest set of at most `cap` rungs that sends every line back to its start.
pub(crate) fn repair(
    ladder: &Ladder,
    cap: usize,
    clock: &mut Clock,
) -> Result<Option<Vec<Rung>>, TimedOut> {
    let slots: Vec<Rung> = ladder.slots().collect();
    for count in 0..=cap.min(ladder.most_ever_needed()) {
        let mut counter = clock.step_counter(STEPS_BEFORE_SPLIT);
        let mut found = complete(&mut ladder.clone(), &slots, count, &mut counter);
        if found == Err(Halt::OutOfSteps) {
            found = clock.race(slots.len(), u64::MAX, |first, counter| {
                start_with(&mut ladder.clone(), &slots[first..], count, counter)
            });
        }
        if let Some(mut rungs) = found.map_err(|_| TimedOut)? {
            rungs.reverse();
            return Ok(Some(rungs));
        }
    }
    Ok(None)
}

/// Adds `count` of `slots` in every way. The rungs found come last first.
fn complete(
    ladder: &mut Ladder,
    slots: &[Rung],
    count: usize,
    counter: &mut StepCounter<'_>,
) -> Result<Option<Vec<Rung>>, Halt> {
    counter.step()?;
    if count == 0 {
        let all_return = (0..ladder.lines()).all(|line| ladder.walk(line, ladder.rows()) == line);
        return Ok(all_return.then(Vec::new));
    }
    for first in 0..slots.len() {
        if let Some(rungs) = start_with(ladder, &slots[first..], count, counter)? {
            return Ok(Some(rungs));
        }
    }
    Ok(None)
}

/// The same, with the first of `slots` taken.
fn start_with(
    ladder: &mut Ladder,
    slots: &[Rung],
    count: usize,
    counter: &mut StepCounter<'_>,
) -> Result<Option<Vec<Rung>>, Halt> {
    if ladder.add(slots[0]).is_err() {
        return Ok(None);
    }
    let mut found = complete(ladder, &slots[1..], count - 1, counter)?;
    ladder.remove(slots[0]);
    if let Some(rungs) = &mut found {
        rungs.push(slots[0]);
    }
    Ok(found)
}
