//! What Linux has beyond Unix: `/proc`, descriptors for processes, and the adoption of orphans.
//!
//! `/proc` is read here and not through the `procfs` crate, whose code makes the helper larger. No
//! program's memory reads below the helper's.

use std::fs;
use std::os::fd::OwnedFd;
use std::time::Duration;

use rustix::param::{clock_ticks_per_second, page_size};
use rustix::process::{Pid, PidfdFlags, getpid, pidfd_open, set_child_subreaper};

use super::process::ResourceUsage;

/// The unit in which `wait4` reports peak memory.
pub(super) const PEAK_MEMORY_UNIT_BYTES: u64 = 1024;

// The fields of `/proc/PID/stat` are numbered as in proc(5).
const FIRST_FIELD_AFTER_NAME: usize = 3;
const USER_TICKS_FIELD: usize = 14;
const SYSTEM_TICKS_FIELD: usize = 15;
const CHILDREN_USER_TICKS_FIELD: usize = 16;
const CHILDREN_SYSTEM_TICKS_FIELD: usize = 17;
const RESIDENT_PAGES_FIELD: usize = 24;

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
    let Ok(threads) = fs::read_dir(format!("/proc/{parent}/task")) else {
        return Vec::new();
    };
    let mut children = Vec::new();
    // A child is listed only under the thread that started it.
    for thread in threads.flatten() {
        let ids = fs::read_to_string(thread.path().join("children")).unwrap_or_default();
        children.extend(ids.split_whitespace().filter_map(parse_pid));
    }
    children
}

fn parse_pid(id: &str) -> Option<Pid> {
    Pid::from_raw(id.parse().ok()?)
}

/// The CPU time so far, and the resident memory now, of these processes together.
pub(super) fn usage(processes: &[Pid]) -> ResourceUsage {
    let mut ticks = 0;
    let mut pages = 0;
    for &process in processes {
        let stat = ProcessStat::read(process);
        ticks += stat.field(USER_TICKS_FIELD) + stat.field(SYSTEM_TICKS_FIELD);
        // Children that have been waited for are gone from `/proc`, and count with their parent.
        ticks += stat.field(CHILDREN_USER_TICKS_FIELD) + stat.field(CHILDREN_SYSTEM_TICKS_FIELD);
        pages += stat.field(RESIDENT_PAGES_FIELD);
    }
    let milliseconds = ticks.saturating_mul(1000) / clock_ticks_per_second().max(1);
    ResourceUsage {
        cpu_time: Duration::from_millis(milliseconds),
        memory_kib: pages * (page_size() as u64 / 1024),
    }
}

/// A process's `stat` file. Every field of a process that has gone reads as zero.
struct ProcessStat {
    fields_after_name: String,
}

impl ProcessStat {
    fn read(process: Pid) -> Self {
        let stat = fs::read(format!("/proc/{process}/stat")).unwrap_or_default();
        // The name is in parentheses and may hold anything, so only the last `)` surely ends it.
        let after_name = stat.rsplit(|&byte| byte == b')').next().unwrap_or_default();
        Self { fields_after_name: String::from_utf8_lossy(after_name).into_owned() }
    }

    fn field(&self, number: usize) -> u64 {
        let mut fields = self.fields_after_name.split_whitespace();
        let field = fields.nth(number - FIRST_FIELD_AFTER_NAME).unwrap_or_default();
        field.parse().unwrap_or(0)
    }
}
