//! The boundary to the operating system. Nothing outside this folder asks which platform it is on,
//! and nothing inside it knows the rest of the crate.
//!
//! `unix` and `unsupported` offer the same items, of which `ProcessTree` is the main one. `unix`
//! takes what differs among Unix systems from `linux` or `other_unix`.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(all(unix, not(target_os = "linux")))]
mod other_unix;
#[cfg_attr(not(unix), allow(dead_code, reason = "without processes, nothing makes these values"))]
mod process;
#[cfg(unix)]
mod unix;
#[cfg(not(unix))]
mod unsupported;

pub(crate) use process::{Captured, Ended, Orphan, ParentProcess, ResourceUsage, Termination};
#[cfg(unix)]
pub(crate) use unix::*;
#[cfg(not(unix))]
pub(crate) use unsupported::*;
