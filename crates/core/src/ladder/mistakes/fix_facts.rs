//! What a fix may be like, by which a careless search comes to miss it.

use crate::ladder::{Ladder, Rung};

pub(in crate::ladder) fn is_in_first_row(_: &Ladder, fix: &[Rung]) -> bool {
    fix.iter().any(|rung| rung.row == 1)
}

pub(in crate::ladder) fn is_in_last_row(ladder: &Ladder, fix: &[Rung]) -> bool {
    fix.iter().any(|rung| rung.row == ladder.rows())
}

pub(in crate::ladder) fn is_in_first_column(_: &Ladder, fix: &[Rung]) -> bool {
    fix.iter().any(|rung| rung.column == 1)
}

pub(in crate::ladder) fn is_in_last_column(ladder: &Ladder, fix: &[Rung]) -> bool {
    fix.iter().any(|rung| rung.column + 1 == ladder.lines())
}

pub(super) fn is_in_first_place(_: &Ladder, fix: &[Rung]) -> bool {
    fix.contains(&Rung::new(1, 1))
}

pub(super) fn is_in_last_place(ladder: &Ladder, fix: &[Rung]) -> bool {
    fix.contains(&Rung::new(ladder.rows(), ladder.lines() - 1))
}

pub(super) fn is_in_first_slot(ladder: &Ladder, fix: &[Rung]) -> bool {
    ladder.slots().next().is_some_and(|slot| fix.contains(&slot))
}

pub(super) fn is_in_last_slot(ladder: &Ladder, fix: &[Rung]) -> bool {
    ladder.slots().last().is_some_and(|slot| fix.contains(&slot))
}

pub(in crate::ladder) fn is_in_a_bare_column(ladder: &Ladder, fix: &[Rung]) -> bool {
    fix.iter().any(|added| ladder.rungs().all(|given| given.column != added.column))
}

pub(in crate::ladder) fn is_below_every_rung(ladder: &Ladder, fix: &[Rung]) -> bool {
    fix.iter().any(|added| ladder.rungs().all(|given| given.row < added.row))
}

pub(in crate::ladder) fn shares_a_row(_: &Ladder, fix: &[Rung]) -> bool {
    any_two(fix, |upper, lower| upper.row == lower.row)
}

pub(in crate::ladder) fn shares_a_column(_: &Ladder, fix: &[Rung]) -> bool {
    any_two(fix, |upper, lower| upper.column == lower.column)
}

pub(in crate::ladder) fn steps_left(_: &Ladder, fix: &[Rung]) -> bool {
    steps_right_by_less_than(0, fix)
}

/// Whether some rung lies fewer than `columns` to the right of one that comes before it.
pub(super) fn steps_right_by_less_than(columns: usize, fix: &[Rung]) -> bool {
    any_two(fix, |upper, lower| lower.column < upper.column + columns)
}

fn any_two(fix: &[Rung], is_so: impl Fn(Rung, Rung) -> bool) -> bool {
    (1..fix.len()).any(|lower| fix[..lower].iter().any(|&upper| is_so(upper, fix[lower])))
}
