//! Random ladders to build on. Sizes must be legal ones.

use crate::bits::{Bits, ones};
use crate::ladder::tracks::{IN_ORDER, Stretch, cycle_of, distance};
use crate::ladder::{Ladder, Rung};
use crate::make::Dice;

/// Rungs dropped on random places; those that would touch are lost.
pub(crate) fn scattered(dice: &mut Dice, lines: usize, rows: usize, tries: usize) -> Ladder {
    let mut ladder = Ladder { bits: Bits::new(lines, rows) };
    for _ in 0..tries {
        ladder.add(Rung::new(dice.between(1, rows), dice.between(1, lines - 1))).ok();
    }
    ladder
}

/// A ladder with no free slot.
pub(super) fn crowded(dice: &mut Dice, lines: usize, rows: usize) -> Ladder {
    let mut ladder = scattered(dice, lines, rows, 0);
    for row in 0..rows {
        let mut column = dice.below(2).min(lines - 2);
        while column < lines - 1 {
            ladder.bits.flip(row, column);
            column += dice.between(2, 3);
        }
        if ladder.row(row) >> (lines - 1).saturating_sub(2) == 0 {
            ladder.bits.flip(row, lines - 2);
        }
    }
    ladder
}

/// The ladder less the few rungs that it takes to bring every line back to its start.
pub(super) fn solved(dice: &mut Dice, ladder: Ladder) -> Ladder {
    untangled(dice, ladder, 0)
}

/// Takes rungs away until at most `exchanges` exchanges are called for.
///
/// Taking a rung away exchanges the two tracks that cross on it, which splits their cycle if they
/// share one. Some do: a cycle has two tracks that end in the other order, so they cross.
pub(super) fn untangled(dice: &mut Dice, mut ladder: Ladder, exchanges: usize) -> Ladder {
    let mut splitting = Vec::new();
    loop {
        let goal = Stretch::whole(&ladder).follow(|_, _| ());
        if distance(&goal, ladder.lines()) <= exchanges {
            return ladder;
        }
        let cycles: Vec<u64> = (0..ladder.lines()).map(|track| cycle_of(&goal, track)).collect();
        let mut track_on = IN_ORDER;
        splitting.clear();
        for row in 0..ladder.rows() {
            for column in ones(ladder.row(row)) {
                if cycles[usize::from(track_on[column])] >> track_on[column + 1] & 1 == 1 {
                    splitting.push(Rung::new(row + 1, column + 1));
                }
                track_on.swap(column, column + 1);
            }
        }
        let Some(rung) = dice.pick(&splitting) else { return ladder };
        ladder.remove(rung);
    }
}

/// The ladder less `count` rungs, chosen where loops go wrong: on the rim, first or last in
/// reading order, or close to the one before.
pub(super) fn less_rungs(dice: &mut Dice, mut ladder: Ladder, count: usize) -> Ladder {
    let (last_row, last_column) = (ladder.rows(), ladder.lines() - 1);
    let mut before = Rung::new(dice.between(1, last_row), dice.between(1, last_column));
    for _ in 0..count {
        let aim = match dice.below(5) {
            0 => Rung::new(dice.between(1, last_row), dice.between(1, last_column)),
            1 | 2 => before,
            _ => {
                let mut rim = |last| [1, last, dice.between(1, last)][dice.below(3)];
                Rung::new(rim(last_row), rim(last_column))
            }
        };
        let blur = if aim == before { 4 } else { 1 };
        let off = |rung: &Rung| rung.row.abs_diff(aim.row) + rung.column.abs_diff(aim.column);
        let Some(rung) = ladder.rungs().min_by_key(|rung| off(rung) + dice.below(blur)) else {
            break;
        };
        ladder.remove(rung);
        before = rung;
    }
    ladder
}

/// A solved ladder of any density, less up to four rungs, and now and then with a stray one.
pub(crate) fn nearly_solved(dice: &mut Dice, lines: usize, rows: usize) -> Ladder {
    let tries = dice.below(2 * lines * rows) >> dice.below(3);
    let ladder = scattered(dice, lines, rows, tries);
    let (ladder, count) = (solved(dice, ladder), dice.below(5));
    let mut ladder = less_rungs(dice, ladder, count);
    if dice.one_in(3) {
        ladder.add(Rung::new(dice.between(1, rows), dice.between(1, lines - 1))).ok();
    }
    ladder
}
