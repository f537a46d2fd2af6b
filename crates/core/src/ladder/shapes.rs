//! Ladders from dice, and ladders from other ladders: what recipes build on, and the cuts that make
//! a failing case small. Sizes must be legal ones.

use std::ops::Range;

use super::tracks::{IN_ORDER, Order, Stretch, cycle_of, distance};
use super::{Ladder, Rung, STATEMENT_15684};
use crate::bits::{Bits, ones};
use crate::recipe::{Dice, Size};

/// The statement's largest ladder.
pub(crate) const FULL_SIZE: Size =
    Size { lines: STATEMENT_15684.largest_n, rows: STATEMENT_15684.most_rows };

/// Sizes are small half of the time, and the statement's extremes far more often than by chance.
pub(crate) fn size(dice: &mut Dice) -> Size {
    match dice.below(10) {
        0..5 => Size { lines: dice.between(2, 6), rows: dice.between(1, 7) },
        5 => FULL_SIZE,
        6 => Size { rows: dice.between(1, 9), ..FULL_SIZE },
        7 => Size { lines: dice.between(2, 9), ..FULL_SIZE },
        _ => Size { lines: dice.between(2, 10), rows: dice.between(1, 30) },
    }
}

fn bare(size: Size) -> Ladder {
    Ladder { bits: Bits::new(size.lines, size.rows) }
}

/// Any place on the ladder, whether or not it is free.
fn any_place(dice: &mut Dice, ladder: &Ladder) -> Rung {
    let row = dice.between(1, ladder.rows());
    let column = dice.between(1, ladder.lines() - 1);
    Rung::new(row, column)
}

/// Drops a rung on a random place. It is lost if it would touch another.
fn drop_rung(dice: &mut Dice, ladder: &mut Ladder) {
    let rung = any_place(dice, ladder);
    ladder.add(rung).ok();
}

/// A ladder on which `tries` rungs were dropped.
pub(crate) fn scattered(dice: &mut Dice, size: Size, tries: usize) -> Ladder {
    let mut ladder = bare(size);
    for _ in 0..tries {
        drop_rung(dice, &mut ladder);
    }
    ladder
}

/// A ladder with no free slot.
pub(super) fn full(dice: &mut Dice, size: Size) -> Ladder {
    let mut ladder = bare(size);
    let last_column = size.lines - 2;
    for row in 0..size.rows {
        let mut column = dice.below(2).min(last_column);
        while column <= last_column {
            ladder.bits.flip(row, column);
            column += dice.between(2, 3);
        }
        let last_is_free = ladder.row(row) >> last_column.saturating_sub(1) == 0;
        if last_is_free {
            ladder.bits.flip(row, last_column);
        }
    }
    ladder
}

/// A ladder with a rung in every other column, staggered from row to row half of the time. Each of
/// its rows is full, and 2N rows of it bring every line back.
pub(super) fn brick_wall(dice: &mut Dice, size: Size) -> Option<Ladder> {
    let stagger = usize::from(dice.one_in(2));
    let mut ladder = bare(size);
    for row in 1..=size.rows {
        for column in 1..size.lines {
            if (row * stagger + column) % 2 == 1 {
                ladder.add(Rung::new(row, column)).ok()?;
            }
        }
    }
    Some(ladder)
}

/// A solved ladder of any density, less up to four rungs, and now and then with a stray one.
pub(crate) fn nearly_solved(dice: &mut Dice, size: Size) -> Ladder {
    let most_tries = dice.below(2 * size.area());
    let halvings = dice.below(3);
    let ladder = scattered(dice, size, most_tries >> halvings);
    let ladder = solved(dice, ladder);
    let count = dice.below(5);
    let mut ladder = less_rungs(dice, ladder, count);
    if dice.one_in(3) {
        drop_rung(dice, &mut ladder);
    }
    ladder
}

/// A ladder that is a few exchanges from solved, whether or not it has room for them.
pub(super) fn stray(dice: &mut Dice, size: Size) -> Ladder {
    let tries = dice.between(size.area() / 3, size.area());
    let exchanges = dice.between(1, 3);
    let ladder = if size.area() <= 60 { scattered(dice, size, tries) } else { full(dice, size) };
    untangled(dice, ladder, exchanges)
}

/// The ladder less the few rungs that it takes to bring every line back to its start.
pub(super) fn solved(dice: &mut Dice, ladder: Ladder) -> Ladder {
    untangled(dice, ladder, 0)
}

/// Takes rungs away until at most `exchanges` exchanges are called for.
fn untangled(dice: &mut Dice, mut ladder: Ladder, exchanges: usize) -> Ladder {
    loop {
        let goal = Stretch::whole(&ladder).follow(|_, _| ());
        if distance(&goal, ladder.lines()) <= exchanges {
            return ladder;
        }
        match dice.pick(&splitting_rungs(&ladder, &goal)) {
            Some(rung) => ladder.remove(rung),
            None => return ladder,
        }
    }
}

/// The rungs on which two tracks of one cycle cross.
///
/// Taking such a rung away exchanges the two tracks, which splits their cycle. An unsolved ladder
/// has one: a cycle has two tracks that end in the other order, so they cross.
fn splitting_rungs(ladder: &Ladder, goal: &Order) -> Vec<Rung> {
    let cycles: Vec<u64> = (0..ladder.lines()).map(|track| cycle_of(goal, track)).collect();
    let mut track_on = IN_ORDER;
    let mut rungs = Vec::with_capacity(ladder.lines() * ladder.rows() / 2);
    for row in 0..ladder.rows() {
        for column in ones(ladder.row(row)) {
            let cycle = cycles[usize::from(track_on[column])];
            if cycle >> track_on[column + 1] & 1 == 1 {
                rungs.push(Rung::new(row + 1, column + 1));
            }
            track_on.swap(column, column + 1);
        }
    }
    rungs
}

/// The ladder less `count` rungs, chosen where loops go wrong: on the rim, first or last in
/// reading order, or close to the one before.
pub(super) fn less_rungs(dice: &mut Dice, mut ladder: Ladder, count: usize) -> Ladder {
    let mut before = any_place(dice, &ladder);
    for _ in 0..count {
        let target = match dice.below(5) {
            0 => any_place(dice, &ladder),
            1 | 2 => before,
            _ => {
                Rung::new(often_an_end(dice, ladder.rows()), often_an_end(dice, ladder.lines() - 1))
            }
        };
        let blur = if target == before { 4 } else { 1 };
        let Some(rung) = nearest_rung(dice, &ladder, target, blur) else { break };
        ladder.remove(rung);
        before = rung;
    }
    ladder
}

/// A number from 1 to `last` that is one of those two at least two times in three.
fn often_an_end(dice: &mut Dice, last: usize) -> usize {
    let choices = [1, last, dice.between(1, last)];
    choices[dice.below(3)]
}

/// The rung nearest to `target`, once a random number below `blur` is added to each distance.
fn nearest_rung(dice: &mut Dice, ladder: &Ladder, target: Rung, blur: usize) -> Option<Rung> {
    ladder.rungs().min_by_key(|rung| {
        rung.row.abs_diff(target.row) + rung.column.abs_diff(target.column) + dice.below(blur)
    })
}

/// A side of a ladder, past which a wrong program may add rungs.
#[derive(Clone, Copy)]
pub(super) enum Edge {
    Right,
    Left,
    Bottom,
    Top,
}

impl Edge {
    pub(super) const ALL: &[Self] = &[Self::Right, Self::Left, Self::Bottom, Self::Top];
}

/// The ladder with one more line or row, which is bare, at this edge.
pub(super) fn extended(ladder: &Ladder, edge: Edge) -> Option<Ladder> {
    let rungs = ladder.rungs().map(|rung| match edge {
        Edge::Left => Rung::new(rung.row, rung.column + 1),
        Edge::Top => Rung::new(rung.row + 1, rung.column),
        Edge::Right | Edge::Bottom => rung,
    });
    match edge {
        Edge::Right | Edge::Left => {
            Ladder::with_rungs(ladder.lines() + 1, ladder.rows(), rungs).ok()
        }
        Edge::Bottom | Edge::Top => {
            Ladder::with_rungs(ladder.lines(), ladder.rows() + 1, rungs).ok()
        }
    }
}

/// Past this many rungs only the large cuts are offered: there would be too many small ones.
const MOST_RUNGS_FOR_SMALL_CUTS: usize = 200;

/// The ways to cut a piece out of a ladder.
pub(crate) fn cuts(ladder: &Ladder) -> Vec<Ladder> {
    let rungs: Vec<Rung> = ladder.rungs().collect();
    let is_small = rungs.len() <= MOST_RUNGS_FOR_SMALL_CUTS && ladder.rows() <= 64;
    let mut cuts = Vec::new();
    let mut height = ladder.rows() / 2;
    while height > 0 && (is_small || cuts.len() < 16) {
        let stride = if is_small { 1 } else { height };
        let starts = (1..=ladder.rows() + 1 - height).step_by(stride);
        cuts.extend(starts.filter_map(|start| less_rows(ladder, start..start + height)));
        height /= 2;
    }
    let lines = if is_small { ladder.lines() } else { ladder.lines().min(4) };
    cuts.extend((0..lines).filter_map(|track| less_track(ladder, track)));
    if is_small {
        cuts.extend((1..ladder.lines()).filter_map(|column| less_column(ladder, column)));
        cuts.extend((1..ladder.rows()).filter_map(|row| rows_merged(ladder, row)));
        let less = |gone: &[Rung]| {
            let mut cut = ladder.clone();
            gone.iter().for_each(|&rung| cut.remove(rung));
            cut
        };
        cuts.extend(rungs.iter().map(|&rung| less(&[rung])));
        cuts.extend(pairs(ladder, &rungs).iter().map(|pair| less(pair)));
    }
    cuts
}

/// Pairs of rungs on which the same two tracks cross, and so cancel; on a small ladder, all pairs.
fn pairs(ladder: &Ladder, rungs: &[Rung]) -> Vec<[Rung; 2]> {
    let mut track_on = IN_ORDER;
    let crossing = |rung: &Rung| {
        track_on.swap(rung.column - 1, rung.column);
        1u64 << track_on[rung.column - 1] | 1 << track_on[rung.column]
    };
    let crossings: Vec<u64> = rungs.iter().map(crossing).collect();
    let all = rungs.len() <= 2 * ladder.lines().max(8);
    let indices = (0..rungs.len()).flat_map(|second| (0..second).map(move |first| (first, second)));
    indices
        .filter(|&(i, j)| all || crossings[i] == crossings[j])
        .map(|(i, j)| [rungs[i], rungs[j]])
        .collect()
}

fn less_rows(ladder: &Ladder, gone: Range<usize>) -> Option<Ladder> {
    let kept = ladder.rungs().filter(|rung| !gone.contains(&rung.row));
    let lift = |row| if row > gone.start { row - gone.len() } else { row };
    let rungs = kept.map(|rung| Rung::new(lift(rung.row), rung.column));
    Ladder::with_rungs(ladder.lines(), ladder.rows() - gone.len(), rungs).ok()
}

/// Row `row + 1` moved up onto `row`, if no rungs touch.
fn rows_merged(ladder: &Ladder, row: usize) -> Option<Ladder> {
    let rungs =
        ladder.rungs().map(|rung| Rung::new(rung.row - usize::from(rung.row > row), rung.column));
    Ladder::with_rungs(ladder.lines(), ladder.rows() - 1, rungs).ok()
}

fn less_column(ladder: &Ladder, column: usize) -> Option<Ladder> {
    let kept = ladder.rungs().filter(|rung| rung.column != column);
    let rungs =
        kept.map(|rung| Rung::new(rung.row, rung.column - usize::from(rung.column > column)));
    Ladder::with_rungs(ladder.lines() - 1, ladder.rows(), rungs).ok()
}

/// One track pulled out, with the rungs that it crosses. The others still cross as they did.
fn less_track(ladder: &Ladder, track: usize) -> Option<Ladder> {
    let (mut line, mut rungs) = (track, Vec::new());
    for row in 0..ladder.rows() {
        let above = line;
        for column in ones(ladder.row(row)) {
            if column == above {
                line += 1;
            } else if column + 1 == above {
                line -= 1;
            } else {
                rungs.push(Rung::new(row + 1, column + usize::from(column < above)));
            }
        }
    }
    Ladder::with_rungs(ladder.lines() - 1, ladder.rows(), rungs).ok()
}
