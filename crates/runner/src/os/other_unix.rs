//! The other Unix systems, which lack what `linux.rs` and `macos.rs` use.
//!
//! Here a program is stopped only by the wall time and the output limit, its usage is known only
//! once it has ended, and only its process group is killed.

use std::os::fd::OwnedFd;

use rustix::process::Pid;

use super::Snapshot;

pub(super) const TELLS_OF_QUEUING: bool = false;
/// The unit in which `wait4` reports peak memory.
pub(super) const PEAK_MEMORY_UNIT_BYTES: u64 = 1024;

pub(super) fn exit_notice(_child: Pid) -> Option<OwnedFd> {
    None
}

pub(super) fn adopt_orphans() {}

pub(super) fn children(_parent: Pid) -> Vec<Pid> {
    Vec::new()
}

pub(super) fn unadopted(_leader: Pid) -> Vec<Pid> {
    Vec::new()
}

pub(super) fn snapshot(_processes: &[Pid]) -> Snapshot {
    Snapshot::default()
}

pub(super) fn memory_without_repeats_kib(_processes: &[Pid]) -> u64 {
    0
}

pub(super) fn is_runnable(_processes: &[Pid]) -> bool {
    false
}
