//! A step with its cases, ready to be timed.

use ladderpipe_core::{Engine, Kind};

use super::measurement::Step;
use crate::error::Error;

pub(super) struct Job {
    pub(super) problem: Kind,
    pub(super) step: Step,
    /// `None` for parsing.
    pub(super) engine: Option<Engine>,
    pub(super) cases: usize,
    /// The size of the cases as a CSV.
    pub(super) bytes: usize,
    /// Does the step once, on the current pool.
    pub(super) work: Box<dyn Fn() -> Result<(), Error> + Send + Sync>,
}
