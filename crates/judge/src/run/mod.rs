//! Running a program under limits.
//!
//! A `Runner` turns a program and an input into a `Job`. `supervise` carries the job out, in this
//! process or in the `helper`, and ends every run in `kill`.

pub(crate) mod helper;
pub(crate) mod job;
mod kill;
pub(crate) mod limits;
pub(crate) mod outcome;
pub(crate) mod runner;
pub(crate) mod supervise;
