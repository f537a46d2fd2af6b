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
//! Tested against `backtrack` like the search, and `avx2` against `portable`.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod portable;
mod ways;

pub(crate) use ways::MOST;

use super::Ladder;

/// The fewest rungs if that is at most [`MOST`], else `MOST + 1`. `None` for a larger ladder.
#[inline]
pub(crate) fn fewest(ladder: &Ladder) -> Option<usize> {
    let rungs = ladder.bits.compact()?;
    #[cfg(target_arch = "x86_64")]
    if let Some(fewest) = avx2::fewest(rungs, ladder.lines(), ladder.rows()) {
        return Some(fewest);
    }
    Some(portable::fewest(rungs, ladder.lines(), ladder.rows()))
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
        let mut dice = Dice::new(1, 0);
        let mut seen = [0; MOST + 2];
        for _ in 0..30_000 {
            let lines = dice.between(2, 16);
            let rows = dice.between(1, 32);
            let ladder = make::nearly_solved(&mut dice, Size { lines, rows });
            let searched = fast::count(&ladder, MOST, &mut Clock::start(None)).unwrap();
            let expected = searched.unwrap_or(MOST + 1);
            assert_eq!(fewest(&ladder), Some(expected), "{ladder}");
            assert_eq!(
                portable::fewest(ladder.bits.compact().unwrap(), lines, rows),
                expected,
                "{ladder}"
            );
            seen[expected] += 1;
        }
        assert!(seen.iter().all(|&count| count > 1000), "{seen:?}");
    }
}
