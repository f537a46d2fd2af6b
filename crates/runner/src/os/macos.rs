//! What macOS has beyond Unix: `libproc`, which tells of running processes.
//!
//! It cannot adopt orphans, so a descendant is lost once it has left both its parent and its group.
#![allow(unsafe_code)]

use std::ffi::{c_int, c_void};
use std::os::fd::OwnedFd;
use std::sync::LazyLock;
use std::time::Duration;

use libc::{pid_t, proc_taskinfo, rusage_info_v2};
use mach2::mach_time::mach_timebase_info;
use rustix::process::Pid;

use super::Snapshot;

pub(super) const TELLS_OF_QUEUING: bool = true;
/// The unit in which `wait4` reports peak memory.
pub(super) const PEAK_MEMORY_UNIT_BYTES: u64 = 1;
/// No more processes than this are listed at once.
const MOST_LISTED: usize = 1024;

pub(super) fn exit_notice(_child: Pid) -> Option<OwnedFd> {
    None
}

pub(super) fn adopt_orphans() {}

pub(super) fn children(parent: Pid) -> Vec<Pid> {
    listed_by(libc::proc_listchildpids, parent)
}

/// The processes in the group of this leader, among them the orphans that we could not adopt.
pub(super) fn unadopted(leader: Pid) -> Vec<Pid> {
    listed_by(libc::proc_listpgrppids, leader)
}

fn listed_by(list: unsafe extern "C" fn(pid_t, *mut c_void, c_int) -> c_int, key: Pid) -> Vec<Pid> {
    let mut ids: [pid_t; MOST_LISTED] = [0; MOST_LISTED];
    let size = size_of_val(&ids) as c_int;
    // SAFETY: both functions write ids into the buffer, and no more than `size` bytes.
    unsafe { list(key.as_raw_pid(), ids.as_mut_ptr().cast(), size) };
    ids.into_iter().filter(|&id| id > 0).filter_map(Pid::from_raw).collect()
}

/// The CPU time so far, and the resident memory now, of these processes together. Threads are not
/// counted.
pub(super) fn snapshot(processes: &[Pid]) -> Snapshot {
    let mut snapshot = Snapshot { processes: processes.len(), ..Snapshot::default() };
    for usage in processes.iter().copied().filter_map(usage_of) {
        // Children that have been waited for count with their parent.
        let of_children = usage.ri_child_user_time + usage.ri_child_system_time;
        let ticks = usage.ri_user_time + usage.ri_system_time + of_children;
        snapshot.usage.cpu_time += duration_of_ticks(ticks);
        snapshot.usage.memory_kib += usage.ri_resident_size / 1024;
    }
    snapshot
}

/// A process's footprint leaves out the pages that it has from a library or from its parent.
pub(super) fn memory_without_repeats_kib(processes: &[Pid]) -> u64 {
    let usages = processes.iter().copied().filter_map(usage_of);
    usages.map(|usage| usage.ri_phys_footprint / 1024).sum()
}

pub(super) fn is_runnable(processes: &[Pid]) -> bool {
    processes.iter().copied().filter_map(running_threads).any(|running| running > 0)
}

/// A process may end at any moment, so this may find nothing.
fn usage_of(process: Pid) -> Option<rusage_info_v2> {
    // SAFETY: the struct is plain numbers, for which zero is a value.
    let mut usage: rusage_info_v2 = unsafe { std::mem::zeroed() };
    // SAFETY: the pointer is to a live value of the version that is asked for.
    let result = unsafe {
        libc::proc_pid_rusage(process.as_raw_pid(), libc::RUSAGE_INFO_V2, (&raw mut usage).cast())
    };
    (result == 0).then_some(usage)
}

/// Those that are on a processor or are queuing for one.
fn running_threads(process: Pid) -> Option<i32> {
    // SAFETY: the struct is plain numbers, for which zero is a value.
    let mut task: proc_taskinfo = unsafe { std::mem::zeroed() };
    let size = size_of_val(&task) as c_int;
    let id = process.as_raw_pid();
    // SAFETY: the pointer is to a live value of the kind and the size that are asked for.
    let written =
        unsafe { libc::proc_pidinfo(id, libc::PROC_PIDTASKINFO, 0, (&raw mut task).cast(), size) };
    (written == size).then_some(task.pti_numrunning)
}

/// A tick is a nanosecond on Intel's processors, and about 42 on Apple's.
fn duration_of_ticks(ticks: u64) -> Duration {
    static TICK: LazyLock<mach_timebase_info> = LazyLock::new(|| {
        let mut tick = mach_timebase_info { numer: 1, denom: 1 };
        // SAFETY: the pointer is to a live value of the right type.
        unsafe { mach_timebase_info(&mut tick) };
        tick
    });
    Duration::from_nanos(ticks.saturating_mul(TICK.numer.into()) / u64::from(TICK.denom.max(1)))
}
