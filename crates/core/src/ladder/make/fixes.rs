//! A plain solver that lists fixes, and in which one rule can be bent.

use std::collections::HashSet;

use crate::ladder::tracks::{IN_ORDER, Order, distance};
use crate::ladder::{Ladder, Rung};

/// A rule that a wrong program forgets. Rungs that touch are crossed from left to right.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Bend {
    None,
    /// A new rung may touch a given one on its left.
    TouchLeft,
    TouchRight,
    /// Two new rungs may touch.
    TouchAdded,
    /// A rung may be laid on a given one, which undoes it.
    Overlay,
    /// A state is not searched twice, but is known by where the lines end alone, and not by the
    /// slots that are left.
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

    /// Whether the given rungs leave room for this one.
    fn allows(self, ladder: &Ladder, rung: Rung) -> bool {
        let is_given = |column| ladder.has(Rung::new(rung.row, column));
        (!is_given(rung.column - 1) || self == Self::TouchLeft)
            && (!is_given(rung.column + 1) || self == Self::TouchRight)
            && (!is_given(rung.column) || self == Self::Overlay)
    }
}

/// A place for a rung, and the two tracks that it would join.
struct Opening {
    rung: Rung,
    left_track: usize,
    right_track: usize,
}

/// Sets of exactly `count` rungs that fix the ladder: none, the only one, or the first two.
pub(super) fn fixes(ladder: &Ladder, bend: Bend, count: usize) -> Vec<Vec<Rung>> {
    let mut track_on = IN_ORDER;
    let mut openings = Vec::new();
    for row in 1..=ladder.rows() {
        for column in 1..ladder.lines() {
            let rung = Rung::new(row, column);
            if bend.allows(ladder, rung) {
                let left_track = track_on[column - 1].into();
                let right_track = track_on[column].into();
                openings.push(Opening { rung, left_track, right_track });
            }
            if ladder.has(rung) {
                track_on.swap(column - 1, column);
            }
        }
    }
    let mut lister = FixLister {
        lines: ladder.lines(),
        bend,
        goal: track_on,
        made: Vec::new(),
        found: Vec::new(),
        seen: HashSet::new(),
    };
    lister.extend(&openings, count);
    lister.found
}

struct FixLister {
    lines: usize,
    bend: Bend,
    goal: Order,
    made: Vec<Rung>,
    found: Vec<Vec<Rung>>,
    /// Each goal that was searched, with the number of rungs that were left for it.
    seen: HashSet<(Order, usize)>,
}

impl FixLister {
    fn extend(&mut self, openings: &[Opening], left: usize) {
        let astray =
            (0..self.lines).filter(|&track| usize::from(self.goal[track]) != track).count();
        if astray > 2 * left || self.found.len() == 2 {
            return;
        }
        if left == 0 {
            self.found.push(self.made.clone());
            return;
        }
        let needed = distance(&self.goal, self.lines);
        if needed > left || (left - needed) % 2 == 1 {
            return;
        }
        if self.bend == Bend::Memo && !self.seen.insert((self.goal, left)) {
            return;
        }
        for (at, opening) in openings.iter().enumerate() {
            let Opening { rung, left_track, right_track } = *opening;
            let touches = self.made.last() == Some(&Rung::new(rung.row, rung.column - 1));
            if !touches || self.bend == Bend::TouchAdded {
                self.goal.swap(left_track, right_track);
                self.made.push(rung);
                self.extend(&openings[at + 1..], left - 1);
                self.made.pop();
                self.goal.swap(left_track, right_track);
            }
        }
    }
}
