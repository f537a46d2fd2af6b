//! A ladder seen as tracks, which is the idea behind the whole fast engine.
//!
//! A *track* is the way down through the given rungs, named by the line it starts on. Each track
//! starts with one *rider*. A free slot lies between two tracks, and a rung there does one thing:
//! their riders change tracks. The tracks themselves stay where they are.
//!
//! ```text
//!   a   b   c
//!   ├───┤   │     row 1: a and b cross; c has no free neighbour
//!   │   │   │     row 2: b meets a, a meets c
//!   b   a   c
//! ```
//!
//! Here b ends where a's rider wants to be, and the other way round, so the two must change
//! tracks; they can, on row 2. One pass over the rows gives each rider's *goal*, and for each pair
//! of tracks the rows where they *meet*. After that no line is ever walked again.
//!
//! Two rungs on a row touch exactly when they share a track, so the no-touching rule becomes:
//! a track takes at most one exchange a row.

use std::ops::Range;

use super::{Ladder, Rung, free_columns};
use crate::bits::ones;

/// Something for each line or track. Places past the ladder's lines hold their own index.
pub(super) type Order = [u8; Ladder::MAX_LINES];

pub(super) const IN_ORDER: Order = {
    let mut order = [0; Ladder::MAX_LINES];
    let mut line = 0;
    while line < order.len() {
        order[line] = line as u8;
        line += 1;
    }
    order
};

/// Some rows of a ladder, with the rider on each line above them and the one wanted below them.
#[derive(Clone)]
pub(super) struct Stretch<'a> {
    pub(super) ladder: &'a Ladder,
    pub(super) rows: Range<usize>,
    pub(super) top: Order,
    pub(super) bottom: Order,
}

impl<'a> Stretch<'a> {
    pub(super) fn whole(ladder: &'a Ladder) -> Self {
        Self { ladder, rows: 0..ladder.rows(), top: IN_ORDER, bottom: IN_ORDER }
    }

    /// Calls `visit(exchange, column)` for each free slot, from the top down, and returns the
    /// track on each line at the bottom. A track has the name of its first rider.
    pub(super) fn follow(&self, mut visit: impl FnMut(Exchange, usize)) -> Order {
        let mut track_on = self.top;
        for (row, rungs) in self.rows.clone().map(|row| self.ladder.row(row)).enumerate() {
            for column in ones(free_columns(rungs, self.ladder.lines())) {
                let left = track_on[column];
                let right = track_on[column + 1];
                visit(Exchange { row: row as u16, a: left.min(right), b: left.max(right) }, column);
            }
            for column in ones(rungs) {
                track_on.swap(column, column + 1);
            }
        }
        track_on
    }

    /// The rungs that make these exchanges, from the top down.
    pub(super) fn rungs_for(&self, exchanges: &[Exchange]) -> Vec<Rung> {
        let mut rungs = Vec::with_capacity(exchanges.len());
        self.follow(|exchange, column| {
            if exchanges.binary_search(&exchange).is_ok() {
                rungs.push(Rung::new(self.rows.start + usize::from(exchange.row) + 1, column + 1));
            }
        });
        rungs
    }
}

/// The riders of tracks `a < b` change places on a row, counted from the top of the stretch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Exchange {
    pub(super) row: u16,
    pub(super) a: u8,
    pub(super) b: u8,
}

/// Where the tracks of a stretch meet, and where their riders must end.
pub(super) struct Tracks {
    pub(super) count: usize,
    /// The track on which each track's first rider must end.
    pub(super) goal: Order,
    /// For each track, the higher tracks that it ever meets.
    pub(super) partners: [u64; Ladder::MAX_LINES],
    /// The number of free slots.
    pub(super) slots: usize,
    /// For each pair, a bit for each row on which it meets, in `words` words.
    meetings: Vec<u64>,
    words: usize,
}

impl Tracks {
    /// O(lines × rows).
    pub(super) fn of(stretch: &Stretch<'_>) -> Self {
        let count = stretch.ladder.lines();
        let words = stretch.rows.len().div_ceil(64);
        let mut meetings = vec![0; count * count * words];
        let mut partners = [0; Ladder::MAX_LINES];
        let mut slots = 0;
        let track_on = stretch.follow(|Exchange { row, a, b }, _| {
            let row = usize::from(row);
            let a = usize::from(a);
            let b = usize::from(b);
            meetings[(a * count + b) * words + row / 64] |= 1 << (row % 64);
            partners[a] |= 1 << b;
            slots += 1;
        });
        let mut goal = IN_ORDER;
        for line in 0..count {
            goal[usize::from(stretch.bottom[line])] = track_on[line];
        }
        Self { count, goal, partners, slots, meetings, words }
    }

    /// The first row from `from` on where tracks `a < b` meet.
    #[inline]
    pub(super) fn next_meeting(&self, a: usize, b: usize, from: usize) -> Option<usize> {
        let rows = &self.meetings[(a * self.count + b) * self.words..][..self.words];
        let mut wanted = u64::MAX << (from % 64);
        for (word, rows) in rows.iter().enumerate().skip(from / 64) {
            if rows & wanted != 0 {
                return Some(word * 64 + (rows & wanted).trailing_zeros() as usize);
            }
            wanted = u64::MAX;
        }
        None
    }
}

/// The tracks in the cycle of `goal` that holds `track`, as bits.
#[inline]
pub(super) fn cycle_of(goal: &Order, track: usize) -> u64 {
    let mut members = 0u64;
    let mut at = track;
    while members >> at & 1 == 0 {
        members |= 1 << at;
        at = goal[at].into();
    }
    members
}

/// Tracks less cycles. An exchange splits one cycle or joins two, so at least this many are
/// needed, and any number that works differs from it by an even amount.
pub(super) fn distance(goal: &Order, count: usize) -> usize {
    let leads_its_cycle = |&track: &usize| cycle_of(goal, track).trailing_zeros() as usize == track;
    count - (0..count).filter(leads_its_cycle).count()
}
