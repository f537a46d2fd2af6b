//! Waiting for children. Only `wait4` says what a child used, and only `libc` offers it.

use std::io;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;

use rustix::process::{Pid, WaitId, WaitIdOptions, waitid};

use crate::os::process::{Ended, ResourceUsage, Termination};
use crate::os::system;

const ANY_CHILD: libc::pid_t = -1;

/// Whether the child has ended. It is left unreaped, so its id cannot yet be given to another
/// process, and its group can be killed safely.
pub(super) fn has_ended(child: Pid) -> bool {
    let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    let is_running = matches!(waitid(WaitId::Pid(child), options), Ok(None));
    !is_running
}

/// Waits for a child to end, and reaps it.
pub(super) fn reap(child: Pid) -> io::Result<Ended> {
    let ended = wait4(child.as_raw_pid(), 0)?;
    ended.ok_or_else(|| io::ErrorKind::NotFound.into())
}

/// Reaps any child that has ended already. It fails if this process has no children.
pub(super) fn reap_any_ended() -> io::Result<Option<Ended>> {
    wait4(ANY_CHILD, libc::WNOHANG)
}

#[allow(unsafe_code)]
fn wait4(child: libc::pid_t, options: libc::c_int) -> io::Result<Option<Ended>> {
    let mut status = 0;
    // SAFETY: `rusage` is plain numbers, for which zero is a value.
    let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
    loop {
        // SAFETY: both pointers are to live values of the right types.
        let reaped = unsafe { libc::wait4(child, &mut status, options, &mut usage) };
        if reaped == 0 {
            return Ok(None);
        }
        if reaped > 0 {
            let termination = termination_from(ExitStatus::from_raw(status));
            return Ok(Some(Ended { termination, usage: usage_from(&usage) }));
        }
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
}

fn termination_from(status: ExitStatus) -> Termination {
    match status.signal() {
        Some(signal) => Termination::Signal(signal),
        None => Termination::ExitCode(status.code().unwrap_or(-1)),
    }
}

fn usage_from(usage: &libc::rusage) -> ResourceUsage {
    ResourceUsage {
        cpu_time: duration_from(usage.ru_utime) + duration_from(usage.ru_stime),
        memory_kib: usage.ru_maxrss as u64 * system::PEAK_MEMORY_UNIT_BYTES / 1024,
    }
}

fn duration_from(time: libc::timeval) -> Duration {
    Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
}

/// Whoever has started us may ignore `SIGCHLD`, and then children would vanish before they are reaped.
#[allow(unsafe_code)]
pub(super) fn keep_ended_children() {
    // SAFETY: the default needs no handler.
    unsafe { libc::signal(libc::SIGCHLD, libc::SIG_DFL) };
}
