//! The ways in which up to three exchanges mend a goal, and the test of whether one of them fits.

use super::goal::{Cycle, Goal, Meetings};

/// The most rungs that this method finds.
pub(crate) const MOST: usize = 3;

/// Exchanges in order, as places in a cycle in which each track's goal is the next.
pub(super) type Way<const LENGTH: usize> = [(usize, usize); LENGTH];

pub(super) const THREE_TRACKS: [Way<2>; 3] = [[(0, 1), (0, 2)], [(1, 2), (0, 1)], [(0, 2), (1, 2)]];

/// A cycle of four has 16 factorisations; those that differ only in the order of two disjoint
/// exchanges count once.
pub(super) const FOUR_TRACKS: [Way<3>; 12] = [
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
pub(super) const DETOURS: [Way<3>; 2] = [[(0, 2), (1, 2), (0, 2)], [(1, 2), (0, 2), (1, 2)]];

/// The fewest exchanges that mend the goal, or `MOST + 1`.
#[inline(always)]
pub(super) fn fewest(goal: &Goal, meetings: &impl Meetings) -> usize {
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
pub(super) fn usable_rows<const LENGTH: usize, const TRACKS: usize>(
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
