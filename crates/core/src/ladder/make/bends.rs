//! The single bent rules by which recipes sift ladders and the suite tags them.

use crate::ladder::fixes::{Fixes, Leeway};
use crate::ladder::{Ladder, Rung};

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
