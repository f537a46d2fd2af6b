//! The facts about a ladder that the suite tries to cover.

use super::fixes::{Bend, fixes};
use super::{exchanges_needed, fewest, framed, odd_columns};
use crate::ladder::{Ladder, Rung};
use crate::make::Marks;

/// About how many sets of rungs a plain search tries.
pub(crate) fn effort(ladder: &Ladder, answer: i64) -> u64 {
    let (slots, depth) = (ladder.slots().count() as u64, u64::try_from(answer).unwrap_or(3).min(3));
    (0..depth).fold(1, |sets, taken| sets * slots.saturating_sub(taken) / (taken + 1))
}

pub(crate) fn marks(ladder: &Ladder, answer: i64) -> Marks {
    let mut marks = Marks::default();
    let (lines, rows, rungs) = (ladder.lines(), ladder.rows(), ladder.rungs().count());
    for shape in shapes(ladder) {
        marks.add("shape", [answer, shape]);
        marks.add("shape and rungs", [shape, rungs.min(2) as i64]);
    }
    marks.add("lines", [lines as i64]);
    marks.add("rungs", [rungs as i64 / 16]);
    if rungs == 150 {
        // The most that the statement's largest ladder holds. One mark alone might be outbid.
        (0..16).for_each(|weight| marks.add("the most rungs", [weight]));
    }
    marks.add("odd columns", [answer, odd_columns(ladder) as i64]);
    marks.add("exchanges", [answer, exchanges_needed(ladder) as i64]);

    let astray: Vec<usize> = (1..)
        .zip(ladder.ends())
        .filter(|(start, end)| start != end)
        .map(|(start, _)| start)
        .collect();
    marks.add("lines astray", [answer, astray.len() as i64]);
    if let (Some(&first), Some(&last)) = (astray.first(), astray.last()) {
        let only_the_last_two = first + 1 == lines && lines > 2;
        marks.add(
            "which lines",
            [
                (first == 1).into(),
                (last == lines).into(),
                only_the_last_two.into(),
                (first > rows).into(),
            ],
        );
    }

    let large = (lines == 10).into();
    let tall = (rows == 30).into();
    for (side, (more, shift)) in
        (0..).zip([((1, 0), (0, 0)), ((1, 0), (1, 0)), ((0, 1), (0, 0)), ((0, 1), (0, 1))])
    {
        let bent = framed(ladder, more, shift).map_or(usize::MAX, |framed| fewest(&framed));
        if bent < fewest(ladder) {
            marks.add("spare", [side, bent as i64]);
            marks.add("spare at the bounds", [side, large, tall]);
        }
    }
    // Listing fixes takes too long on a bare ladder, and one with a single fix is never bare.
    if ladder.slots().count() <= 40 {
        match usize::try_from(answer) {
            Ok(count) => {
                if let [only] = &fixes(ladder, Bend::None, count)[..] {
                    mark_only_fix(&mut marks, ladder, only);
                }
            }
            Err(_) => {
                for (number, _) in (0..).zip(Bend::LENIENT).filter(|(_, bend)| bend.helps(ladder)) {
                    marks.add("bend", [number, exchanges_needed(ladder) as i64]);
                    marks.add("bend at the bounds", [number, large, tall]);
                }
            }
        }
    }
    marks
}

/// The shapes that a ladder has, by number.
fn shapes(ladder: &Ladder) -> impl Iterator<Item = i64> {
    let (lines, rows) = (ladder.lines(), ladder.rows());
    let tests = [
        lines == 2,
        lines == 10,
        rows == 1,
        rows == 30,
        lines * rows == 300,
        lines > rows,
        lines < rows,
    ];
    (0..).zip(tests).filter(|(_, has)| *has).map(|(number, _)| number)
}

/// Where each rung of the only fix lies: on the ladder, among the free slots, beside the given
/// rungs, and from the rung before it.
fn mark_only_fix(marks: &mut Marks, ladder: &Ladder, fix: &[Rung]) {
    let slots: Vec<Rung> = ladder.slots().collect();
    let given: Vec<Rung> = ladder.rungs().collect();
    let rim = |at: usize, last: usize| i64::from(at == 1) + 2 * i64::from(at == last);
    let slot_number = |rung: &Rung| slots.partition_point(|slot| slot < rung) + 1;
    let mut fixed = ladder.clone();
    for (index, rung) in fix.iter().enumerate() {
        // One number for "the second of three" and the like.
        let turn = (fix.len() * 4 + index) as i64;
        let (row_rim, column_rim) =
            (rim(rung.row, ladder.rows()), rim(rung.column, ladder.lines() - 1));
        let slot_rim = rim(slot_number(rung), slots.len());
        marks.add("place", [turn, row_rim, column_rim]);
        marks.add("slot", [turn, slot_rim]);
        marks.add("row", [rung.row as i64]);
        marks.add("column", [fix.len() as i64, rung.column as i64]);
        for shape in shapes(ladder) {
            marks.add("place in shape", [shape, row_rim, column_rim]);
            marks.add("slot in shape", [shape, slot_rim]);
            marks.add("last row in shape", [shape, turn, (rung.row == ladder.rows()).into()]);
            marks.add("last column in shape", [shape, turn, (column_rim >= 2).into()]);
        }

        let near = |down: isize, right: isize| {
            let (row, column) =
                (rung.row.wrapping_add_signed(down), rung.column.wrapping_add_signed(right));
            i64::from(ladder.has(Rung::new(row, column)))
        };
        marks.add("above", [turn, near(-1, -1), near(-1, 0), near(-1, 1)]);
        marks.add("below", [turn, near(1, -1), near(1, 0), near(1, 1)]);
        marks.add("beside", [turn, near(0, -2), near(0, 2)]);
        let bare = [
            given.iter().all(|other| other.row != rung.row),
            given.iter().all(|other| other.column != rung.column),
            given.iter().all(|other| other.row < rung.row),
            given.iter().all(|other| other.row > rung.row),
            given.iter().all(|other| other.column < rung.column),
            given.iter().all(|other| other.column > rung.column),
            rung.row > given.len(),
            given.iter().filter(|other| other.column == rung.column).count() % 2 == 0,
        ];
        (0..).zip(bare).filter(|(_, is)| *is).for_each(|(way, _)| marks.add("bare", [turn, way]));

        fixed.add(*rung).ok();
        marks.add("odd columns on the way", [turn, odd_columns(&fixed) as i64]);
        if let Some(before) = index.checked_sub(1).map(|before| fix[before]) {
            let (down, right) =
                ((rung.row - before.row) as i64, rung.column as i64 - before.column as i64);
            marks.add("step", [turn, down.min(2), right.clamp(-3, 3)]);
            marks.add(
                "step over the rim",
                [turn, down.min(2), rim(before.column, ladder.lines() - 1), column_rim],
            );
            marks
                .add("next slot", [turn, (slot_number(rung) - slot_number(&before)).min(3) as i64]);
        }
    }
    if let [first, _, last] = fix {
        marks.add(
            "span",
            [
                (last.row - first.row).min(3) as i64,
                (last.column as i64 - first.column as i64).signum(),
            ],
        );
    }
}
