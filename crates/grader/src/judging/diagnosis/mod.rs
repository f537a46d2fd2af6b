//! Naming the mistake of a program that has failed, from what it does on further cases.
//!
//! A wrong name is worse than none, so each test here names a mistake only if it accounts for the
//! first failure and no run speaks against it. [`inquiry`] gives their order.

mod bad_index;
mod conclusion;
mod inquiry;
mod missed_fix;
mod plain;
mod probes;
mod shared;
mod simulated;
mod slow;
mod suspects;
mod unbuilt;

pub use conclusion::{Diagnosis, NamedMistake, SharedFeatures, SourceLine};
pub(super) use inquiry::{Diagnoser, DiagnosisSettings};
pub(super) use unbuilt::of_unbuilt;
