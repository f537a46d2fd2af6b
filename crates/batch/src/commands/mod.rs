//! A file for each command: its flags, and what it does with them.

pub(crate) mod bench;
pub(crate) mod completions;
pub(crate) mod diff;
pub(crate) mod explain;
pub(crate) mod generate;
pub(crate) mod grade;
#[cfg(unix)]
pub(crate) mod judge;
#[path = "judge/args.rs"]
#[cfg_attr(not(unix), allow(dead_code))]
pub(crate) mod judge_args;
pub(crate) mod solve;
