//! The pipe, Baekjoon 17070 and 17069.
//!
//! Inside this crate rows and columns count from 0. Only the public methods count from 1.

pub(crate) mod backtrack;
mod count;
pub(crate) mod features;
mod grid;
mod heading;
pub(crate) mod lanes;
pub(crate) mod make;
pub(crate) mod mistakes;
pub(crate) mod parse;
pub(crate) mod shrink;
mod survey;

use std::time::Duration;

pub(crate) use count::{count, count_small};
pub use grid::{Grid, GridError};
pub use survey::{ByHeading, Survey};

use crate::{Kind, Statement};

pub(crate) const STATEMENT_17070: Statement = Statement {
    number: 17070,
    title: "파이프 옮기기 1",
    kind: Kind::Pipe,
    time_limit: Duration::from_secs(1),
    memory_limit_mib: 512,
    allows_extras: false,
    largest_n: 16,
    most_rows: 16,
    largest_answer: Some(1_000_000),
    recipes: &[make::RECIPES, make::FOR_17070],
    required_features: &["side-3", "side-16", "count-from-a-million", "heavy"],
};

pub(crate) const STATEMENT_17069: Statement = Statement {
    number: 17069,
    title: "파이프 옮기기 2",
    kind: Kind::Pipe,
    time_limit: Duration::from_millis(500),
    memory_limit_mib: 512,
    allows_extras: false,
    largest_n: 32,
    most_rows: 32,
    largest_answer: None,
    recipes: &[make::RECIPES, make::FOR_17069],
    required_features: &["side-3", "side-32", "heavy"],
};
