//! A file for each command: its flags, the one call that does its job, and what it prints.

pub(crate) mod audit;
pub(crate) mod bench;
pub(crate) mod completions;
pub(crate) mod diff;
pub(crate) mod explain;
pub(crate) mod export;
pub(crate) mod generate;
pub(crate) mod judge;
pub(crate) mod solve_and_grade;
