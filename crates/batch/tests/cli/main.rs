//! The real binary, as a user runs it: a file for each command, and for each concern they share.

mod archives;
mod audit;
mod bench;
mod desk;
mod diff;
mod docs;
mod explain;
mod export;
mod folders;
mod formats;
mod generate;
mod grade;
mod help;
mod jobs_in_korean;
mod json;
mod judge;
mod korean_faults;
mod labels;
mod library;
mod mistakes;
mod packages;
mod pages;
mod reading;
mod refusing;
mod released;
mod safety;
mod solve;
#[cfg(target_os = "linux")]
mod terminal;
#[cfg(windows)]
mod windows;
mod workbooks;
