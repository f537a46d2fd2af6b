//! What Linux has beyond Unix: `/proc`, descriptors for processes, and the adoption of orphans.

use std::os::fd::OwnedFd;
use std::time::Duration;

use procfs::process::{Process, Task};
use procfs::{page_size, ticks_per_second};
use rustix::process::{Pid, PidfdFlags, getpid, pidfd_open, set_child_subreaper};

use super::Snapshot;

pub(super) const TELLS_OF_QUEUING: bool = true;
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

/// None, since they are adopted.
pub(super) fn unadopted(_leader: Pid) -> Vec<Pid> {
    Vec::new()
}

/// Without `/proc` it finds nothing.
pub(super) fn children(parent: Pid) -> Vec<Pid> {
    // A child is listed only under the thread that started it.
    let ids = threads(parent).flat_map(|thread| thread.children().unwrap_or_default());
    ids.filter_map(|id| Pid::from_raw(id.cast_signed())).collect()
}

/// A process or a thread may end at any moment, so one that cannot be read is passed over.
fn threads(process: Pid) -> impl Iterator<Item = Task> {
    let threads = Process::new(process.as_raw_pid()).and_then(|process| process.tasks());
    threads.into_iter().flatten().flatten()
}

/// The CPU time so far, and the resident memory and the threads now, of these processes together.
pub(super) fn snapshot(processes: &[Pid]) -> Snapshot {
    let mut snapshot = Snapshot { processes: processes.len(), ..Snapshot::default() };
    let mut ticks = 0;
    for process in processes {
        let Ok(stat) = Process::new(process.as_raw_pid()).and_then(|process| process.stat()) else {
            continue;
        };
        ticks += stat.utime + stat.stime;
        // Children that have been waited for are gone from `/proc`, and count with their parent.
        ticks += (stat.cutime + stat.cstime).unsigned_abs();
        snapshot.usage.memory_kib += kib_in(stat.rss);
        snapshot.threads += usize::try_from(stat.num_threads).unwrap_or(1);
    }
    let milliseconds = ticks.saturating_mul(1000) / ticks_per_second().max(1);
    snapshot.usage.cpu_time = Duration::from_millis(milliseconds);
    snapshot
}

/// The resident memory of these processes, in which a page that they share counts once. The kernel
/// has to visit every page for this, so it takes milliseconds.
pub(super) fn memory_without_repeats_kib(processes: &[Pid]) -> u64 {
    let readable = processes.iter().filter_map(|process| Process::new(process.as_raw_pid()).ok());
    let resident_kib = |process: &Process| process.stat().map_or(0, |stat| kib_in(stat.rss));
    readable.map(|process| share_kib(&process).unwrap_or_else(|| resident_kib(&process))).sum()
}

/// Its resident memory, with each page divided among the processes that have it.
fn share_kib(process: &Process) -> Option<u64> {
    let totals = process.smaps_rollup().ok()?.memory_map_rollup;
    let share_bytes = totals.iter().next()?.extension.map.get("Pss")?;
    Some(share_bytes / 1024)
}

fn kib_in(pages: u64) -> u64 {
    pages * (page_size() / 1024)
}

pub(super) fn is_runnable(processes: &[Pid]) -> bool {
    let mut threads = processes.iter().copied().flat_map(threads);
    threads.any(|thread| thread.stat().is_ok_and(|stat| stat.state == 'R'))
}
