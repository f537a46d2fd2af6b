//! The rungs that show an answer: the same ones that [`crate::ladder::search`] would find.
//!
//! The search makes exchanges from the top down, each on its earliest row, and tries pairs of
//! tracks in order. So of all the ways that fit, it finds the one whose pairs come first when they
//! are read from the top down. Here each way is packed into a number that sorts like that, and the
//! least is taken.

use std::hint::select_unpredictable;

use super::goal::{Cycle, Goal, Meetings};
use super::ways::{DETOURS, FOUR_TRACKS, MOST, THREE_TRACKS, Way, usable_rows};

/// A row in the high byte, and two tracks of four bits each, the lower first. Such numbers sort
/// from the top down.
type PackedExchange = u16;

/// Fills the places of a plan that has fewer than three exchanges. It sorts last.
const UNUSED: PackedExchange = PackedExchange::MAX;

/// Three exchanges from the top down: the bytes of their tracks, and then those of their rows.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct PackedPlan(u64);

impl PackedPlan {
    /// Stands for a way that does not fit. It sorts last.
    const UNFIT: Self = Self(u64::MAX);

    #[inline(always)]
    fn of(exchanges: [PackedExchange; MOST]) -> Self {
        let mut packed = 0;
        for exchange in sorted(exchanges) {
            let [row, tracks] = exchange.to_be_bytes();
            packed = packed << 8 | u64::from(tracks) << 32 | u64::from(row);
        }
        Self(packed)
    }

    /// The row and the column of each exchange, a byte each, in order. Unused places come last.
    #[inline(always)]
    fn slots(self, meetings: &impl Meetings) -> [u16; MOST] {
        let bytes = self.0.to_le_bytes();
        let mut slots = [0; MOST];
        for place in 0..MOST {
            let row = bytes[place];
            let tracks = usize::from(bytes[place + 4]);
            let line = |track| meetings.line(track, usize::from(row) % 32);
            let column = line(tracks / 16).min(line(tracks % 16));
            slots[place] = u16::from_be_bytes([row, column]);
        }
        sorted(slots)
    }
}

/// The slots to fill, as [`PackedPlan::slots`] gives them, for a goal that three exchanges can mend.
#[inline(always)]
pub(super) fn slots(goal: &Goal, meetings: &impl Meetings) -> [u16; MOST] {
    // Two tracks that meet have no choice. Any other cycle takes at least two exchanges of the
    // three, so there is at most one such, and its exchanges go in the first places.
    let mut forced = [UNUSED; MOST];
    let mut open = None;
    let mut left = goal.astray;
    while let Some(cycle) = goal.take_cycle(&mut left) {
        match cycle {
            Cycle::Two([a, b]) if meetings.rows(a, b) != 0 => {
                forced = [forced[1], forced[2], earliest(meetings.rows(a, b), a, b)];
            }
            _ => open = Some(cycle),
        }
    }
    let plan = match open {
        None => PackedPlan::of(forced),
        Some(Cycle::Two([a, b])) => first_detour(a, b, goal.lines, meetings),
        Some(Cycle::Three(tracks)) => first_plan(&THREE_TRACKS, tracks, forced, meetings),
        Some(Cycle::Four(tracks)) => first_plan(&FOUR_TRACKS, tracks, forced, meetings),
    };
    plan.slots(meetings)
}

#[inline(always)]
fn first_detour(a: usize, b: usize, lines: usize, meetings: &impl Meetings) -> PackedPlan {
    let mut first = PackedPlan::UNFIT;
    for via in 0..lines {
        first = first.min(first_plan(&DETOURS, [a, b, via], [UNUSED; MOST], meetings));
    }
    first
}

/// The least plan that is one of the `ways`, with the `forced` exchanges in its remaining places.
#[inline(always)]
fn first_plan<const WAYS: usize, const LENGTH: usize, const TRACKS: usize>(
    ways: &[Way<LENGTH>; WAYS],
    tracks: [usize; TRACKS],
    forced: [PackedExchange; MOST],
    meetings: &impl Meetings,
) -> PackedPlan {
    let meetings = meetings.among(tracks);
    let mut first = PackedPlan::UNFIT;
    for way in ways {
        let usable = usable_rows(way, &meetings);
        let mut exchanges = forced;
        for step in 0..LENGTH {
            let (i, j) = way[step];
            exchanges[step] = earliest(usable[step], tracks[i], tracks[j]);
        }
        let fits = usable.into_iter().fold(u32::MAX, u32::min) != 0;
        first = first.min(select_unpredictable(fits, PackedPlan::of(exchanges), PackedPlan::UNFIT));
    }
    first
}

/// The exchange of two tracks on the first of these rows.
#[inline(always)]
fn earliest(rows: u32, a: usize, b: usize) -> PackedExchange {
    let tracks = a.min(b) << 4 | a.max(b);
    PackedExchange::from_be_bytes([rows.trailing_zeros() as u8, tracks as u8])
}

/// Sorts without a branch.
#[inline(always)]
fn sorted([a, b, c]: [u16; 3]) -> [u16; 3] {
    let low = a.min(b);
    let high = a.max(b);
    [low.min(c), low.max(high.min(c)), high.max(c)]
}
