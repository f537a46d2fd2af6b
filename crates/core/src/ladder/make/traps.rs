//! Further tags of a ladder, by which a few cases are chosen to do the work of a suite.

use super::measures::effort;
use super::shapes::FULL_SIZE;
use crate::ladder::Ladder;
use crate::ladder::tracks::IN_ORDER;
use crate::make::tags::Tags;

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
