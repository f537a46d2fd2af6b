//! The ways in which up to three exchanges mend a goal, and the test of whether one of them fits.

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

/// The fewest exchanges for a goal whose `distance` is 1, 2 or 3, or `MOST + 1`.
///
/// `astray` has a bit for each track that is not its own goal, and `meet` gives the rows on which
/// two tracks meet.
#[inline(always)]
pub(super) fn mend(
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
        let mut ready = [u32::MAX; TRACKS];
        let mut scarcest = u32::MAX;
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
