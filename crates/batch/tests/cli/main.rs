//! The real binary, as a user runs it: a file for each command, and for each concern they share.

mod bench;
mod desk;
mod diff;
#[cfg(unix)]
mod docs;
mod explain;
mod formats;
mod generate;
mod grade;
#[cfg(unix)]
mod judge;
#[cfg(unix)]
mod mistakes;
mod reading;
mod refusing;
mod released;
#[cfg(unix)]
mod safety;
mod solve;
