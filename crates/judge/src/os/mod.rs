//! The boundary to the operating system. Nothing outside this folder asks which platform it is on,
//! and nothing inside it knows the rest of the crate.
//!
//! `unix` and `windows` offer the same items, of which `Launcher` and `ProcessTree` are the main
//! ones. `unix` takes what differs among Unix systems from `system` and `sandbox`.

mod conventions;
mod launch;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "macos")]
mod macos;
#[cfg(not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))))]
mod no_sandbox;
#[cfg(all(unix, not(any(target_os = "linux", target_os = "macos"))))]
mod other_unix;
#[cfg_attr(windows, allow(dead_code, reason = "Windows has no orphans"))]
mod process;
#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
mod sandbox;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

pub(crate) use launch::{Confinement, Environment, Launch};
#[cfg(target_os = "linux")]
use linux as system;
#[cfg(target_os = "macos")]
use macos as system;
#[cfg(not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))))]
use no_sandbox as sandbox;
#[cfg(all(unix, not(any(target_os = "linux", target_os = "macos"))))]
use other_unix as system;
pub(crate) use process::{
    Captured, Ended, Orphan, ParentProcess, ResourceUsage, Snapshot, Termination,
};
pub(crate) use sandbox::check_sandbox;
#[cfg(unix)]
pub(crate) use unix::*;
#[cfg(windows)]
pub(crate) use windows::*;
