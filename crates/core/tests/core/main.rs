//! The tests of the core through its public items, in one binary since each costs time to build.

mod ladder;
mod make;
mod mistakes;
mod parse;
mod pipe;
mod serialize;

use std::sync::OnceLock;

use ladderpipe_core::{Problem, Sample};
use proptest::test_runner::{Config, RngSeed};

/// So many cases of a property test, the same ones on every run.
fn seeded(seed: u64, cases: u32) -> Config {
    Config {
        rng_seed: RngSeed::Fixed(seed),
        failure_persistence: None,
        ..Config::with_cases(cases)
    }
}

/// Samples for each problem, which are slow to make and so are made once for all tests.
type Made = [OnceLock<Vec<Sample>>; Problem::ALL.len()];

fn suite(problem: Problem) -> &'static [Sample] {
    static SUITES: Made = [const { OnceLock::new() }; _];
    SUITES[problem as usize].get_or_init(|| ladderpipe_core::suite(problem))
}

fn probes(problem: Problem) -> &'static [Sample] {
    static PROBES: Made = [const { OnceLock::new() }; _];
    PROBES[problem as usize].get_or_init(|| ladderpipe_core::probes(problem))
}
