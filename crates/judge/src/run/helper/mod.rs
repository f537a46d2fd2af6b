//! The small process that starts programs on Unix.
//!
//! `wait4` reports the *parent's* peak memory for a child that used less, so programs are started
//! from a process that stays small. It also adopts their orphans, and kills them all if its own
//! parent goes away, however that happens.

pub(crate) mod client;
mod message;
pub(crate) mod serve;
