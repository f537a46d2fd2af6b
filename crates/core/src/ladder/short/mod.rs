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
//! 32-bit mask, trying a way takes a few instructions and no branch.
//!
//! Tested against `backtrack` like the search, and `avx2` against the portable code here.

#[cfg(target_arch = "x86_64")]
mod avx2;

use super::tracks::{IN_ORDER, distance};
use super::{Ladder, free_columns};
use crate::bits::{Compact, ones};

/// The most rungs that this method finds.
pub(crate) const MOST: usize = 3;

/// The fewest rungs if that is at most [`MOST`], else `MOST + 1`. `None` for a larger ladder.
#[inline]
pub(crate) fn fewest(ladder: &Ladder) -> Option<usize> {
    let rungs = ladder.bits.compact()?;
    #[cfg(target_arch = "x86_64")]
    if let Some(fewest) = avx2::fewest(rungs, ladder.lines(), ladder.rows()) {
        return Some(fewest);
    }
    Some(portable(rungs, ladder.lines(), ladder.rows()))
}

fn portable(rungs: &Compact, lines: usize, rows: usize) -> usize {
    let mut goal = IN_ORDER;
    for column in rungs[..rows].iter().flat_map(|&rungs| ones(rungs.into())) {
        goal.swap(column, column + 1);
    }
    let distance = distance(&goal, lines);
    if distance == 0 || distance > MOST {
        return distance.min(MOST + 1);
    }
    let (mut track_on, mut meetings) = (IN_ORDER, [[0u32; 16]; 16]);
    for (row, &rungs) in rungs[..rows].iter().enumerate() {
        for column in ones(free_columns(rungs.into(), lines)) {
            meetings[usize::from(track_on[column])][usize::from(track_on[column + 1])] |= 1 << row;
        }
        ones(rungs.into()).for_each(|column| track_on.swap(column, column + 1));
    }
    let astray =
        (0..lines).filter(|&track| usize::from(goal[track]) != track).map(|track| 1 << track);
    let goal = std::array::from_fn(|track| goal[track]);
    mend(&goal, astray.sum(), distance, lines, |a, b| meetings[a][b] | meetings[b][a])
}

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

/// The fewest exchanges for a goal whose `distance` is 1, 2 or 3, or `MOST + 1`.
///
/// `astray` has a bit for each track that is not its own goal, and `meet` gives the rows on which
/// two tracks meet.
#[inline(always)]
fn mend(
    goal: &[u8; 16],
    mut astray: u32,
    distance: usize,
    lines: usize,
    meet: impl Fn(usize, usize) -> u32,
) -> usize {
    let next = |track: usize| usize::from(goal[track % 16]) % 16;
    while astray != 0 {
        let a = astray.trailing_zeros() as usize % 16;
        let b = next(a);
        let c = next(b);
        let d = next(c);
        astray &= !(1 << a | 1 << b | 1 << c | 1 << d);
        let mended = if c == a {
            meet(a, b) != 0
        } else if d == a {
            any_fits(&THREE_TRACKS, [a, b, c], &meet)
        } else {
            any_fits(&FOUR_TRACKS, [a, b, c, d], &meet)
        };
        if !mended {
            // Two more exchanges are within reach only when one was called for. A detour over `a`
            // or `b` itself never fits, since a track meets neither of them.
            let detour =
                distance == 1 && (0..lines).any(|via| any_fits(&DETOURS, [a, b, via], &meet));
            return if detour { 3 } else { MOST + 1 };
        }
    }
    distance
}

/// Whether one of the `ways` can be made from the top down, each exchange on its earliest row.
#[inline(always)]
fn any_fits<const WAYS: usize, const LENGTH: usize, const TRACKS: usize>(
    ways: &[Way<LENGTH>; WAYS],
    tracks: [usize; TRACKS],
    meet: &impl Fn(usize, usize) -> u32,
) -> bool {
    let mut meetings = [[0; TRACKS]; TRACKS];
    for j in 1..TRACKS {
        for i in 0..j {
            meetings[i][j] = meet(tracks[i], tracks[j]);
        }
    }
    let mut fits = 0;
    for way in ways {
        let (mut ready, mut scarcest) = ([u32::MAX; TRACKS], u32::MAX);
        for &(i, j) in way {
            let usable = meetings[i][j] & ready[i] & ready[j];
            // `x ^ -x` has the bits above the lowest of `x`: the rows below the earliest one.
            ready[i] = usable ^ usable.wrapping_neg();
            ready[j] = ready[i];
            scarcest = scarcest.min(usable);
        }
        fits |= scarcest;
    }
    fits != 0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::clock::Clock;
    use crate::ladder::{fast, make};
    use crate::make::dice::Dice;
    use crate::make::recipe::Size;

    #[test]
    fn both_twins_agree_with_the_search() {
        let (mut dice, mut seen) = (Dice::new(1, 0), [0; MOST + 2]);
        for _ in 0..30_000 {
            let (lines, rows) = (dice.between(2, 16), dice.between(1, 32));
            let ladder = make::nearly_solved(&mut dice, Size { lines, rows });
            let searched = fast::count(&ladder, MOST, &mut Clock::start(None)).unwrap();
            let expected = searched.unwrap_or(MOST + 1);
            assert_eq!(fewest(&ladder), Some(expected), "{ladder}");
            assert_eq!(portable(ladder.bits.compact().unwrap(), lines, rows), expected, "{ladder}");
            seen[expected] += 1;
        }
        assert!(seen.iter().all(|&count| count > 1000), "{seen:?}");
    }
}
