//! The facts about a ladder that the suite tries to cover.

use super::recipes::{Bend, effort, exchanges_needed, fewest, fixes, odd_columns};
use super::shapes::{Edge, FULL_SIZE, extended};
use super::tracks::IN_ORDER;
use super::{Ladder, Rung};
use crate::recipe::Tags;

/// The most rungs that the statement's largest ladder holds.
const MOST_RUNGS: usize = 150;

/// Listing fixes takes too long on a bare ladder, and one with a single fix is never bare.
const MOST_SLOTS_FOR_FIXES: usize = 40;

pub(crate) fn tags(ladder: &Ladder, answer: i64) -> Tags {
    let mut tags = Tags::default();
    tag_size(&mut tags, ladder, answer);
    tag_lines_astray(&mut tags, ladder, answer);
    tag_spare_edges(&mut tags, ladder);
    if ladder.slots().count() <= MOST_SLOTS_FOR_FIXES {
        match usize::try_from(answer) {
            Ok(count) => tag_only_fix(&mut tags, ladder, count),
            Err(_) => tag_bends(&mut tags, ladder),
        }
    }
    tags
}

fn tag_size(tags: &mut Tags, ladder: &Ladder, answer: i64) {
    let rungs = ladder.rungs().count();
    for shape in shapes(ladder) {
        tags.add("shape", [answer, shape]);
        tags.add("shape and rungs", [shape, rungs.min(2) as i64]);
    }
    tags.add("lines", [ladder.lines() as i64]);
    tags.add("rungs", [rungs as i64 / 16]);
    if rungs == MOST_RUNGS {
        // One tag alone might be outbid.
        for copy in 0..16 {
            tags.add("the most rungs", [copy]);
        }
    }
}

/// Tags how far the ladder is from solved, and which of its lines end in the wrong place.
fn tag_lines_astray(tags: &mut Tags, ladder: &Ladder, answer: i64) {
    tags.add("odd columns", [answer, odd_columns(ladder) as i64]);
    tags.add("exchanges", [answer, exchanges_needed(ladder) as i64]);

    let lines = ladder.lines();
    let ends = ladder.ends();
    let astray: Vec<usize> = (1..=lines).filter(|&line| ends[line - 1] != line).collect();
    tags.add("lines astray", [answer, astray.len() as i64]);
    if let [first, .., last] = astray[..] {
        let only_the_last_two = first + 1 == lines && lines > 2;
        let facts = [first == 1, last == lines, only_the_last_two, first > ladder.rows()];
        tags.add("which lines", facts.map(i64::from));
    }
}

/// Tags each edge at which one more line or row would lower the answer.
fn tag_spare_edges(tags: &mut Tags, ladder: &Ladder) {
    for &edge in Edge::ALL {
        let Some(larger) = extended(ladder, edge) else { continue };
        let needed = fewest(&larger);
        if needed < fewest(ladder) {
            tags.add("spare", [edge as i64, needed as i64]);
            tag_at_bounds(tags, "spare at the bounds", edge as i64, ladder);
        }
    }
}

/// Tags each bend under which an impossible ladder has a fix.
fn tag_bends(tags: &mut Tags, ladder: &Ladder) {
    for &bend in Bend::LENIENT {
        if bend.helps(ladder) {
            tags.add("bend", [bend as i64, exchanges_needed(ladder) as i64]);
            tag_at_bounds(tags, "bend at the bounds", bend as i64, ladder);
        }
    }
}

/// Tags a fact together with the statement's bounds that the ladder reaches.
fn tag_at_bounds(tags: &mut Tags, name: &'static str, fact: i64, ladder: &Ladder) {
    let is_widest = ladder.lines() == FULL_SIZE.lines;
    let is_tallest = ladder.rows() == FULL_SIZE.rows;
    tags.add(name, [fact, is_widest.into(), is_tallest.into()]);
}

/// The shapes that a ladder has, by number.
fn shapes(ladder: &Ladder) -> impl Iterator<Item = i64> {
    let lines = ladder.lines();
    let rows = ladder.rows();
    numbers_that_hold([
        lines == 2,
        lines == FULL_SIZE.lines,
        rows == 1,
        rows == FULL_SIZE.rows,
        lines * rows == FULL_SIZE.area(),
        lines > rows,
        lines < rows,
    ])
}

/// The indices of the facts that are true.
fn numbers_that_hold<const N: usize>(facts: [bool; N]) -> impl Iterator<Item = i64> {
    (0..N).filter(move |&index| facts[index]).map(|index| index as i64)
}

/// If just one set of `count` rungs fixes the ladder, tags where each of them lies.
fn tag_only_fix(tags: &mut Tags, ladder: &Ladder, count: usize) {
    let [fix] = &fixes(ladder, Bend::None, count)[..] else { return };
    let mut partly_fixed = ladder.clone();
    for (index, &rung) in fix.iter().enumerate() {
        let added = AddedRung { ladder, rung, turn: (count * 4 + index) as i64 };
        added.tag_place(tags);
        added.tag_neighbours(tags);
        added.tag_bare_surroundings(tags);
        if index > 0 {
            added.tag_step_from(tags, fix[index - 1]);
        }
        tags.add("column", [count as i64, rung.column as i64]);
        partly_fixed.add(rung).ok();
        tags.add("odd columns on the way", [added.turn, odd_columns(&partly_fixed) as i64]);
    }
    if let [first, _, last] = fix[..] {
        let down = (last.row - first.row) as i64;
        let right = last.column as i64 - first.column as i64;
        tags.add("span", [down.min(3), right.signum()]);
    }
}

/// One rung of a ladder's only fix.
struct AddedRung<'a> {
    ladder: &'a Ladder,
    rung: Rung,
    /// One number for "the second of three" and the like.
    turn: i64,
}

impl AddedRung<'_> {
    /// Tags where it lies on the ladder and among the free slots.
    fn tag_place(&self, tags: &mut Tags) {
        let Self { ladder, rung, turn } = *self;
        let last_column = ladder.lines() - 1;
        let row_rim = rim(rung.row, ladder.rows());
        let column_rim = rim(rung.column, last_column);
        let slot_rim = rim(slot_number(ladder, rung), ladder.slots().count());
        tags.add("place", [turn, row_rim, column_rim]);
        tags.add("slot", [turn, slot_rim]);
        tags.add("row", [rung.row as i64]);
        for shape in shapes(ladder) {
            tags.add("place in shape", [shape, row_rim, column_rim]);
            tags.add("slot in shape", [shape, slot_rim]);
            tags.add("last row in shape", [shape, turn, (rung.row == ladder.rows()).into()]);
            tags.add("last column in shape", [shape, turn, (rung.column == last_column).into()]);
        }
    }

    /// Tags which of the places around it hold a given rung.
    fn tag_neighbours(&self, tags: &mut Tags) {
        let Self { ladder, rung, turn } = *self;
        let given_at = |down: isize, right: isize| {
            let row = rung.row.wrapping_add_signed(down);
            let column = rung.column.wrapping_add_signed(right);
            i64::from(ladder.has(Rung::new(row, column)))
        };
        tags.add("above", [turn, given_at(-1, -1), given_at(-1, 0), given_at(-1, 1)]);
        tags.add("below", [turn, given_at(1, -1), given_at(1, 0), given_at(1, 1)]);
        tags.add("beside", [turn, given_at(0, -2), given_at(0, 2)]);
    }

    /// Tags the ways in which the given rungs would not lead a program to it.
    fn tag_bare_surroundings(&self, tags: &mut Tags) {
        let Self { ladder, rung, turn } = *self;
        let given: Vec<Rung> = ladder.rungs().collect();
        let ways = [
            given.iter().all(|other| other.row != rung.row),
            given.iter().all(|other| other.column != rung.column),
            given.iter().all(|other| other.row < rung.row),
            given.iter().all(|other| other.row > rung.row),
            given.iter().all(|other| other.column < rung.column),
            given.iter().all(|other| other.column > rung.column),
            rung.row > given.len(),
            given.iter().filter(|other| other.column == rung.column).count() % 2 == 0,
        ];
        for way in numbers_that_hold(ways) {
            tags.add("bare", [turn, way]);
        }
    }

    /// Tags how it lies from the rung that comes before it in the fix.
    fn tag_step_from(&self, tags: &mut Tags, before: Rung) {
        let Self { ladder, rung, turn } = *self;
        let down = (rung.row - before.row).min(2) as i64;
        let right = rung.column as i64 - before.column as i64;
        tags.add("step", [turn, down, right.clamp(-3, 3)]);

        let from_rim = rim(before.column, ladder.lines() - 1);
        let to_rim = rim(rung.column, ladder.lines() - 1);
        tags.add("step over the rim", [turn, down, from_rim, to_rim]);

        let slots_on = slot_number(ladder, rung) - slot_number(ladder, before);
        tags.add("next slot", [turn, slots_on.min(3) as i64]);
    }
}

/// One number for whether a place is the first, the last, both or neither.
fn rim(place: usize, last: usize) -> i64 {
    i64::from(place == 1) + 2 * i64::from(place == last)
}

/// The place of a free slot among all of them, counted from 1.
fn slot_number(ladder: &Ladder, rung: Rung) -> usize {
    ladder.slots().take_while(|&slot| slot < rung).count() + 1
}

/// Further tags, by which a few cases are chosen to do the work of a suite.
pub(crate) fn tag_traps(tags: &mut Tags, ladder: &Ladder, answer: i64) {
    if effort(ladder, answer) >= 1_000_000 {
        tags.add("very heavy", [answer]);
    }
    if ladder.lines() == 2 {
        tags.add("two lines", [answer]);
    }
    if ladder.rungs().any(|rung| rung.row == FULL_SIZE.rows) {
        tags.add("a rung on the lowest row of all", [answer.signum()]);
    }
    let farthest = (1..).zip(ladder.ends()).map(|(line, end)| end.abs_diff(line)).max();
    if answer > 0 {
        tags.add("farthest line", [farthest.unwrap_or(0).min(4) as i64]);
    }
    if is_solved_in_written_order(ladder) != (answer == 0) {
        tags.add("the order of the rungs matters", [(answer == 0).into()]);
    }
}

/// Whether a program that takes the rungs for sorted finds nothing to do.
fn is_solved_in_written_order(ladder: &Ladder) -> bool {
    let mut on_line = IN_ORDER;
    for rung in ladder.scrambled_rungs() {
        on_line.swap(rung.column, rung.column + 1);
    }
    on_line == IN_ORDER
}
