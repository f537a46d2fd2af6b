//! What the ladders on which a program fails may have in common.

use super::make::{FULL_SIZE, effort, exchanges_needed, fewest, odd_columns};
use super::mistakes::LadderRules;
use super::mistakes::fix_facts::*;
use super::{Ladder, Rung};
use crate::mistake::entry::{FeatureEntry, feature};

/// A plain search that tries this many sets of rungs can be too slow.
const HEAVY: u64 = 100_000;

pub(crate) const FEATURES: &[FeatureEntry<Ladder>] = &[
    feature("most-lines", |ladder| ladder.lines() == FULL_SIZE.lines),
    feature("most-rows", |ladder| ladder.rows() == FULL_SIZE.rows),
    feature("two-lines", |ladder| ladder.lines() == 2),
    feature("one-row", |ladder| ladder.rows() == 1),
    feature("no-rung", |ladder| ladder.rungs().next().is_none()),
    feature("needs-none", |ladder| fewest(ladder) == 0),
    feature("needs-one", |ladder| fewest(ladder) == 1),
    feature("needs-two", |ladder| fewest(ladder) == 2),
    feature("needs-three", |ladder| fewest(ladder) == 3),
    feature("cannot-be-fixed", |ladder| fewest(ladder) > 3),
    feature("needs-several", |ladder| matches!(fewest(ladder), 2 | 3)),
    feature("braid", |ladder| fewest(ladder) < odd_columns(ladder).min(4)),
    feature("detour", |ladder| (exchanges_needed(ladder) + 1..=3).contains(&fewest(ladder))),
    feature("fix-in-first-row", |ladder| every_fix(ladder, is_in_first_row)),
    feature("fix-in-last-row", |ladder| every_fix(ladder, is_in_last_row)),
    feature("fix-in-first-column", |ladder| every_fix(ladder, is_in_first_column)),
    feature("fix-in-last-column", |ladder| every_fix(ladder, is_in_last_column)),
    feature("fix-shares-a-row", |ladder| every_fix(ladder, shares_a_row)),
    feature("fix-shares-a-column", |ladder| every_fix(ladder, shares_a_column)),
    feature("fix-steps-left", |ladder| every_fix(ladder, steps_left)),
    feature("fix-in-a-bare-column", |ladder| every_fix(ladder, is_in_a_bare_column)),
    feature("fix-below-every-rung", |ladder| every_fix(ladder, is_below_every_rung)),
    feature("more-lines-than-rows", |ladder| ladder.lines() > ladder.rows()),
    feature("more-rows-than-lines", |ladder| ladder.rows() > ladder.lines()),
    feature("rung-in-first-row", |ladder| any_given(ladder, is_in_first_row)),
    feature("rung-in-last-row", |ladder| any_given(ladder, is_in_last_row)),
    feature("rung-in-first-column", |ladder| any_given(ladder, is_in_first_column)),
    feature("rung-in-last-column", |ladder| any_given(ladder, is_in_last_column)),
    feature("heavy", |ladder| effort(ladder, fewest(ladder) as i64) >= HEAVY),
];

/// Whether the ladder has a fix, and the fact is so of each of the smallest.
fn every_fix(ladder: &Ladder, fact: fn(&Ladder, &[Rung]) -> bool) -> bool {
    let needed = fewest(ladder);
    let mut rules = LadderRules::default();
    rules.skip(fact);
    needed <= 3 && rules.answer(ladder) != needed as i64
}

fn any_given(ladder: &Ladder, fact: fn(&Ladder, &[Rung]) -> bool) -> bool {
    ladder.rungs().any(|rung| fact(ladder, &[rung]))
}
