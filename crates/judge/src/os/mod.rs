//! The boundary to the operating system. Nothing outside this folder asks which platform it is on,
//! and nothing inside it knows the rest of the crate.
//!
//! `unix` and `unsupported` offer the same items, of which `Launcher` and `ProcessTree` are the
//! main ones. `unix` takes what differs among Unix systems from `system` and `sandbox`.

mod conventions;
mod launch;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))))]
mod no_sandbox;
#[cfg(all(unix, not(target_os = "linux")))]
mod other_unix;
#[cfg_attr(not(unix), allow(dead_code, reason = "without processes, nothing makes these values"))]
mod process;
#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
mod sandbox;
#[cfg(unix)]
mod unix;
#[cfg(not(unix))]
mod unsupported;

#[cfg(target_os = "linux")]
use linux as system;
#[cfg(not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))))]
use no_sandbox as sandbox;
#[cfg(all(unix, not(target_os = "linux")))]
use other_unix as system;

pub(crate) use launch::{Confinement, Environment, Launch};
pub(crate) use process::{
    Activity, Captured, Census, Ended, Orphan, ParentProcess, ResourceUsage, Termination,
};
pub(crate) use sandbox::check_sandbox;
#[cfg(unix)]
pub(crate) use unix::*;
#[cfg(not(unix))]
pub(crate) use unsupported::*;
