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
//! Tested against `backtrack` on every ladder up to 4 × 5 and on seeded larger ones.

use super::Ladder;
use super::tracks::{Exchange, Order, Stretch, Tracks, cycle_of, distance};
use super::travel::Travel;
use crate::bits::ones;
use crate::clock::{Clock, Halt, StepCounter};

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
