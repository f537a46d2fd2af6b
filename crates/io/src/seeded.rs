//! What the property tests share.

use proptest::test_runner::{Config, RngSeed};

/// So many cases, the same ones on every run.
pub(crate) fn config(cases: u32) -> Config {
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::with_cases(cases) }
}
