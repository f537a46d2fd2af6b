//! Running a program under limits.
//!
//! A `Runner` turns a program and an input into a `Task`. The `executor` has it supervised, in this
//! process or in the `supervisor`. The `meter` says when to stop it, and every run ends in `kill`.

pub(crate) mod executor;
pub(crate) mod helper;
pub(crate) mod job;
mod kill;
pub(crate) mod last_words;
pub(crate) mod limits;
mod meter;
pub(crate) mod outcome;
pub(crate) mod quota;
pub(crate) mod runner;
mod stderr;
mod supervise;
