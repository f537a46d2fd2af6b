//! A plain search that lists a ladder's fixes, under rules that may be bent.
//!
//! It works on [tracks](super::tracks), and leaves a branch as soon as the rungs that are left
//! cannot do. Here rows and lines count from 1, so that there is room for a line 0.
//!
//! Tested against a search that walks every line, for each way of bending the rules.

use std::collections::HashSet;
use std::ops::ControlFlow;

use super::tracks::{IN_ORDER, Order, distance};
use super::{Ladder, Rung};

/// The rules that a search forgets. The default forgets none.
#[derive(Clone, Copy, Default)]
pub(super) struct Leeway {
    /// Rungs may lead to a line 0.
    pub(super) line_before: bool,
    /// Rungs may lead to a line N + 1.
    pub(super) line_after: bool,
    /// Line N is taken to be in place once the others are, though it may end on the extra line.
    pub(super) last_line_unchecked: bool,
    /// Rungs may lie on this many rows below the last. Rows above the first give the same answers:
    /// a solved ladder stays solved when its top row is moved to the bottom.
    pub(super) rows_below: usize,
    /// A new rung may touch a given one on its left.
    pub(super) touch_left: bool,
    /// A new rung may touch a given one on its right.
    pub(super) touch_right: bool,
    /// Two new rungs may touch.
    pub(super) touch_added: bool,
    /// Rungs that touch are crossed from right to left, and not from left to right.
    pub(super) crosses_leftwards: bool,
    /// A rung may be laid on a given one, which undoes it.
    pub(super) overlay: bool,
    /// A state is not searched twice, but is known by where the lines end alone, and not by the
    /// slots that are left.
    pub(super) memo: bool,
}

impl Leeway {
    /// Whether the given rungs leave room for this one.
    fn allows(self, ladder: &Ladder, rung: Rung) -> bool {
        let is_given = |column| ladder.has(Rung::new(rung.row, column));
        (!is_given(rung.column.wrapping_sub(1)) || self.touch_left)
            && (!is_given(rung.column + 1) || self.touch_right)
            && (!is_given(rung.column) || self.overlay)
    }
}

/// A place for a rung, and the two tracks that it would join.
#[derive(Clone, Copy)]
struct Opening {
    rung: Rung,
    left_track: usize,
    right_track: usize,
}

/// The ways to fix one ladder, which may have up to 62 lines.
pub(super) struct Fixes {
    leeway: Leeway,
    /// The ladder's lines, and one more on each side.
    tracks: usize,
    openings: Vec<Opening>,
    /// For each outcome that passes for a fix, the track on which each rider must end.
    goals: Vec<Order>,
}

impl Fixes {
    pub(super) fn of(ladder: &Ladder, leeway: Leeway) -> Self {
        let last_line = ladder.lines();
        let first_column = usize::from(!leeway.line_before);
        let mut columns: Vec<usize> =
            (first_column..last_line + usize::from(leeway.line_after)).collect();
        if leeway.crosses_leftwards {
            columns.reverse();
        }
        let mut track_on = IN_ORDER;
        let mut openings = Vec::new();
        for row in 1..=ladder.rows() + leeway.rows_below {
            for &column in &columns {
                let rung = Rung::new(row, column);
                if leeway.allows(ladder, rung) {
                    let left_track = track_on[column].into();
                    let right_track = track_on[column + 1].into();
                    openings.push(Opening { rung, left_track, right_track });
                }
                if ladder.has(rung) {
                    track_on.swap(column, column + 1);
                }
            }
        }
        let mut goals = vec![track_on];
        if leeway.last_line_unchecked {
            let extra_line = if leeway.line_before { 0 } else { last_line + 1 };
            track_on.swap(last_line, extra_line);
            goals.push(track_on);
        }
        Self { leeway, tracks: last_line + 2, openings, goals }
    }

    /// The first fix of exactly `count` rungs that `is_wanted`. Fixes come in reading order.
    pub(super) fn find(
        &self,
        count: usize,
        mut is_wanted: impl FnMut(&[Rung]) -> bool,
    ) -> Option<Vec<Rung>> {
        self.goals.iter().find_map(|&goal| {
            let mut search = FixSearch {
                fixes: self,
                is_wanted: &mut is_wanted,
                goal,
                made: Vec::new(),
                seen: HashSet::new(),
            };
            search.extend(&self.openings, count).is_break().then_some(search.made)
        })
    }
}

struct FixSearch<'a> {
    fixes: &'a Fixes,
    is_wanted: &'a mut dyn FnMut(&[Rung]) -> bool,
    goal: Order,
    made: Vec<Rung>,
    /// Each goal that was searched, with the number of rungs that were left for it.
    seen: HashSet<(Order, usize)>,
}

impl FixSearch<'_> {
    /// It breaks off once `made` is a fix that is wanted.
    fn extend(&mut self, openings: &[Opening], left: usize) -> ControlFlow<()> {
        let Fixes { leeway, tracks, .. } = *self.fixes;
        let needed = distance(&self.goal, tracks);
        if needed > left || (left - needed) % 2 == 1 {
            return ControlFlow::Continue(());
        }
        if left == 0 && (self.is_wanted)(&self.made) {
            return ControlFlow::Break(());
        }
        if left == 0 || (leeway.memo && !self.seen.insert((self.goal, left))) {
            return ControlFlow::Continue(());
        }
        for (at, &opening) in openings.iter().enumerate() {
            let Opening { rung, left_track, right_track } = opening;
            // The last rung can only help by sending a rider straight to its goal.
            let is_useless = left == 1 && usize::from(self.goal[left_track]) != right_track;
            if is_useless || (self.touches_the_last_made(rung) && !leeway.touch_added) {
                continue;
            }
            self.goal.swap(left_track, right_track);
            self.made.push(rung);
            self.extend(&openings[at + 1..], left - 1)?;
            self.made.pop();
            self.goal.swap(left_track, right_track);
        }
        ControlFlow::Continue(())
    }

    fn touches_the_last_made(&self, rung: Rung) -> bool {
        let touches = |last: &Rung| last.row == rung.row && last.column.abs_diff(rung.column) == 1;
        self.made.last().is_some_and(touches)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ladder::shapes::scattered;
    use crate::recipe::{Dice, Size};

    /// Whether these rungs pass for a fix, found by moving every line down row by row.
    fn passes(ladder: &Ladder, leeway: Leeway, added: &[Rung]) -> bool {
        let touch = |a: &Rung, b: &Rung| a.row == b.row && a.column + 1 == b.column;
        if !leeway.touch_added && added.iter().any(|a| added.iter().any(|b| touch(a, b))) {
            return false;
        }
        let mut rungs: Vec<Rung> = ladder.rungs().chain(added.iter().copied()).collect();
        let direction = if leeway.crosses_leftwards { -1 } else { 1 };
        rungs.sort_by_key(|rung| (rung.row, direction * rung.column as i64));
        let mut on_line = IN_ORDER;
        for rung in rungs {
            on_line.swap(rung.column, rung.column + 1);
        }
        let checked = ladder.lines() - usize::from(leeway.last_line_unchecked);
        on_line[1..=checked] == IN_ORDER[1..=checked]
    }

    fn count_by_trying_all(ladder: &Ladder, leeway: Leeway, added: &[Rung], left: usize) -> usize {
        if left == 0 {
            return passes(ladder, leeway, added).into();
        }
        let mut count = 0;
        for row in 1..=ladder.rows() + leeway.rows_below {
            let end = ladder.lines() + usize::from(leeway.line_after);
            for column in usize::from(!leeway.line_before)..end {
                let rung = Rung::new(row, column);
                if Some(&rung) > added.last() && leeway.allows(ladder, rung) {
                    let more = [added, &[rung]].concat();
                    count += count_by_trying_all(ladder, leeway, &more, left - 1);
                }
            }
        }
        count
    }

    #[test]
    fn it_lists_as_many_fixes_as_trying_every_set_finds() {
        let mut fixes_in_all = 0;
        for index in 0..400 {
            let dice = &mut Dice::new(7, index);
            let size = Size { lines: dice.between(2, 5), rows: dice.between(1, 4) };
            let tries = dice.below(9);
            let ladder = scattered(dice, size, tries);
            let side = dice.below(3);
            let leeway = Leeway {
                line_before: side == 1,
                line_after: side == 2,
                last_line_unchecked: side > 0 && dice.one_in(2),
                rows_below: dice.below(2),
                touch_left: dice.one_in(3),
                touch_right: dice.one_in(3),
                touch_added: dice.one_in(3),
                crosses_leftwards: dice.one_in(2),
                overlay: dice.one_in(4),
                memo: false,
            };
            for count in 0..=3 {
                let mut listed = 0;
                Fixes::of(&ladder, leeway).find(count, |_| {
                    listed += 1;
                    false
                });
                assert_eq!(listed, count_by_trying_all(&ladder, leeway, &[], count), "{index}");
                fixes_in_all += listed;
            }
        }
        assert!(fixes_in_all > 2000);
    }
}
