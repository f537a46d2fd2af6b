//! Where results go, and in which format.
//!
//! [`Outputs`] opens each [`Sink`] through the guard, before the work starts. [`TableFlags`] chooses
//! the format of each, and [`Tables`] finishes them together.

mod class;
mod judgement;
mod outputs;
mod sink;
mod tables;

pub(crate) use class::ClassFlags;
pub(crate) use judgement::JudgementOutput;
pub(crate) use outputs::Outputs;
pub(crate) use sink::Sink;
pub(crate) use tables::{TableFlags, Tables, formats_showing};
