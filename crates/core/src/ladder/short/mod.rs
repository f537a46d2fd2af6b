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
//! Tested against `backtrack` like the search, and both twins against the search, rung for rung.

mod goal;
mod plain;
mod repair;
mod vector;
mod ways;
mod witness;

use fearless_simd::{Level, dispatch};

pub(crate) use repair::{Repair, Wanted};
pub(crate) use ways::MOST;

use super::Ladder;

/// `None` for a ladder that is larger than 16 × 32.
#[inline]
pub(crate) fn repair(ladder: &Ladder, wanted: Wanted) -> Option<Repair> {
    repair_at(Level::new(), ladder, wanted)
}

#[inline]
fn repair_at(level: Level, ladder: &Ladder, wanted: Wanted) -> Option<Repair> {
    let rungs = ladder.bits.compact()?;
    let lines = ladder.lines();
    let rows = ladder.rows();
    Some(if level.is_fallback() {
        plain::repair(rungs, lines, rows, wanted)
    } else {
        dispatch!(level, simd => vector::repair(simd, rungs, lines, rows, wanted))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::clock::Clock;
    use crate::ladder::tracks::{Stretch, distance};
    use crate::ladder::{Rung, fast, make};
    use crate::levels;
    use crate::make::dice::Dice;
    use crate::make::recipe::Size;

    /// The rungs, if three are enough.
    fn found(repair: Repair) -> Option<Vec<Rung>> {
        repair.rungs().get(..repair.count()).map(<[Rung]>::to_vec)
    }

    #[test]
    fn twins_give_the_rungs_of_the_search_at_every_level() {
        let levels = levels::supported();
        let mut dice = Dice::new(1, 0);
        let mut seen = [0; MOST + 2];
        let mut detours = 0;
        for _ in 0..30_000 {
            let lines = dice.between(2, 16);
            let rows = dice.between(1, 32);
            let ladder = make::nearly_solved(&mut dice, Size { lines, rows });
            let searched = fast::repair(&ladder, MOST, &mut Clock::start(None)).unwrap();
            let plain = plain::repair(ladder.bits.compact().unwrap(), lines, rows, Wanted::Rungs);
            assert_eq!(found(plain), searched, "{ladder}");
            for &level in &levels {
                let with_rungs = repair_at(level, &ladder, Wanted::Rungs).unwrap();
                let counted = repair_at(level, &ladder, Wanted::Count).unwrap();
                assert_eq!(found(with_rungs), searched, "{level:?} {ladder}");
                assert_eq!(counted.count(), plain.count(), "{level:?} {ladder}");
            }
            seen[plain.count()] += 1;
            let goal = Stretch::whole(&ladder).follow(|_, _| ());
            if plain.count() == 3 && distance(&goal, lines) == 1 {
                detours += 1;
            }
        }
        assert!(seen.iter().all(|&count| count > 1000), "{seen:?}");
        assert!(detours > 10, "{detours}");
    }
}
