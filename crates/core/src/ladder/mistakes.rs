//! The mistakes that programs make on ladders, and the features of the ladders that bring them out.
//!
//! A wrong program allows rungs that the statement does not, or never tries some kind of fix. So
//! one search, whose rules can be changed in both ways, stands for them all.

use self::Bound::{RestOfFix, RestOfThree, Three};
use super::fixes::{Fixes, Leeway};
use super::recipes::{effort, exchanges_needed, fewest, odd_columns};
use super::shapes::FULL_SIZE;
use super::{Ladder, Rung};
use crate::coverage::{FeatureEntry, feature};
use crate::mistake::{MistakeEntry, entry, only_for_naming};

/// Something that is or is not so of a fix, whose rungs come from the top down.
type FixFact = fn(&Ladder, &[Rung]) -> bool;

/// How a program goes about a ladder. The default is right.
#[derive(Clone)]
pub(crate) struct LadderRules {
    leeway: Leeway,
    /// The most rungs that it adds.
    cap: usize,
    /// It never finds a fix of which one of these is so.
    skipped: Vec<FixFact>,
    /// It takes the first fix that a depth-first search meets, and not the smallest.
    stops_at_first: bool,
    /// It works the answer out from the ladder, with no search.
    formula: Option<fn(&Ladder) -> usize>,
}

impl Default for LadderRules {
    fn default() -> Self {
        Self {
            leeway: Leeway::default(),
            cap: 3,
            skipped: Vec::new(),
            stops_at_first: false,
            formula: None,
        }
    }
}

impl LadderRules {
    fn skip(&mut self, fact: FixFact) {
        self.skipped.push(fact);
    }

    /// What the program prints. The ladder must be within the statement's bounds.
    pub(crate) fn answer(&self, ladder: &Ladder) -> i64 {
        let count = match self.formula {
            Some(formula) => Some(formula(ladder)).filter(|&count| count <= self.cap),
            None => self.fix(ladder).map(|fix| fix.len()),
        };
        count.map_or(-1, |count| count as i64)
    }

    /// The rungs that it adds, if they break a rule of the statement.
    pub(crate) fn illegal_fix(&self, ladder: &Ladder) -> Option<Vec<Rung>> {
        let fix = self.fix(ladder).filter(|_| self.formula.is_none())?;
        let mut fixed = ladder.clone();
        let is_legal = fix.iter().all(|&rung| fixed.add(rung).is_ok());
        (!is_legal).then_some(fix)
    }

    fn fix(&self, ladder: &Ladder) -> Option<Vec<Rung>> {
        let fixes = Fixes::of(ladder, self.leeway);
        let is_tried = |fix: &[Rung]| !self.skipped.iter().any(|fact| fact(ladder, fix));
        let mut first_of_each_size = (0..=self.cap).filter_map(|count| fixes.find(count, is_tried));
        // A depth-first search meets the sets of rungs in the order of a dictionary.
        if self.stops_at_first { first_of_each_size.min() } else { first_of_each_size.next() }
    }
}

const RIGHT: &str = "right-of-last-line";
const LEFT: &str = "left-of-first-line";
const ROWS: &str = "outside-the-rows";
const TOUCHING: &str = "touching-rungs";
const ODD: &str = "odd-columns";
const CAP: &str = "wrong-cap";
const MISSES: &str = "misses-a-fix";

/// Of two mistakes that fit alike, the earlier is told.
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
    only_for_naming(entry(LEFT, "one-line", go_left_below_row_one)),
    only_for_naming(entry(LEFT, "one-line", |rules| {
        go_left_below_row_one(rules);
        rules.leeway.last_line_unchecked = true;
    })),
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

/// The search is first called with column 1, but starts each later row at column 0.
fn go_left_below_row_one(rules: &mut LadderRules) {
    rules.leeway.line_before = true;
    rules.skip(|_, fix| fix.contains(&Rung::new(1, 0)));
}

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

fn is_in_first_row(_: &Ladder, fix: &[Rung]) -> bool {
    fix.iter().any(|rung| rung.row == 1)
}

fn is_in_last_row(ladder: &Ladder, fix: &[Rung]) -> bool {
    fix.iter().any(|rung| rung.row == ladder.rows())
}

fn is_in_first_column(_: &Ladder, fix: &[Rung]) -> bool {
    fix.iter().any(|rung| rung.column == 1)
}

fn is_in_last_column(ladder: &Ladder, fix: &[Rung]) -> bool {
    fix.iter().any(|rung| rung.column + 1 == ladder.lines())
}

fn is_in_first_place(_: &Ladder, fix: &[Rung]) -> bool {
    fix.contains(&Rung::new(1, 1))
}

fn is_in_last_place(ladder: &Ladder, fix: &[Rung]) -> bool {
    fix.contains(&Rung::new(ladder.rows(), ladder.lines() - 1))
}

fn is_in_first_slot(ladder: &Ladder, fix: &[Rung]) -> bool {
    ladder.slots().next().is_some_and(|slot| fix.contains(&slot))
}

fn is_in_last_slot(ladder: &Ladder, fix: &[Rung]) -> bool {
    ladder.slots().last().is_some_and(|slot| fix.contains(&slot))
}

fn is_in_a_bare_column(ladder: &Ladder, fix: &[Rung]) -> bool {
    fix.iter().any(|added| ladder.rungs().all(|given| given.column != added.column))
}

fn is_below_every_rung(ladder: &Ladder, fix: &[Rung]) -> bool {
    fix.iter().any(|added| ladder.rungs().all(|given| given.row < added.row))
}

fn shares_a_row(_: &Ladder, fix: &[Rung]) -> bool {
    any_two(fix, |upper, lower| upper.row == lower.row)
}

fn shares_a_column(_: &Ladder, fix: &[Rung]) -> bool {
    any_two(fix, |upper, lower| upper.column == lower.column)
}

fn steps_left(_: &Ladder, fix: &[Rung]) -> bool {
    steps_right_by_less_than(0, fix)
}

/// Whether some rung lies fewer than `columns` to the right of one that comes before it.
fn steps_right_by_less_than(columns: usize, fix: &[Rung]) -> bool {
    any_two(fix, |upper, lower| lower.column < upper.column + columns)
}

fn any_two(fix: &[Rung], is_so: impl Fn(Rung, Rung) -> bool) -> bool {
    (1..fix.len()).any(|lower| fix[..lower].iter().any(|&upper| is_so(upper, fix[lower])))
}

/// What a search holds the number of odd columns to.
///
/// The belief is that each column of a solved ladder holds an even number of rungs. It is false:
/// six rungs that alternate between two columns bring three lines back, with three in each.
#[derive(Clone, Copy)]
enum Bound {
    Three,
    /// The rungs that are left of three.
    RestOfThree,
    /// The rungs that are left in a search for a fix of just this size.
    RestOfFix,
}

/// Whether there are too many odd columns at some step on the way to the fix, or at the fix itself.
fn exceed(bound: Bound, ladder: &Ladder, fix: &[Rung]) -> bool {
    (0..=fix.len()).any(|added| exceed_after(added, bound, ladder, fix))
}

/// The same for a search that tests for a fix first, and only then for the bound.
fn exceed_on_the_way(bound: Bound, ladder: &Ladder, fix: &[Rung]) -> bool {
    (0..fix.len()).any(|added| exceed_after(added, bound, ladder, fix))
}

/// The same for a search that goes column by column.
fn exceed_on_the_way_across(bound: Bound, ladder: &Ladder, fix: &[Rung]) -> bool {
    let mut across = fix.to_vec();
    across.sort_by_key(|rung| (rung.column, rung.row));
    exceed_on_the_way(bound, ladder, &across)
}

/// Whether some rung of the fix goes into a column that is even at the time.
fn fills_an_even_column(ladder: &Ladder, fix: &[Rung]) -> bool {
    odd_after(ladder, fix) + fix.len() != odd_columns(ladder)
}

/// The same for a search that lists the odd columns once, and may then fill one twice.
fn fills_a_column_given_even(ladder: &Ladder, fix: &[Rung]) -> bool {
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

/// A plain search that tries this many sets of rungs can be too slow.
const HEAVY: u64 = 100_000;

/// What the ladders on which a program fails may have in common.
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
