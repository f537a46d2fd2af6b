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
}

/// A place for a rung, and the two tracks that it would join.
type Slot = (Rung, usize, usize);

/// Sets of exactly `count` rungs that fix the ladder: none, the only one, or the first two.
pub(super) fn fixes(ladder: &Ladder, bend: Bend, count: usize) -> Vec<Vec<Rung>> {
    let (mut track_on, mut slots) = (IN_ORDER, Vec::new());
    for row in 1..=ladder.rows() {
        for column in 1..ladder.lines() {
            let has = |column| ladder.has(Rung::new(row, column));
            if (!has(column - 1) || bend == Bend::TouchLeft)
                && (!has(column + 1) || bend == Bend::TouchRight)
                && (!has(column) || bend == Bend::Overlay)
            {
                slots.push((
                    Rung::new(row, column),
                    track_on[column - 1].into(),
                    track_on[column].into(),
                ));
            }
            if has(column) {
                track_on.swap(column - 1, column);
            }
        }
    }
    let mut lister = Lister {
        lines: ladder.lines(),
        bend,
        goal: track_on,
        made: Vec::new(),
        found: Vec::new(),
        seen: HashSet::new(),
    };
    lister.extend(&slots, count);
    lister.found
}

struct Lister {
    lines: usize,
    bend: Bend,
    goal: Order,
    made: Vec<Rung>,
    found: Vec<Vec<Rung>>,
    seen: HashSet<(Order, usize)>,
}

impl Lister {
    fn extend(&mut self, slots: &[Slot], left: usize) {
        let astray =
            (0..self.lines).filter(|&track| usize::from(self.goal[track]) != track).count();
        if astray > 2 * left || self.found.len() == 2 {
            return;
        }
        if left == 0 {
            return self.found.push(self.made.clone());
        }
        let needed = distance(&self.goal, self.lines);
        if needed > left || (left - needed) % 2 == 1 {
            return;
        }
        if self.bend == Bend::Memo && !self.seen.insert((self.goal, left)) {
            return;
        }
        for (at, &(rung, a, b)) in slots.iter().enumerate() {
            let touches = self.made.last() == Some(&Rung::new(rung.row, rung.column - 1));
            if !touches || self.bend == Bend::TouchAdded {
                self.goal.swap(a, b);
                self.made.push(rung);
                self.extend(&slots[at + 1..], left - 1);
                self.made.pop();
                self.goal.swap(a, b);
            }
        }
    }
}
