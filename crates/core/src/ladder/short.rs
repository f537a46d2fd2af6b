//! Up to three rungs on a ladder of up to 16 × 32, with no search at all.
//!
//! In terms of tracks (see [`super::tracks`]), three exchanges can mend only a few shapes of goal,
//! each in only a few ways:
//!
//! | Cycle of the goal | Exchanges | Ways |
//! |---|---|---|
//! | two tracks | 1 | they meet |
//! | two tracks that never meet | 3 | a detour over a third track, either one first |
//! | three tracks | 2 | 3 |
//! | four tracks | 3 | 12 |
//!
//! Cycles share no track, so each is mended on its own. With the rows where two tracks meet as one
//! 32-bit mask, trying a way takes a few instructions and no branch. [`super::meetings`] finds
//! those masks.
//!
//! Tested against `backtrack` like the search, and both twins against the search, rung for rung.

use std::hint::select_unpredictable;

use fearless_simd::Level;

use super::meetings::repair_at;
use super::{Ladder, Rung};

/// `None` for a ladder that is larger than 16 × 32.
#[inline]
pub(crate) fn repair(ladder: &Ladder, wanted: Wanted) -> Option<Repair> {
    repair_at(Level::new(), ladder, wanted)
}

/// How much of a [`Repair`] to work out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wanted {
    Count,
    Rungs,
}

/// A smallest repair, packed so that it is returned in a register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Repair {
    count: u16,
    /// The row of each rung in the high byte and its column in the low one, both from 0.
    slots: [u16; MOST],
}

impl Repair {
    /// The repair of a goal whose `distance` is 0 or above [`MOST`], which has no rungs to give.
    #[inline(always)]
    pub(super) fn without_rungs(distance: usize) -> Self {
        Self { count: distance.min(MOST + 1) as u16, slots: [0; MOST] }
    }

    #[inline(always)]
    pub(super) fn of(goal: &Goal, meetings: &impl Meetings, wanted: Wanted) -> Self {
        let count = fewest(goal, meetings);
        let mut slots = [0; MOST];
        if wanted == Wanted::Rungs && count <= MOST {
            slots = slots_to_fill(goal, meetings);
        }
        Self { count: count as u16, slots }
    }

    /// The fewest rungs if that is at most [`MOST`], else `MOST + 1`.
    #[inline]
    pub(crate) fn count(self) -> usize {
        self.count.into()
    }

    /// If rungs were wanted and found, the first [`Self::count`] are they, from the top down.
    #[inline]
    pub(crate) fn rungs(self) -> [Rung; MOST] {
        self.slots.map(|slot| {
            let [row, column] = slot.to_be_bytes();
            Rung::new(usize::from(row) + 1, usize::from(column) + 1)
        })
    }
}

/// Where the riders must end, when one, two or three exchanges are called for.
pub(super) struct Goal {
    /// The track on which each track's rider must end.
    pub(super) of_track: [u8; 16],
    /// A bit for each track that is not its own goal.
    pub(super) astray: u32,
    /// Tracks less cycles.
    pub(super) distance: usize,
    /// The number of tracks.
    pub(super) lines: usize,
}

/// Tracks in an order in which the goal of each is the next, and that of the last is the first.
#[derive(Clone, Copy)]
enum Cycle {
    Two([usize; 2]),
    Three([usize; 3]),
    Four([usize; 4]),
}

impl Goal {
    /// Takes the first cycle out of `left`, which starts as [`Self::astray`].
    #[inline(always)]
    fn take_cycle(&self, left: &mut u32) -> Option<Cycle> {
        if *left == 0 {
            return None;
        }
        let next = |track: usize| usize::from(self.of_track[track]) % 16;
        let a = left.trailing_zeros() as usize % 16;
        let b = next(a);
        let c = next(b);
        let d = next(c);
        *left &= !(1 << a | 1 << b | 1 << c | 1 << d);
        Some(if c == a {
            Cycle::Two([a, b])
        } else if d == a {
            Cycle::Three([a, b, c])
        } else {
            Cycle::Four([a, b, c, d])
        })
    }
}

/// Where the tracks of a ladder meet.
pub(super) trait Meetings {
    /// A bit for each row that has a free slot between the two tracks.
    fn rows(&self, a: usize, b: usize) -> u32;

    /// The line that a track is on just above a row.
    fn line(&self, track: usize, row: usize) -> u8;

    /// [`Self::rows`] for each pair of places `i < j` in `tracks`.
    #[inline(always)]
    fn among<const TRACKS: usize>(&self, tracks: [usize; TRACKS]) -> [[u32; TRACKS]; TRACKS] {
        let mut rows = [[0; TRACKS]; TRACKS];
        for j in 1..TRACKS {
            for i in 0..j {
                rows[i][j] = self.rows(tracks[i], tracks[j]);
            }
        }
        rows
    }
}

/// The most rungs that this method finds.
pub(crate) const MOST: usize = 3;

/// Exchanges in order, as places in a cycle in which each track's goal is the next.
type Way<const LENGTH: usize> = [(usize, usize); LENGTH];

const THREE_TRACKS: [Way<2>; 3] = [[(0, 1), (0, 2)], [(1, 2), (0, 1)], [(0, 2), (1, 2)]];

/// A cycle of four has 16 factorisations; those that differ only in the order of two disjoint
/// exchanges count once.
const FOUR_TRACKS: [Way<3>; 12] = [
    [(0, 1), (0, 2), (0, 3)],
    [(0, 1), (2, 3), (0, 2)],
    [(0, 1), (0, 3), (2, 3)],
    [(1, 2), (0, 1), (0, 3)],
    [(1, 2), (1, 3), (0, 1)],
    [(1, 2), (0, 3), (1, 3)],
    [(2, 3), (1, 2), (0, 1)],
    [(2, 3), (0, 2), (1, 2)],
    [(0, 3), (2, 3), (1, 2)],
    [(0, 3), (1, 3), (2, 3)],
    [(0, 2), (0, 3), (1, 2)],
    [(1, 3), (0, 1), (2, 3)],
];

/// Tracks 0 and 1 change riders by way of track 2.
const DETOURS: [Way<3>; 2] = [[(0, 2), (1, 2), (0, 2)], [(1, 2), (0, 2), (1, 2)]];

/// The fewest exchanges that mend the goal, or `MOST + 1`.
#[inline(always)]
fn fewest(goal: &Goal, meetings: &impl Meetings) -> usize {
    let mut left = goal.astray;
    while let Some(cycle) = goal.take_cycle(&mut left) {
        let mended = match cycle {
            Cycle::Two([a, b]) if goal.distance == 1 && meetings.rows(a, b) == 0 => {
                return if has_detour(a, b, goal.lines, meetings) { 3 } else { MOST + 1 };
            }
            Cycle::Two([a, b]) => meetings.rows(a, b) != 0,
            Cycle::Three(tracks) => any_fits(&THREE_TRACKS, &meetings.among(tracks)),
            Cycle::Four(tracks) => any_fits(&FOUR_TRACKS, &meetings.among(tracks)),
        };
        if !mended {
            // Two more exchanges are within reach only when one was called for.
            return MOST + 1;
        }
    }
    goal.distance
}

/// A detour over `a` or `b` itself never fits, since a track does not meet itself.
#[inline(always)]
fn has_detour(a: usize, b: usize, lines: usize, meetings: &impl Meetings) -> bool {
    for via in 0..lines {
        if any_fits(&DETOURS, &meetings.among([a, b, via])) {
            return true;
        }
    }
    false
}

#[inline(always)]
fn any_fits<const WAYS: usize, const LENGTH: usize, const TRACKS: usize>(
    ways: &[Way<LENGTH>; WAYS],
    meetings: &[[u32; TRACKS]; TRACKS],
) -> bool {
    let mut fits = 0;
    for way in ways {
        fits |= usable_rows(way, meetings).into_iter().fold(u32::MAX, u32::min);
    }
    fits != 0
}

/// The rows that are open to each exchange of a way, when those before it take their earliest.
/// The way fits if every exchange has a row.
#[inline(always)]
fn usable_rows<const LENGTH: usize, const TRACKS: usize>(
    way: &Way<LENGTH>,
    meetings: &[[u32; TRACKS]; TRACKS],
) -> [u32; LENGTH] {
    let mut usable = [0; LENGTH];
    let mut ready = [u32::MAX; TRACKS];
    for step in 0..LENGTH {
        let (i, j) = way[step];
        usable[step] = meetings[i][j] & ready[i] & ready[j];
        // `x ^ -x` has the bits above the lowest of `x`: the rows below the earliest one.
        ready[i] = usable[step] ^ usable[step].wrapping_neg();
        ready[j] = ready[i];
    }
    usable
}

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

/// The slots to fill, as [`PackedPlan::slots`] gives them, for a goal that three exchanges can
/// mend. They are the ones that [`super::search`] would find.
///
/// The search makes exchanges from the top down, each on its earliest row, and tries pairs of
/// tracks in order. So of all the ways that fit, it finds the one whose pairs come first when they
/// are read from the top down. Here each way is packed into a number that sorts like that, and the
/// least is taken.
#[inline(always)]
fn slots_to_fill(goal: &Goal, meetings: &impl Meetings) -> [u16; MOST] {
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
