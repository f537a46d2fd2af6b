//! A recipe for each family of ladders, and the measures and bent rules by which they sift.

use super::fixes::{Fixes, Leeway};
use super::shapes::{
    Edge, FULL_SIZE, brick_wall, extended, full, less_rungs, nearly_solved, scattered, solved,
    stray,
};
use super::short::{self, Repair, Wanted};
use super::tracks::{Stretch, Tracks, distance};
use super::{Ladder, Rung};
use crate::Case;
use crate::recipe::{Aim, Dice, Recipe, Size};

/// The answers that the statement allows.
pub(crate) const EVERY_ANSWER: &[i64] = &[0, 1, 2, 3, -1];

pub(crate) const RECIPES: &[Recipe] = &[
    Recipe {
        name: "edge",
        about: "the least and the most lines and rows, with no rung or a few",
        answers: EVERY_ANSWER,
        quota: 20,
        pool: 400,
        draw: edge,
    },
    Recipe {
        name: "one-fix",
        about: "exactly one way to fix it, so a search that skips any slot misses it",
        answers: &[1, 2, 3, 3],
        quota: 127,
        pool: 2400,
        draw: one_fix,
    },
    Recipe {
        name: "spare-line",
        about: "a rung beyond the first or the last line would change the answer",
        answers: &[-1],
        quota: 10,
        pool: 30,
        draw: spare_line,
    },
    Recipe {
        name: "bare-line",
        about: "every fix goes by way of a line that has no rung at all",
        answers: &[3],
        quota: 4,
        pool: 12,
        draw: bare_line,
    },
    Recipe {
        name: "spare-row",
        about: "a rung above the first or below the last row would change the answer",
        answers: &[-1],
        quota: 12,
        pool: 100,
        draw: spare_row,
    },
    Recipe {
        name: "touching",
        about: "letting rungs touch, or taking one away, would change the answer",
        answers: &[-1],
        quota: 14,
        pool: 150,
        draw: touching,
    },
    Recipe {
        name: "four-rungs",
        about: "four rungs would fix it, one more than is allowed",
        answers: &[-1],
        quota: 6,
        pool: 40,
        draw: four_rungs,
    },
    Recipe {
        name: "braid",
        about: "more columns hold an odd number of rungs than it takes rungs to fix it",
        answers: &[0, 1, 2, 3],
        quota: 32,
        pool: 320,
        draw: braid,
    },
    Recipe {
        name: "even-columns",
        about: "it takes more rungs than there are odd columns",
        answers: &[2, 3, -1],
        quota: 12,
        pool: 42,
        draw: even_columns,
    },
    Recipe {
        name: "detour",
        about: "only two lines are exchanged, yet no single rung puts them back",
        answers: &[3, 3, -1],
        quota: 14,
        pool: 45,
        draw: detour,
    },
    Recipe {
        name: "decoy",
        about: "other rungs send the lines to the same ends as a part of the fix, but lead nowhere",
        answers: &[3],
        quota: 3,
        pool: 4,
        draw: decoy,
    },
    Recipe {
        name: "crowded",
        about: "nearly as many rungs as will fit",
        answers: EVERY_ANSWER,
        quota: 10,
        pool: 100,
        draw: crowded,
    },
    Recipe {
        name: "random",
        about: "a solved ladder of any density, less a few rungs",
        answers: EVERY_ANSWER,
        quota: 32,
        pool: 500,
        draw: random,
    },
    Recipe {
        name: "slow",
        about: "10 × 30 and nearly bare, so a plain search tries millions of sets of rungs",
        answers: &[-1, 3],
        quota: 4,
        pool: 20,
        draw: slow,
    },
];

fn edge(dice: &mut Dice, aim: Aim) -> Option<Case> {
    let size = match dice.below(3) {
        0 => Size { lines: 2, ..aim.size },
        1 => Size { rows: dice.between(1, 2), ..aim.size },
        _ => aim.size,
    };
    let tries = dice.below(4);
    let ladder = scattered(dice, size, tries);
    // Deep searches on large, bare ladders belong to `slow`.
    keep_if(size.area() <= 60 || fewest(&ladder) <= 1, ladder)
}

fn one_fix(dice: &mut Dice, aim: Aim) -> Option<Case> {
    let ladder = if aim.size.area() <= 40 && dice.one_in(3) {
        let tries = dice.below(aim.size.area());
        scattered(dice, aim.size, tries)
    } else {
        full(dice, aim.size)
    };
    let count = aim.answer as usize;
    let ladder = solved(dice, ladder);
    let ladder = less_rungs(dice, ladder, count);
    keep_if(fewest(&ladder) == count && fixes(&ladder, Bend::None, count).len() == 1, ladder)
}

fn spare_line(dice: &mut Dice, aim: Aim) -> Option<Case> {
    let ladder = stray(dice, aim.size);
    let wider = extended(&ladder, dice.pick(&[Edge::Right, Edge::Left])?)?;
    keep_if(fewest(&wider) < fewest(&ladder), ladder)
}

fn bare_line(dice: &mut Dice, aim: Aim) -> Option<Case> {
    let ladder = stray(dice, Size { lines: aim.size.lines.min(9), ..aim.size });
    let wider = extended(&ladder, dice.pick(&[Edge::Right, Edge::Left])?)?;
    keep_if(fewest(&wider) < fewest(&ladder), wider)
}

fn spare_row(dice: &mut Dice, aim: Aim) -> Option<Case> {
    let ladder = stray(dice, aim.size);
    let taller = extended(&ladder, dice.pick(&[Edge::Bottom, Edge::Top])?)?;
    keep_if(fewest(&taller) < fewest(&ladder), ladder)
}

fn touching(dice: &mut Dice, aim: Aim) -> Option<Case> {
    let ladder = stray(dice, aim.size);
    let bend = dice.pick(Bend::LENIENT)?;
    keep_if(fewest(&ladder) > 3 && bend.helps(&ladder), ladder)
}

fn four_rungs(dice: &mut Dice, aim: Aim) -> Option<Case> {
    let ladder = full(dice, aim.size);
    let ladder = solved(dice, ladder);
    let ladder = less_rungs(dice, ladder, 4);
    keep_if(fewest(&ladder) > 3 && !fixes(&ladder, Bend::None, 4).is_empty(), ladder)
}

fn braid(dice: &mut Dice, aim: Aim) -> Option<Case> {
    let ladder = nearly_solved(dice, Size { lines: aim.size.lines.max(3), ..aim.size });
    let odd = odd_columns(&ladder);
    keep_if(odd > fewest(&ladder) && (odd > 3 || dice.one_in(8)) && is_quick(&ladder), ladder)
}

fn even_columns(dice: &mut Dice, aim: Aim) -> Option<Case> {
    let ladder = stray(dice, aim.size);
    keep_if(odd_columns(&ladder) < fewest(&ladder).min(3) && is_quick(&ladder), ladder)
}

fn detour(dice: &mut Dice, aim: Aim) -> Option<Case> {
    let ladder = stray(dice, aim.size);
    keep_if(fewest(&ladder) > 1 && exchanges_needed(&ladder) == 1 && is_quick(&ladder), ladder)
}

fn decoy(dice: &mut Dice, _: Aim) -> Option<Case> {
    let size = Size { lines: dice.between(4, 5), rows: dice.between(5, 9) };
    let tries = dice.between(3, 9);
    let ladder = scattered(dice, size, tries);
    keep_if(fewest(&ladder) == 3 && fixes(&ladder, Bend::Memo, 3).is_empty(), ladder)
}

fn crowded(dice: &mut Dice, aim: Aim) -> Option<Case> {
    let size = if dice.one_in(3) { FULL_SIZE } else { aim.size };
    let count = usize::try_from(aim.answer).unwrap_or(4);
    let ladder = brick_wall(dice, size)?;
    let ladder = solved(dice, ladder);
    Some(Case::Ladder(less_rungs(dice, ladder, count)))
}

fn random(dice: &mut Dice, aim: Aim) -> Option<Case> {
    let ladder = nearly_solved(dice, aim.size);
    keep_if(is_quick(&ladder), ladder)
}

fn slow(dice: &mut Dice, _: Aim) -> Option<Case> {
    let tries = dice.between(3, 12);
    Some(Case::Ladder(scattered(dice, FULL_SIZE, tries)))
}

fn keep_if(belongs: bool, ladder: Ladder) -> Option<Case> {
    if belongs { Some(Case::Ladder(ladder)) } else { None }
}

/// The fewest rungs that fix the ladder, or 4 for any more than 3.
pub(super) fn fewest(ladder: &Ladder) -> usize {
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
fn is_quick(ladder: &Ladder) -> bool {
    effort(ladder, fewest(ladder) as i64) <= 500_000
}

/// The exchanges that would fix the ladder if any two tracks could meet.
pub(super) fn exchanges_needed(ladder: &Ladder) -> usize {
    let tracks = Tracks::of(&Stretch::whole(ladder));
    distance(&tracks.goal, ladder.lines())
}

/// The number of columns that hold an odd number of rungs.
pub(super) fn odd_columns(ladder: &Ladder) -> usize {
    let odd = (0..ladder.rows()).fold(0, |odd, row| odd ^ ladder.row(row));
    odd.count_ones() as usize
}

/// A rule that a wrong program forgets. See [`Leeway`] for each.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Bend {
    None,
    TouchLeft,
    TouchRight,
    TouchAdded,
    Overlay,
    Memo,
}

impl Bend {
    /// Those that allow more than the rules do.
    pub(super) const LENIENT: &[Self] =
        &[Self::TouchLeft, Self::TouchRight, Self::TouchAdded, Self::Overlay];

    /// Whether up to three rungs fix the ladder under this bend.
    pub(super) fn helps(self, ladder: &Ladder) -> bool {
        (1..=3).any(|count| !fixes(ladder, self, count).is_empty())
    }

    fn leeway(self) -> Leeway {
        Leeway {
            touch_left: self == Self::TouchLeft,
            touch_right: self == Self::TouchRight,
            touch_added: self == Self::TouchAdded,
            overlay: self == Self::Overlay,
            memo: self == Self::Memo,
            ..Leeway::default()
        }
    }
}

/// Sets of exactly `count` rungs that fix the ladder: none, the only one, or the first two.
pub(super) fn fixes(ladder: &Ladder, bend: Bend, count: usize) -> Vec<Vec<Rung>> {
    let mut found = Vec::new();
    Fixes::of(ladder, bend.leeway()).find(count, |fix| {
        found.push(fix.to_vec());
        found.len() == 2
    });
    found
}
