//! The mistakes that programs make on ladders. Of two that fit alike, the earlier is told.

use super::fix_facts::*;
use super::odd_columns::Bound::{RestOfFix, RestOfThree, Three};
use super::odd_columns::{
    exceed, exceed_on_the_way, exceed_on_the_way_across, fills_a_column_given_even,
    fills_an_even_column,
};
use super::rules::LadderRules;
use crate::ladder::make::odd_columns;
use crate::ladder::{Ladder, Rung};
use crate::mistake::entry::{MistakeEntry, entry};

const RIGHT: &str = "right-of-last-line";
const LEFT: &str = "left-of-first-line";
const ROWS: &str = "outside-the-rows";
const TOUCHING: &str = "touching-rungs";
const ODD: &str = "odd-columns";
const CAP: &str = "wrong-cap";
const MISSES: &str = "misses-a-fix";

pub(crate) const CATALOGUE: &[MistakeEntry<LadderRules>] = &[
    entry(RIGHT, "one-line", |rules| rules.leeway.line_after = true),
    entry(RIGHT, "one-line", |rules| {
        rules.leeway.line_after = true;
        rules.leeway.last_line_unchecked = true;
    }),
    entry(LEFT, "one-line", |rules| rules.leeway.line_before = true),
    entry(LEFT, "one-line", |rules| {
        rules.leeway.line_before = true;
        rules.leeway.last_line_unchecked = true;
    }),
    entry(ROWS, "spare-rows", |rules| rules.leeway.rows_below = 1),
    entry(ROWS, "spare-rows", |rules| rules.leeway.rows_below = 2),
    entry(ROWS, "spare-rows", |rules| rules.leeway.rows_below = 3),
    entry(TOUCHING, "any", touch_any),
    entry(TOUCHING, "any", |rules| crossing_leftwards(rules, touch_any)),
    entry(TOUCHING, "given", touch_given),
    entry(TOUCHING, "given", |rules| crossing_leftwards(rules, touch_given)),
    entry(TOUCHING, "added", touch_added),
    entry(TOUCHING, "added", |rules| crossing_leftwards(rules, touch_added)),
    entry(TOUCHING, "left", touch_left),
    entry(TOUCHING, "left", |rules| crossing_leftwards(rules, touch_left)),
    entry(TOUCHING, "left", |rules| {
        touch_left(rules);
        touch_added(rules);
    }),
    entry(TOUCHING, "right", touch_right),
    entry(TOUCHING, "right", |rules| crossing_leftwards(rules, touch_right)),
    entry(TOUCHING, "right", |rules| {
        touch_right(rules);
        touch_added(rules);
    }),
    entry(ODD, "before", |rules| rules.skip(|ladder, _| odd_columns(ladder) > 3)),
    entry(ODD, "before", |rules| {
        rules.skip(|ladder, fix| !fix.is_empty() && odd_columns(ladder) > 3);
    }),
    entry(ODD, "least", |rules| rules.skip(|ladder, fix| fix.len() < odd_columns(ladder))),
    entry(ODD, "inside", |rules| rules.skip(|ladder, fix| exceed(RestOfFix, ladder, fix))),
    entry(ODD, "inside", |rules| rules.skip(|ladder, fix| exceed(RestOfThree, ladder, fix))),
    entry(ODD, "inside", |rules| rules.skip(|ladder, fix| exceed(Three, ladder, fix))),
    entry(ODD, "inside", |rules| {
        rules.skip(|ladder, fix| exceed_on_the_way(RestOfFix, ladder, fix));
    }),
    entry(ODD, "inside", |rules| {
        rules.skip(|ladder, fix| exceed_on_the_way(RestOfThree, ladder, fix));
    }),
    entry(ODD, "inside", |rules| {
        rules.skip(|ladder, fix| exceed_on_the_way_across(RestOfFix, ladder, fix));
    }),
    entry(ODD, "inside", |rules| {
        rules.skip(|ladder, fix| exceed_on_the_way_across(RestOfThree, ladder, fix));
    }),
    entry(ODD, "only-there", |rules| rules.skip(fills_an_even_column)),
    entry(ODD, "only-there", |rules| rules.skip(fills_a_column_given_even)),
    entry(ODD, "only-there", |rules| rules.skip(|ladder, fix| fix.len() != odd_columns(ladder))),
    entry(ODD, "only-there", |rules| {
        rules.skip(fills_an_even_column);
        rules.skip(|ladder, fix| fix.len() != odd_columns(ladder));
    }),
    entry(ODD, "as-answer", |rules| rules.formula = Some(odd_columns)),
    entry(CAP, "two", |rules| rules.cap = 2),
    entry(CAP, "four", |rules| rules.cap = 4),
    entry(MISSES, "first-row", |rules| rules.skip(is_in_first_row)),
    entry(MISSES, "last-row", |rules| rules.skip(is_in_last_row)),
    entry(MISSES, "first-column", |rules| rules.skip(is_in_first_column)),
    entry(MISSES, "last-column", |rules| rules.skip(is_in_last_column)),
    entry(MISSES, "first-slot", |rules| rules.skip(is_in_first_place)),
    entry(MISSES, "first-slot", |rules| rules.skip(is_in_first_slot)),
    entry(MISSES, "last-slot", |rules| rules.skip(is_in_last_place)),
    entry(MISSES, "last-slot", |rules| rules.skip(is_in_last_slot)),
    entry(MISSES, "same-row", |rules| rules.skip(shares_a_row)),
    entry(MISSES, "same-column", |rules| rules.skip(shares_a_column)),
    entry(MISSES, "step-left", |rules| rules.skip(steps_left)),
    entry(MISSES, "step-left", |rules| rules.skip(|_, fix| steps_right_by_less_than(1, fix))),
    entry(MISSES, "step-left", |rules| rules.skip(|_, fix| steps_right_by_less_than(2, fix))),
    entry(MISSES, "step-left", |rules| {
        rules.skip(|ladder, fix| steps_left(ladder, fix) || shares_a_row(ladder, fix));
    }),
    entry(MISSES, "bare-column", |rules| rules.skip(is_in_a_bare_column)),
    entry(MISSES, "below-every-rung", |rules| rules.skip(is_below_every_rung)),
    entry(MISSES, "no-rung", |rules| rules.skip(is_empty)),
    entry(MISSES, "first-found", |rules| rules.stops_at_first = true),
    entry(MISSES, "memo", |rules| rules.leeway.memo = true),
];

fn touch_left(rules: &mut LadderRules) {
    rules.leeway.touch_left = true;
}

fn touch_right(rules: &mut LadderRules) {
    rules.leeway.touch_right = true;
}

fn touch_added(rules: &mut LadderRules) {
    rules.leeway.touch_added = true;
}

fn touch_given(rules: &mut LadderRules) {
    touch_left(rules);
    touch_right(rules);
}

fn touch_any(rules: &mut LadderRules) {
    touch_given(rules);
    touch_added(rules);
}

fn crossing_leftwards(rules: &mut LadderRules, touch: fn(&mut LadderRules)) {
    rules.leeway.crosses_leftwards = true;
    touch(rules);
}

fn is_empty(_: &Ladder, fix: &[Rung]) -> bool {
    fix.is_empty()
}
