//! The ways in which a search takes the number of odd columns for a bound.
//!
//! The belief is that each column of a solved ladder holds an even number of rungs. It is false:
//! six rungs that alternate between two columns bring three lines back, with three in each.

use crate::ladder::make::odd_columns;
use crate::ladder::{Ladder, Rung};

/// What the number of odd columns is held to.
#[derive(Clone, Copy)]
pub(super) enum Bound {
    Three,
    /// The rungs that are left of three.
    RestOfThree,
    /// The rungs that are left in a search for a fix of just this size.
    RestOfFix,
}

/// Whether there are too many odd columns at some step on the way to the fix, or at the fix itself.
pub(super) fn exceed(bound: Bound, ladder: &Ladder, fix: &[Rung]) -> bool {
    (0..=fix.len()).any(|added| exceed_after(added, bound, ladder, fix))
}

/// The same for a search that tests for a fix first, and only then for the bound.
pub(super) fn exceed_on_the_way(bound: Bound, ladder: &Ladder, fix: &[Rung]) -> bool {
    (0..fix.len()).any(|added| exceed_after(added, bound, ladder, fix))
}

/// The same for a search that goes column by column.
pub(super) fn exceed_on_the_way_across(bound: Bound, ladder: &Ladder, fix: &[Rung]) -> bool {
    let mut across = fix.to_vec();
    across.sort_by_key(|rung| (rung.column, rung.row));
    exceed_on_the_way(bound, ladder, &across)
}

/// Whether some rung of the fix goes into a column that is even at the time.
pub(super) fn fills_an_even_column(ladder: &Ladder, fix: &[Rung]) -> bool {
    odd_after(ladder, fix) + fix.len() != odd_columns(ladder)
}

/// The same for a search that lists the odd columns once, and may then fill one twice.
pub(super) fn fills_a_column_given_even(ladder: &Ladder, fix: &[Rung]) -> bool {
    fix.iter().any(|&rung| fills_an_even_column(ladder, &[rung]))
}

fn exceed_after(added: usize, bound: Bound, ladder: &Ladder, fix: &[Rung]) -> bool {
    let most = match bound {
        Bound::Three => 3,
        Bound::RestOfThree => 3usize.saturating_sub(added),
        Bound::RestOfFix => fix.len() - added,
    };
    odd_after(ladder, &fix[..added]) > most
}

fn odd_after(ladder: &Ladder, added: &[Rung]) -> usize {
    let given = (0..ladder.rows()).fold(0, |odd, row| odd ^ ladder.row(row) << 1);
    let odd = added.iter().fold(given, |odd, rung| odd ^ 1 << rung.column);
    odd.count_ones() as usize
}
