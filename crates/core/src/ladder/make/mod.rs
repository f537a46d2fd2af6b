//! The families of ladders.

mod fixes;
mod marks;
mod shapes;

use fixes::{Bend, fixes};
pub(crate) use marks::{effort, marks};
use shapes::{crowded, less_rungs, solved};
pub(crate) use shapes::{nearly_solved, scattered};

use super::tracks::{Stretch, Tracks, distance};
use super::{Ladder, Rung, short};
use crate::Case;
use crate::make::{Dice, Recipe, Size};

const ANY: &[i64] = &[0, 1, 2, 3, -1];

pub(crate) const RECIPES: &[Recipe] = &[
    Recipe {
        name: "edge",
        about: "the least and the most lines and rows, with no rung or a few",
        answers: ANY,
        picks: (20, 400),
        draw: |dice, (lines, rows), _| {
            let (lines, rows) = match dice.below(3) {
                0 => (2, rows),
                1 => (lines, dice.between(1, 2)),
                _ => (lines, rows),
            };
            let tries = dice.below(4);
            let ladder = scattered(dice, lines, rows, tries);
            // Deep searches on large, bare ladders belong to `slow`.
            keep(lines * rows <= 60 || fewest(&ladder) <= 1, ladder)
        },
    },
    Recipe {
        name: "one-fix",
        about: "exactly one way to fix it, so a search that skips any slot misses it",
        answers: &[1, 2, 3, 3],
        picks: (127, 2400),
        draw: |dice, (lines, rows), answer| {
            let full = if lines * rows <= 40 && dice.one_in(3) {
                let tries = dice.below(lines * rows);
                scattered(dice, lines, rows, tries)
            } else {
                crowded(dice, lines, rows)
            };
            let (full, count) = (solved(dice, full), answer as usize);
            let ladder = less_rungs(dice, full, count);
            keep(fewest(&ladder) == count && fixes(&ladder, Bend::None, count).len() == 1, ladder)
        },
    },
    Recipe {
        name: "spare-line",
        about: "a rung beyond the first or the last line would change the answer",
        answers: &[-1],
        picks: (10, 30),
        draw: |dice, (lines, rows), _| {
            let (ladder, shift) = (stray(dice, lines, rows), dice.below(2));
            keep(fewest(&framed(&ladder, (1, 0), (shift, 0))?) < fewest(&ladder), ladder)
        },
    },
    Recipe {
        name: "bare-line",
        about: "every fix goes by way of a line that has no rung at all",
        answers: &[3],
        picks: (4, 12),
        draw: |dice, (lines, rows), _| {
            let (ladder, shift) = (stray(dice, lines.min(9), rows), dice.below(2));
            let wider = framed(&ladder, (1, 0), (shift, 0))?;
            keep(fewest(&wider) < fewest(&ladder), wider)
        },
    },
    Recipe {
        name: "spare-row",
        about: "a rung above the first or below the last row would change the answer",
        answers: &[-1],
        picks: (12, 100),
        draw: |dice, (lines, rows), _| {
            let (ladder, shift) = (stray(dice, lines, rows), dice.below(2));
            keep(fewest(&framed(&ladder, (0, 1), (0, shift))?) < fewest(&ladder), ladder)
        },
    },
    Recipe {
        name: "touching",
        about: "letting rungs touch, or taking one away, would change the answer",
        answers: &[-1],
        picks: (14, 150),
        draw: |dice, (lines, rows), _| {
            let (ladder, bend) = (stray(dice, lines, rows), dice.pick(Bend::LENIENT)?);
            keep(fewest(&ladder) > 3 && bend.helps(&ladder), ladder)
        },
    },
    Recipe {
        name: "four-rungs",
        about: "four rungs would fix it, one more than is allowed",
        answers: &[-1],
        picks: (6, 40),
        draw: |dice, (lines, rows), _| {
            let full = crowded(dice, lines, rows);
            let full = solved(dice, full);
            let ladder = less_rungs(dice, full, 4);
            keep(fewest(&ladder) > 3 && !fixes(&ladder, Bend::None, 4).is_empty(), ladder)
        },
    },
    Recipe {
        name: "braid",
        about: "more columns hold an odd number of rungs than it takes rungs to fix it",
        answers: &[0, 1, 2, 3],
        picks: (32, 320),
        draw: |dice, (lines, rows), _| {
            let ladder = nearly_solved(dice, lines.max(3), rows);
            let (needed, odd) = (fewest(&ladder), odd_columns(&ladder));
            keep(odd > needed && (odd > 3 || dice.one_in(8)) && is_quick(&ladder), ladder)
        },
    },
    Recipe {
        name: "even-columns",
        about: "it takes more rungs than there are odd columns",
        answers: &[2, 3, -1],
        picks: (12, 42),
        draw: |dice, (lines, rows), _| {
            let ladder = stray(dice, lines, rows);
            keep(odd_columns(&ladder) < fewest(&ladder).min(3) && is_quick(&ladder), ladder)
        },
    },
    Recipe {
        name: "detour",
        about: "only two lines are exchanged, yet no single rung puts them back",
        answers: &[3, 3, -1],
        picks: (14, 45),
        draw: |dice, (lines, rows), _| {
            let ladder = stray(dice, lines, rows);
            keep(fewest(&ladder) > 1 && exchanges_needed(&ladder) == 1 && is_quick(&ladder), ladder)
        },
    },
    Recipe {
        name: "decoy",
        about: "other rungs send the lines to the same ends as a part of the fix, but lead nowhere",
        answers: &[3],
        picks: (3, 4),
        draw: |dice, _, _| {
            let (lines, rows, tries) = (dice.between(4, 5), dice.between(5, 9), dice.between(3, 9));
            let ladder = scattered(dice, lines, rows, tries);
            keep(fewest(&ladder) == 3 && fixes(&ladder, Bend::Memo, 3).is_empty(), ladder)
        },
    },
    Recipe {
        name: "crowded",
        about: "nearly as many rungs as will fit",
        answers: ANY,
        picks: (10, 100),
        draw: |dice, (lines, rows), answer| {
            let (lines, rows) = if dice.one_in(3) { (10, 30) } else { (lines, rows) };
            // Each row of a brick wall is full, and 2N rows of it bring every line back.
            let bricks =
                (1..=rows).flat_map(|row| (1..lines).map(move |column| Rung::new(row, column)));
            let staggered = usize::from(dice.one_in(2));
            let bricks = bricks.filter(|rung| (rung.row * staggered + rung.column) % 2 == 1);
            let wall = Ladder::with_rungs(lines, rows, bricks).ok()?;
            let (wall, count) = (solved(dice, wall), usize::try_from(answer).unwrap_or(4));
            keep(true, less_rungs(dice, wall, count))
        },
    },
    Recipe {
        name: "random",
        about: "a solved ladder of any density, less a few rungs",
        answers: ANY,
        picks: (32, 500),
        draw: |dice, (lines, rows), _| {
            let ladder = nearly_solved(dice, lines, rows);
            keep(is_quick(&ladder), ladder)
        },
    },
    Recipe {
        name: "slow",
        about: "10 × 30 and nearly bare, so a plain search tries millions of sets of rungs",
        answers: &[-1, 3],
        picks: (4, 20),
        draw: |dice, _, _| {
            let tries = dice.between(3, 12);
            keep(true, scattered(dice, 10, 30, tries))
        },
    },
];

/// Small ladders half of the time, and the statement's extremes far more often than by chance.
pub(crate) fn size(dice: &mut Dice) -> Size {
    match dice.below(10) {
        0..5 => (dice.between(2, 6), dice.between(1, 7)),
        5 => (10, 30),
        6 => (10, dice.between(1, 9)),
        7 => (dice.between(2, 9), 30),
        _ => (dice.between(2, 10), dice.between(1, 30)),
    }
}

fn keep(wanted: bool, ladder: Ladder) -> Option<Case> {
    wanted.then_some(Case::Ladder(ladder))
}

/// The fewest rungs, or 4 for any more than 3.
fn fewest(ladder: &Ladder) -> usize {
    short::fewest(ladder).unwrap_or(short::MOST + 1)
}

/// Whether even a slow language can try every set of rungs up to the answer.
fn is_quick(ladder: &Ladder) -> bool {
    effort(ladder, fewest(ladder) as i64) <= 500_000
}

fn exchanges_needed(ladder: &Ladder) -> usize {
    distance(&Tracks::of(&Stretch::whole(ladder)).goal, ladder.lines())
}

fn odd_columns(ladder: &Ladder) -> usize {
    (0..ladder.rows()).fold(0, |odd, row| odd ^ ladder.row(row)).count_ones() as usize
}

/// A ladder that is a few exchanges from solved, whether or not it has room for them.
fn stray(dice: &mut Dice, lines: usize, rows: usize) -> Ladder {
    let (tries, exchanges) = (dice.between(lines * rows / 3, lines * rows), dice.between(1, 3));
    let is_small = lines * rows <= 60;
    let ladder =
        if is_small { scattered(dice, lines, rows, tries) } else { crowded(dice, lines, rows) };
    shapes::untangled(dice, ladder, exchanges)
}

/// The ladder with `more` lines and rows, and its rungs moved right and down by `shift`.
fn framed(ladder: &Ladder, more: Size, shift: Size) -> Option<Ladder> {
    let rungs = ladder.rungs().map(|rung| Rung::new(rung.row + shift.1, rung.column + shift.0));
    Ladder::with_rungs(ladder.lines() + more.0, ladder.rows() + more.1, rungs).ok()
}
