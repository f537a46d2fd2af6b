//! What Linux has beyond Unix: `/proc`, descriptors for processes, and the adoption of orphans.

use std::os::fd::OwnedFd;
use std::time::Duration;

use procfs::process::Process;
use procfs::{page_size, ticks_per_second};
use rustix::process::{Pid, PidfdFlags, getpid, pidfd_open, set_child_subreaper};

use super::process::ResourceUsage;

/// The unit in which `wait4` reports peak memory.
pub(super) const PEAK_MEMORY_UNIT_BYTES: u64 = 1024;

/// A descriptor that can be read once the child has ended. Older kernels have no such thing.
pub(super) fn exit_notice(child: Pid) -> Option<OwnedFd> {
    pidfd_open(child, PidfdFlags::empty()).ok()
}

/// Makes this process the parent of its orphaned descendants, so that none can slip away.
pub(super) fn adopt_orphans() {
    // If the system refuses, the program's process group is still killed.
    let _ = set_child_subreaper(Some(getpid()));
}

/// Children, their children and so on. Without `/proc` it finds nothing.
pub(super) fn descendants(root: Pid) -> Vec<Pid> {
    let mut found = children(root);
    let mut visited = 0;
    while let Some(&parent) = found.get(visited) {
        found.extend(children(parent));
        visited += 1;
    }
    found
}

/// A process or a thread may end at any moment, so one that cannot be read has no children.
fn children(parent: Pid) -> Vec<Pid> {
    let Ok(threads) = Process::new(parent.as_raw_pid()).and_then(|parent| parent.tasks()) else {
        return Vec::new();
    };
    // A child is listed only under the thread that started it.
    let ids = threads.flatten().flat_map(|thread| thread.children().unwrap_or_default());
    ids.filter_map(|id| Pid::from_raw(id.cast_signed())).collect()
}

/// The CPU time so far, and the resident memory now, of these processes together.
pub(super) fn usage(processes: &[Pid]) -> ResourceUsage {
    let mut ticks = 0;
    let mut pages = 0;
    for process in processes {
        let Ok(stat) = Process::new(process.as_raw_pid()).and_then(|process| process.stat()) else {
            continue;
        };
        ticks += stat.utime + stat.stime;
        // Children that have been waited for are gone from `/proc`, and count with their parent.
        ticks += (stat.cutime + stat.cstime).unsigned_abs();
        pages += stat.rss;
    }
    let milliseconds = ticks.saturating_mul(1000) / ticks_per_second().max(1);
    ResourceUsage {
        cpu_time: Duration::from_millis(milliseconds),
        memory_kib: pages * (page_size() / 1024),
    }
}
