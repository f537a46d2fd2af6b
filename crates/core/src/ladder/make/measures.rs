//! Numbers that describe a ladder, by which recipes sift it and the suite tags it.

use crate::ladder::Ladder;
use crate::ladder::short::{self, Repair, Wanted};
use crate::ladder::tracks::{Stretch, Tracks, distance};

/// The fewest rungs that fix the ladder, or 4 for any more than 3.
pub(in crate::ladder) fn fewest(ladder: &Ladder) -> usize {
    short::repair(ladder, Wanted::Count).map_or(short::MOST + 1, Repair::count)
}

/// About how many sets of rungs a plain search tries: the ways to choose `answer` free slots, or
/// three of them if there is no answer.
pub(crate) fn effort(ladder: &Ladder, answer: i64) -> u64 {
    let slots = ladder.slots().count() as u64;
    let depth = u64::try_from(answer).unwrap_or(3).min(3);
    let mut sets = 1;
    for taken in 0..depth {
        sets = sets * slots.saturating_sub(taken) / (taken + 1);
    }
    sets
}

/// Whether even a slow language can try every set of rungs up to the answer.
pub(super) fn is_quick(ladder: &Ladder) -> bool {
    effort(ladder, fewest(ladder) as i64) <= 500_000
}

/// The exchanges that would fix the ladder if any two tracks could meet.
pub(in crate::ladder) fn exchanges_needed(ladder: &Ladder) -> usize {
    let tracks = Tracks::of(&Stretch::whole(ladder));
    distance(&tracks.goal, ladder.lines())
}

/// The number of columns that hold an odd number of rungs.
pub(in crate::ladder) fn odd_columns(ladder: &Ladder) -> usize {
    let odd = (0..ladder.rows()).fold(0, |odd, row| odd ^ ladder.row(row));
    odd.count_ones() as usize
}
