//! The system calls that the standard library lacks, each behind a safe function.

#![allow(unsafe_code)]

use std::io;
use std::os::fd::{AsRawFd, BorrowedFd, OwnedFd};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::time::Duration;

pub(crate) type Pid = libc::pid_t;

/// What `wait4` says of a process that has ended, and of the descendants that it waited for.
pub(crate) struct Ended {
    pub(crate) status: ExitStatus,
    pub(crate) cpu_time: Duration,
    pub(crate) memory_kib: u64,
}

/// Reaps `pid`, or any child for -1. `Ok(None)` if none has ended and it is not to `block`.
pub(crate) fn reap(pid: Pid, block: bool) -> io::Result<Option<Ended>> {
    // SAFETY: `rusage` is plain numbers, for which zero is a value.
    let (mut status, mut usage) = (0, unsafe { std::mem::zeroed::<libc::rusage>() });
    // SAFETY: both pointers are to live values of the right types.
    match unsafe {
        libc::wait4(pid, &mut status, if block { 0 } else { libc::WNOHANG }, &mut usage)
    } {
        0 => return Ok(None),
        -1 if io::Error::last_os_error().kind() == io::ErrorKind::Interrupted => {
            return reap(pid, block);
        }
        -1 => return Err(io::Error::last_os_error()),
        _ => {}
    }
    let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    let bytes_in_unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
    Ok(Some(Ended {
        status: ExitStatus::from_raw(status),
        cpu_time: time(usage.ru_utime) + time(usage.ru_stime),
        memory_kib: usage.ru_maxrss as u64 * bytes_in_unit / 1024,
    }))
}

/// Whether the child has ended. It is left unreaped, so its id cannot yet be given to another
/// process, and its group can be killed safely.
pub(crate) fn has_ended(pid: Pid) -> bool {
    // SAFETY: `siginfo_t` is plain numbers, for which zero is a value.
    let mut info = unsafe { std::mem::zeroed::<libc::siginfo_t>() };
    let options = libc::WEXITED | libc::WNOHANG | libc::WNOWAIT;
    // SAFETY: the pointer is to a live value of the right type.
    let result = unsafe { libc::waitid(libc::P_PID, pid as libc::id_t, &mut info, options) };
    result != 0 || info.si_signo != 0
}

/// Kills a process, or for a negative id its whole group.
pub(crate) fn kill(pid: Pid) {
    // SAFETY: it takes no pointer.
    unsafe { libc::kill(pid, libc::SIGKILL) };
}

/// Waits until one of the descriptors can be read or is closed, and says which.
pub(crate) fn poll<const N: usize>(
    fds: [Option<BorrowedFd<'_>>; N],
    timeout: Duration,
) -> [bool; N] {
    let mut fds = fds.map(|fd| libc::pollfd {
        fd: fd.map_or(-1, |fd| fd.as_raw_fd()),
        events: libc::POLLIN,
        revents: 0,
    });
    // SAFETY: the pointer and the length are the array's. On an error no `revents` is set.
    unsafe { libc::poll(fds.as_mut_ptr(), N as libc::nfds_t, timeout.as_millis() as libc::c_int) };
    fds.map(|fd| fd.revents != 0)
}

/// A descriptor that can be read once the child has ended, where the system has such a thing.
pub(crate) fn exit_notice(pid: Pid) -> Option<OwnedFd> {
    #[cfg(target_os = "linux")]
    // SAFETY: the call takes no pointer, and what it returns is a new descriptor or -1.
    return unsafe {
        let fd = libc::syscall(libc::SYS_pidfd_open, pid, 0);
        (fd >= 0).then(|| std::os::fd::FromRawFd::from_raw_fd(fd as libc::c_int))
    };
    #[cfg(not(target_os = "linux"))]
    return Some(pid).and(None);
}

/// Makes this process the parent of its orphaned descendants, so that none can slip away.
pub(crate) fn adopt_orphans() {
    #[cfg(target_os = "linux")]
    // SAFETY: it takes no pointer.
    unsafe {
        libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1 as libc::c_ulong);
    }
}

/// Lets the stack of this process and its children grow to `bytes`, or as near as is allowed, and
/// turns core files off.
pub(crate) fn set_limits(stack_bytes: u64) {
    // Each thread reserves this much as well, so it cannot be boundless.
    for (resource, wanted) in
        [(libc::RLIMIT_STACK, stack_bytes.clamp(8 << 20, 2 << 30)), (libc::RLIMIT_CORE, 0)]
    {
        let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
        // SAFETY: the pointer is to a live value of the right type.
        unsafe {
            if libc::getrlimit(resource, &mut limit) == 0 {
                limit.rlim_cur = limit.rlim_max.min(wanted as libc::rlim_t);
                libc::setrlimit(resource, &limit);
            }
        }
    }
}

/// The same for a child alone. It forces a `fork`, which is slower than a plain spawn.
pub(crate) fn set_limits_in_child(command: &mut Command, stack_bytes: u64) {
    let set = move || {
        set_limits(stack_bytes);
        Ok(())
    };
    // SAFETY: between fork and exec the closure only makes system calls: it neither allocates nor locks.
    unsafe { command.pre_exec(set) };
}

/// The length of a clock tick in `/proc`, and the KiB in a page.
pub(crate) fn units() -> (Duration, u64) {
    // SAFETY: it takes no pointer.
    let [ticks, page] =
        [libc::_SC_CLK_TCK, libc::_SC_PAGESIZE].map(|name| unsafe { libc::sysconf(name) }.max(1));
    (Duration::from_secs(1) / ticks as u32, page as u64 / 1024)
}
