//! The search for the fewest exchanges that take every rider to its goal (see [`super::tracks`]).
//!
//! Three facts keep it small.
//!
//! 1. **Cycles.** With `d` = tracks − cycles, only `d`, `d + 2`, … exchanges can work, so the
//!    search deepens by two. An exchange inside a cycle lowers `d` by one and any other raises it,
//!    so with no *slack* left only pairs inside a cycle are tried.
//! 2. **The earliest row.** Exchanges of disjoint pairs commute, so moving one up to the first row
//!    on which both its tracks are ready is never worse. A choice is a pair, not a slot.
//! 3. **One order.** Any set of exchanges can be made from the top down, so each must come after
//!    the one before it.
//!
//! Past three rungs the cycles say little, and [`Travel`] bounds the search as well.
//! A search of depth K over N lines takes O(N²ᴷ) steps at worst, whatever the number of rows.
//!
//! The search goes on for as long as it is cheap. Where a [`table`] of all orders of the riders
//! fits, that then takes over.
//!
//! Tested against `backtrack` on every ladder up to 4 × 5 and on seeded larger ones.

use super::table::{self, Midpoint};
use super::tracks::{Exchange, Order, Stretch, Tracks, cycle_of, distance};
use super::{Ladder, Rung};
use crate::TimedOut;
use crate::bits::ones;
use crate::clock::{Clock, Halt, StepCounter};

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
    match fewest(stretch, cap, steps, clock) {
        Ok(found) => Ok(found.map(|exchanges| Settled::Rungs(stretch.rungs_for(&exchanges)))),
        Err(Halt::OutOfSteps) => {
            let midpoint = table::midpoint(stretch, clock)?;
            Ok(midpoint.filter(|midpoint| midpoint.rungs <= cap).map(Settled::Through))
        }
        Err(Halt::OutOfTime | Halt::Outrun) => Err(TimedOut),
    }
}

/// Steps on one thread, about 0.2 ms of them, before the first choices are shared out.
const STEPS_BEFORE_SPLIT: u64 = 2_000;

/// The fewest exchanges, at most `cap`, in order. Each first choice may take `steps` steps.
pub(super) fn fewest(
    stretch: &Stretch<'_>,
    cap: usize,
    steps: u64,
    clock: &mut Clock,
) -> Result<Option<Vec<Exchange>>, Halt> {
    let tracks = Tracks::of(stretch);
    let least = distance(&tracks.goal, tracks.count);
    // No two walks need cross on added rungs twice: see `Ladder::most_ever_needed`.
    let most = cap.min(tracks.slots).min(tracks.count * (tracks.count - 1) / 2);
    let mut travel = None;
    for depth in (least..=most).step_by(2) {
        if depth > 3 && travel.is_none() {
            travel = Some(Travel::of(stretch));
        }
        let root = ExchangeSearch {
            tracks: &tracks,
            travel: travel.as_ref(),
            goal: tracks.goal,
            ready: [0; Ladder::MAX_LINES],
            made: Vec::with_capacity(depth),
            left: depth,
            slack: depth - least,
        };
        if let Some(exchanges) = root.run(steps, clock)? {
            return Ok(Some(exchanges));
        }
    }
    Ok(None)
}

#[derive(Clone)]
struct ExchangeSearch<'a> {
    tracks: &'a Tracks,
    travel: Option<&'a Travel>,
    /// Where the present rider of each track must end.
    goal: Order,
    /// For each track, the row after its last exchange.
    ready: [u16; Ladder::MAX_LINES],
    made: Vec<Exchange>,
    /// The exchanges still to make.
    left: usize,
    /// How many of those are more than the cycles call for. Always even.
    slack: usize,
}

type FoundExchanges = Result<Option<Vec<Exchange>>, Halt>;

impl ExchangeSearch<'_> {
    /// Searches on this thread for a moment, and if that does not settle it, on all of them.
    fn run(self, steps: u64, clock: &mut Clock) -> FoundExchanges {
        match self.clone().descend(&mut clock.step_counter(STEPS_BEFORE_SPLIT)) {
            Err(Halt::OutOfSteps) => {
                let pairs: Vec<(usize, usize)> = (0..self.tracks.count)
                    .flat_map(|a| ones(self.tracks.partners[a]).map(move |b| (a, b)))
                    .collect();
                clock.race(pairs.len(), steps, |choice, counter| {
                    let (a, b) = pairs[choice];
                    self.clone().try_pair(a, b, cycle_of(&self.goal, a), counter)
                })
            }
            settled => settled,
        }
    }

    fn descend(&mut self, counter: &mut StepCounter<'_>) -> FoundExchanges {
        if self.left == 0 {
            // `left - slack` is the distance, so every rider is home.
            return Ok(Some(self.made.clone()));
        }
        counter.step()?;
        if self.too_far() {
            return Ok(None);
        }
        for a in 0..self.tracks.count {
            let cycle = cycle_of(&self.goal, a);
            let affordable = if self.slack == 0 { cycle } else { u64::MAX };
            for b in ones(self.tracks.partners[a] & affordable) {
                if let Some(exchanges) = self.try_pair(a, b, cycle, counter)? {
                    return Ok(Some(exchanges));
                }
            }
        }
        Ok(None)
    }

    /// Goes on with an exchange of tracks `a < b`, where `cycle` is that of `a`.
    fn try_pair(
        &mut self,
        a: usize,
        b: usize,
        cycle: u64,
        counter: &mut StepCounter<'_>,
    ) -> FoundExchanges {
        let was_ready = (self.ready[a], self.ready[b]);
        let had_slack = self.slack;
        let cost = if cycle >> b & 1 == 1 { 0 } else { 2 };
        let from = was_ready.0.max(was_ready.1).into();
        let Some(row) = self.tracks.next_meeting(a, b, from) else { return Ok(None) };
        let exchange = Exchange { row: row as u16, a: a as u8, b: b as u8 };
        if cost > had_slack || self.made.last().is_some_and(|last| exchange < *last) {
            return Ok(None);
        }

        self.goal.swap(a, b);
        (self.ready[a], self.ready[b]) = (exchange.row + 1, exchange.row + 1);
        (self.left, self.slack) = (self.left - 1, had_slack - cost);
        self.made.push(exchange);
        let found = self.descend(counter);
        self.made.pop();
        (self.left, self.slack) = (self.left + 1, had_slack);
        (self.ready[a], self.ready[b]) = was_ready;
        self.goal.swap(a, b);
        found
    }

    /// An exchange moves two riders one hop each, so their hops cannot outnumber that.
    fn too_far(&self) -> bool {
        let Some(travel) = self.travel else { return false };
        let row = self.made.last().map_or(0, |last| last.row);
        let mut total = 0;
        for track in 0..self.tracks.count {
            match travel.hops(self.ready[track].max(row).into(), track, self.goal[track].into()) {
                Some(hops) if hops <= self.left => total += hops,
                _ => return true,
            }
        }
        total > 2 * self.left
    }
}

/// How many exchanges one rider needs to reach a track, if the others go wherever it likes: a lower
/// bound for each row, track and goal.
struct Travel {
    /// `hops[layer][track][goal]`, where layer `k` may use the rows from `k << shift` on.
    hops: Vec<u8>,
    tracks: usize,
    shift: u32,
}

/// A shortest way visits no track twice, so a real distance is below 64.
const NEVER: u8 = u8::MAX;

/// Tall ladders keep a layer for every 2nd, 4th, … row to stay within this many bytes. Looking up
/// an earlier row than the true one only weakens the bound.
const MOST_BYTES: usize = 2 << 20;

impl Travel {
    /// O(lines² × rows), from the bottom up.
    fn of(stretch: &Stretch<'_>) -> Self {
        let (tracks, rows) = (stretch.ladder.lines(), stretch.rows.len());
        let layer = tracks * tracks;
        let shift = (rows * layer).div_ceil(MOST_BYTES).next_power_of_two().ilog2();
        let mut exchanges = Vec::new();
        stretch.follow(|exchange, _| exchanges.push(exchange));

        let mut hops = vec![NEVER; ((rows >> shift) + 1) * layer];
        let mut here = vec![NEVER; layer];
        here.iter_mut().step_by(tracks + 1).for_each(|already_there| *already_there = 0);
        let mut below = here.clone();
        for row in (0..=rows).rev() {
            below.copy_from_slice(&here);
            while let Some(Exchange { a, b, .. }) =
                exchanges.pop_if(|at| usize::from(at.row) == row)
            {
                for (from, to) in [(usize::from(a), usize::from(b)), (b.into(), a.into())] {
                    let onward = &below[to * tracks..][..tracks];
                    for (best, onward) in here[from * tracks..].iter_mut().zip(onward) {
                        *best = onward.saturating_add(1).min(*best);
                    }
                }
            }
            if row % (1 << shift) == 0 {
                hops[(row >> shift) * layer..][..layer].copy_from_slice(&here);
            }
        }
        Self { hops, tracks, shift }
    }

    /// The fewest exchanges from `row` on that take the rider of `track` to `goal`, if any do.
    #[inline]
    fn hops(&self, row: usize, track: usize, goal: usize) -> Option<usize> {
        let hops = self.hops[((row >> self.shift) * self.tracks + track) * self.tracks + goal];
        (hops != NEVER).then_some(hops.into())
    }
}
