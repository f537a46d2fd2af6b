//! The case makers, the built-in suites and the shrinker.

use std::collections::{BTreeMap, HashSet};

use ladderpipe_core::{Case, Family, Probe, Problem, shrink};
use sha2::{Digest, Sha256};

use crate::suite;

fn hash(texts: impl Iterator<Item = String>) -> String {
    Sha256::digest(texts.collect::<String>())[..8]
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect()
}

fn area(case: &Case) -> usize {
    match case {
        Case::Ladder(ladder) => ladder.lines() * ladder.rows(),
        Case::Pipe(grid) => grid.side().pow(2),
    }
}

#[test]
fn suites_are_pinned() {
    let pin = |problem| {
        hash(
            suite(problem)
                .iter()
                .map(|sample| format!("{}{}\n", sample.case.to_scrambled_string(), sample.answer)),
        )
    };
    let pins = [Problem::Ladder, Problem::Pipe, Problem::LargePipe].map(pin);
    assert_eq!(pins, ["761410d95c56d4e1", "8fc104ae95ce4a07", "4b2e5582043d227f"]);
}

#[test]
fn fresh_cases_are_pinned() {
    let samples = Problem::ALL
        .iter()
        .flat_map(|&problem| (0..100).map(move |index| Family::mixed_sample(problem, 1, index)));
    assert_eq!(hash(samples.map(|sample| sample.case.to_string())), "28fb9852f5269bdf");
}

#[test]
fn suites_are_short_legal_ordered_and_draw_on_every_family() {
    for &problem in Problem::ALL {
        let suite = suite(problem);
        assert!((100..=300).contains(&suite.len()), "{}", suite.len());
        assert!(suite.iter().all(|sample| problem.check(&sample.case).is_ok()));
        assert!(suite.is_sorted_by_key(|sample| area(&sample.case)));
        assert_eq!(
            suite.iter().map(|sample| &sample.case).collect::<HashSet<_>>().len(),
            suite.len()
        );
        let names: HashSet<_> = suite.iter().map(|sample| sample.family.name()).collect();
        assert_eq!(names, Family::all(problem).map(Family::name).collect());
    }
}

#[test]
fn suites_reach_the_statements_bounds() {
    assert!(
        suite(Problem::Ladder)
            .iter()
            .any(|sample| sample.case.to_string().starts_with("10 150 30\n"))
    );
    assert!(suite(Problem::Pipe).iter().any(|sample| sample.answer.to_i64() == Some(1_000_000)));
}

#[test]
fn answers_are_spread() {
    let spread = |problem, class: fn(String) -> String| {
        let mut counts = BTreeMap::new();
        for index in 0..500 {
            *counts
                .entry(class(Family::mixed_sample(problem, 5, index).answer.to_string()))
                .or_insert(0) += 1;
        }
        counts
    };
    assert_eq!(
        spread(Problem::Ladder, |answer| answer).into_values().collect::<Vec<_>>(),
        [100; 5]
    );
    let digits = spread(Problem::Pipe, |answer| answer.trim_start_matches('0').len().to_string());
    assert!(digits.len() >= 7 && digits.values().all(|&count| count < 175), "{digits:?}");
}

#[test]
fn shrinking_reaches_the_smallest_ladder_that_needs_three_rungs() {
    let slow = Family::all(Problem::Ladder).find(|family| family.name() == "slow").unwrap();
    let large = slow.sample(1, 1);
    assert_eq!(large.answer.to_i64(), Some(3));
    let small = shrink(&large.case, Problem::Ladder, None, |case, answer| {
        assert!(Problem::Ladder.check(case).is_ok());
        if answer.to_i64() == Some(3) { Probe::Fails } else { Probe::Passes }
    });
    // Three rungs on three lines take six rows to undo; on four lines, four; on six lines, two.
    let Case::Ladder(small) = small else { unreachable!() };
    assert_eq!(small.rungs().count(), 3);
    assert!(small.lines() * small.rows() <= 18, "{small}");
}

#[test]
fn shrinking_stops_when_told_to() {
    let (sample, mut probes) = (Family::mixed_sample(Problem::Pipe, 1, 3), 0);
    let kept = shrink(&sample.case, Problem::Pipe, None, |_, _| {
        probes += 1;
        Probe::Stop
    });
    assert_eq!((kept, probes), (sample.case, 1));
}
