//! What each puzzle's case makers are built from: seeded dice, recipes and tags.
//!
//! A maker draws candidates, and the solver sifts them. Only integers are used, so a seed gives
//! the same cases on every machine. The order in which dice are drawn is part of those cases.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use crate::Case;

/// How a family's cases are made.
pub(crate) struct Recipe {
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
    /// The answers that its cases take in turn. If there are none, any answer will do.
    pub(crate) answers: &'static [i64],
    /// The most cases that the suite takes.
    pub(crate) quota: usize,
    /// The number of cases that the suite draws to choose them from.
    pub(crate) pool: usize,
    /// Draws a candidate, or `None` if this draw does not belong in the family.
    pub(crate) draw: fn(&mut Dice, Aim) -> Option<Case>,
}

/// What a draw is asked for. It need not hit either the size or the answer.
#[derive(Clone, Copy)]
pub(crate) struct Aim {
    pub(crate) size: Size,
    pub(crate) answer: i64,
}

/// The size of a ladder, or of a grid, which is a square.
#[derive(Clone, Copy)]
pub(crate) struct Size {
    pub(crate) lines: usize,
    pub(crate) rows: usize,
}

impl Size {
    pub(crate) fn square(side: usize) -> Self {
        Self { lines: side, rows: side }
    }

    /// The side of a square.
    pub(crate) fn side(self) -> usize {
        self.lines
    }

    pub(crate) fn area(self) -> usize {
        self.lines * self.rows
    }
}

/// Seeded numbers that stay the same from one version to the next.
pub(crate) struct Dice(Pcg32);

impl Dice {
    /// Each index has a stream of its own, so cases can be made in any order and on any thread.
    pub(crate) fn new(seed: u64, index: u64) -> Self {
        // Streams that start from one state are alike, so the index is mixed into that too.
        let state = (seed ^ index.rotate_left(32)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        Self(Pcg32::new(state ^ state >> 29, index))
    }

    /// A number below `bound`, or 0 if there is none.
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        ((u64::from(self.0.next_u32()) * bound as u64) >> 32) as usize
    }

    pub(crate) fn between(&mut self, least: usize, most: usize) -> usize {
        least + self.below(most + 1 - least)
    }

    pub(crate) fn one_in(&mut self, times: usize) -> bool {
        self.below(times) == 0
    }

    pub(crate) fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len())).copied()
    }
}

/// A fact about a case, as a name and some numbers: "the second of three rungs is in the last
/// column", or "N is 10 and the answer is 2". A mistake shows on the cases that have some such tag.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Tag {
    name: &'static str,
    values: [i8; 4],
    /// How many of the values are in use.
    count: usize,
}

impl Tag {
    /// The same fact without its first number, which as a rule says when it holds: for which
    /// answer, in which shape, or of which rung. `None` if no number would be left.
    pub(crate) fn coarser(self) -> Option<Self> {
        let [_, second, third, fourth] = self.values;
        let values = [second, third, fourth, 0];
        (self.count > 1).then(|| Self { values, count: self.count - 1, ..self })
    }

    /// What it shares with the tags that differ from it only in their numbers.
    pub(crate) fn sort(self) -> (&'static str, usize) {
        (self.name, self.count)
    }
}

/// The tags of one case. A tag that is added twice counts twice.
#[derive(Default)]
pub(crate) struct Tags {
    list: Vec<Tag>,
}

impl Tags {
    /// Adds a tag with up to four small numbers.
    pub(crate) fn add<const N: usize>(&mut self, name: &'static str, numbers: [i64; N]) {
        let mut values = [0; 4];
        for (value, number) in values.iter_mut().zip(numbers) {
            *value = number as i8;
        }
        self.list.push(Tag { name, values, count: N });
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = Tag> {
        self.list.iter().copied()
    }
}
