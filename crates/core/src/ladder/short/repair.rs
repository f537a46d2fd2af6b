//! What both twins give: the number of rungs to add, and if wanted the rungs.

use super::goal::{Goal, Meetings};
use super::ways::{self, MOST};
use super::witness;
use crate::ladder::Rung;

/// How much of a [`Repair`] to work out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wanted {
    Count,
    Rungs,
}

/// A smallest repair, packed so that it is returned in a register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Repair {
    count: u16,
    /// The row of each rung in the high byte and its column in the low one, both from 0.
    slots: [u16; MOST],
}

impl Repair {
    /// The repair of a goal whose `distance` is 0 or above [`MOST`], which has no rungs to give.
    #[inline(always)]
    pub(super) fn without_rungs(distance: usize) -> Self {
        Self { count: distance.min(MOST + 1) as u16, slots: [0; MOST] }
    }

    #[inline(always)]
    pub(super) fn of(goal: &Goal, meetings: &impl Meetings, wanted: Wanted) -> Self {
        let count = ways::fewest(goal, meetings);
        let mut slots = [0; MOST];
        if wanted == Wanted::Rungs && count <= MOST {
            slots = witness::slots(goal, meetings);
        }
        Self { count: count as u16, slots }
    }

    /// The fewest rungs if that is at most [`MOST`], else `MOST + 1`.
    #[inline]
    pub(crate) fn count(self) -> usize {
        self.count.into()
    }

    /// If rungs were wanted and found, the first [`Self::count`] are they, from the top down.
    #[inline]
    pub(crate) fn rungs(self) -> [Rung; MOST] {
        self.slots.map(|slot| {
            let [row, column] = slot.to_be_bytes();
            Rung::new(usize::from(row) + 1, usize::from(column) + 1)
        })
    }
}
