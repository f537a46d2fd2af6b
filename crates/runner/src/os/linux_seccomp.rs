//! The system calls that a confined process may make. None of them reaches a network.
//!
//! They are listed, and not those that it may not make, so that a call which a later kernel adds is
//! shut from the start. The supervisor lives under the same list, to pass it on at no cost.

use std::collections::BTreeMap;
use std::io;

use libc::*;
use seccompiler::{
    BackendError, BpfProgram, BpfProgramRef, SeccompAction, SeccompCmpArgLen, SeccompCmpOp,
    SeccompCondition, SeccompFilter, SeccompRule, sock_filter,
};

/// Landlock decides which files these may be used on.
#[rustfmt::skip]
const FILES: &[c_long] = &[
    SYS_openat, SYS_close, SYS_close_range, SYS_read, SYS_readv, SYS_pread64, SYS_preadv,
    SYS_preadv2, SYS_write, SYS_writev, SYS_pwrite64, SYS_pwritev, SYS_pwritev2, SYS_lseek,
    SYS_copy_file_range, SYS_splice, SYS_ftruncate, SYS_fsync, SYS_fdatasync, SYS_flock, SYS_fcntl,
    SYS_dup, SYS_dup3, SYS_pipe2, SYS_fstat, SYS_newfstatat, SYS_statx, SYS_statfs, SYS_fstatfs,
    SYS_faccessat, SYS_faccessat2, SYS_readlinkat, SYS_getdents64, SYS_getcwd, SYS_chdir,
    SYS_fchdir, SYS_umask, SYS_mkdirat, SYS_mknodat, SYS_unlinkat, SYS_renameat, SYS_renameat2,
    SYS_linkat, SYS_symlinkat,
];

#[rustfmt::skip]
const MEMORY: &[c_long] = &[
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_mincore, SYS_msync,
    SYS_membarrier,
];

#[rustfmt::skip]
const PROCESSES_AND_THREADS: &[c_long] = &[
    SYS_clone, SYS_clone3, SYS_execve, SYS_execveat, SYS_exit, SYS_exit_group, SYS_wait4,
    SYS_waitid, SYS_pidfd_open, SYS_setpgid, SYS_setsid, SYS_futex, SYS_set_tid_address,
    SYS_set_robust_list, SYS_rseq, SYS_sched_yield, SYS_prctl,
];

/// Landlock, or the `OldKernelFilter`, decides whom a signal may reach.
#[rustfmt::skip]
const SIGNALS: &[c_long] = &[
    SYS_kill, SYS_tkill, SYS_tgkill, SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn,
    SYS_rt_sigpending, SYS_rt_sigsuspend, SYS_rt_sigtimedwait, SYS_sigaltstack, SYS_signalfd4,
    SYS_restart_syscall,
];

#[rustfmt::skip]
const TIME_AND_WAITING: &[c_long] = &[
    SYS_clock_gettime, SYS_clock_getres, SYS_gettimeofday, SYS_times, SYS_nanosleep,
    SYS_clock_nanosleep, SYS_getitimer, SYS_setitimer, SYS_timer_create, SYS_timer_settime,
    SYS_timer_gettime, SYS_timer_delete, SYS_timerfd_create, SYS_timerfd_settime, SYS_ppoll,
    SYS_pselect6, SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait, SYS_eventfd2,
];

#[rustfmt::skip]
const QUESTIONS: &[c_long] = &[
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getpgid, SYS_getsid, SYS_getuid, SYS_geteuid,
    SYS_getgid, SYS_getegid, SYS_getresuid, SYS_getresgid, SYS_getgroups, SYS_capget, SYS_uname,
    SYS_sysinfo, SYS_getrusage, SYS_getpriority, SYS_getrandom, SYS_getcpu, SYS_sched_getaffinity,
    SYS_sched_getparam, SYS_sched_getscheduler, SYS_sched_get_priority_max,
    SYS_sched_get_priority_min,
];

/// Runtimes talk to their children through a pair of sockets, which leads nowhere else.
#[rustfmt::skip]
const SOCKET_PAIRS: &[c_long] = &[
    SYS_socketpair, SYS_sendto, SYS_recvfrom, SYS_sendmsg, SYS_recvmsg, SYS_shutdown,
    SYS_getsockname, SYS_getpeername, SYS_getsockopt, SYS_setsockopt,
];

/// The supervisor and its children need these to confine a program. They can only take rights away.
#[rustfmt::skip]
const CONFINING: &[c_long] = &[
    SYS_landlock_create_ruleset, SYS_landlock_add_rule, SYS_landlock_restrict_self, SYS_seccomp,
    SYS_capset,
];

/// Older forms of the calls above.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const OLDER_FORMS: &[c_long] = &[
    SYS_open, SYS_creat, SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_getdents, SYS_mkdir,
    SYS_rmdir, SYS_unlink, SYS_rename, SYS_link, SYS_symlink, SYS_dup2, SYS_pipe, SYS_sendfile,
    SYS_fork, SYS_vfork, SYS_arch_prctl, SYS_getpgrp, SYS_getrlimit, SYS_setrlimit, SYS_time,
    SYS_alarm, SYS_pause, SYS_poll, SYS_select, SYS_epoll_create, SYS_epoll_wait,
];
#[cfg(target_arch = "aarch64")]
const OLDER_FORMS: &[c_long] = &[SYS_getrlimit, SYS_setrlimit];

const THIS_PROCESS: u32 = 0;

const ALLOWED_IN_PART: &[SystemCall] = &[
    SystemCall::with(SYS_prlimit64, 0, THIS_PROCESS),
    // Other requests can change a file that is only open for reading.
    SystemCall::with(SYS_ioctl, 1, TCGETS as u32),
    SystemCall::with(SYS_ioctl, 1, TIOCGWINSZ as u32),
    SystemCall::with(SYS_ioctl, 1, FIONREAD as u32),
    SystemCall::with(SYS_ioctl, 1, FIONBIO as u32),
    SystemCall::with(SYS_ioctl, 1, FIOCLEX as u32),
    SystemCall::with(SYS_ioctl, 1, FIONCLEX as u32),
];

/// The bits of a socket's type that are not flags.
const SOCKET_KIND: c_int = 0xF;
const F_SETOWN_EX: u32 = 15;

const REFUSED_IN_PART: &[SystemCall] = &[
    // A datagram can be sent to any socket that has a name.
    SystemCall::with_bits(SYS_socketpair, 1, SOCKET_KIND, SOCK_DGRAM),
    SystemCall::with_bits(SYS_socketpair, 1, SOCKET_KIND, SOCK_RAW),
    SystemCall::without(SYS_socketpair, 0, &[AF_UNIX as u32]),
    // The owner of a descriptor is sent signals.
    SystemCall::with(SYS_fcntl, 1, F_SETOWN as u32),
    SystemCall::with(SYS_fcntl, 1, F_SETOWN_EX),
];

/// These are not on the list, and a careless program may well try them, so their error tells the
/// truth. Landlock does not guard a file's permissions, owner or times, and `fallocate` could
/// fill a disk at a stroke.
#[rustfmt::skip]
const REFUSED: &[c_long] = &[
    SYS_socket, SYS_fchmod, SYS_fchmodat, SYS_fchown, SYS_fchownat, SYS_utimensat, SYS_fallocate,
    #[cfg(target_arch = "x86_64")] SYS_chmod,
    #[cfg(target_arch = "x86_64")] SYS_chown,
];

/// The filters that are the same for every program.
pub(super) struct CommonFilters {
    allowed: BpfProgram,
    refused: BpfProgram,
}

impl CommonFilters {
    pub(super) fn new() -> io::Result<Self> {
        let groups = [
            FILES,
            MEMORY,
            PROCESSES_AND_THREADS,
            SIGNALS,
            TIME_AND_WAITING,
            QUESTIONS,
            SOCKET_PAIRS,
            CONFINING,
            OLDER_FORMS,
        ];
        Ok(Self {
            allowed: allowing_only(calls(&groups.concat(), ALLOWED_IN_PART))?,
            refused: refusing(calls(REFUSED, REFUSED_IN_PART))?,
        })
    }

    /// Binds the calling thread and all that it starts. It allocates nothing.
    pub(super) fn apply(&self) -> io::Result<()> {
        // Where both filters give an error, the later one's is seen.
        apply_filter(&self.allowed)?;
        apply_filter(&self.refused)
    }
}

fn calls(whole: &[c_long], in_part: &[SystemCall]) -> impl Iterator<Item = SystemCall> {
    whole.iter().copied().map(SystemCall::any).chain(in_part.iter().copied())
}

/// No process has so high an id, and nothing else in the filter is this number.
const OWN_ID: u32 = 0x7ABC_DEF1;
const OWN_GROUP_BY_ID: u32 = OWN_ID.wrapping_neg();
const OWN_GROUP: u32 = 0;

const REFUSED_ON_OLD_KERNELS: &[SystemCall] = &[
    SystemCall::without(SYS_kill, 0, &[OWN_ID, OWN_GROUP_BY_ID, OWN_GROUP]),
    SystemCall::without(SYS_tgkill, 0, &[OWN_ID]),
    SystemCall::without(SYS_tkill, 0, &[OWN_ID]),
    // A process could otherwise join the judge's group, and signal that as its own.
    SystemCall::without(SYS_setpgid, 1, &[OWN_GROUP, OWN_ID]),
    SystemCall::with_bits(SYS_openat, 2, O_TRUNC | O_ACCMODE, O_TRUNC | O_RDONLY),
    SystemCall::with_bits(SYS_openat, 2, O_TRUNC | O_ACCMODE, O_TRUNC | O_ACCMODE),
    #[cfg(target_arch = "x86_64")]
    SystemCall::with_bits(libc::SYS_open, 1, O_TRUNC | O_ACCMODE, O_TRUNC | O_RDONLY),
    #[cfg(target_arch = "x86_64")]
    SystemCall::with_bits(libc::SYS_open, 1, O_TRUNC | O_ACCMODE, O_TRUNC | O_ACCMODE),
];

/// Stops what Landlock could not at first: signals before Linux 6.12, and emptying a file that is
/// opened for reading before 6.2.
///
/// Here a program may signal only its own first process and its own group. The filter has to hold
/// that process's id, so it is finished in the child.
pub(super) struct OldKernelFilter {
    template: BpfProgram,
    /// The child may not allocate, so it finishes the filter here.
    finished: BpfProgram,
}

impl OldKernelFilter {
    pub(super) fn new() -> io::Result<Self> {
        let template = refusing(REFUSED_ON_OLD_KERNELS.iter().copied())?;
        Ok(Self { finished: template.clone(), template })
    }

    /// Binds the calling process and all that it starts. It allocates nothing.
    pub(super) fn apply(&mut self) -> io::Result<()> {
        let id = rustix::process::getpid().as_raw_pid().cast_unsigned();
        for (finished, &sock_filter { k: constant, .. }) in
            self.finished.iter_mut().zip(&self.template)
        {
            finished.k = match constant {
                OWN_ID => id,
                OWN_GROUP_BY_ID => id.wrapping_neg(),
                other => other,
            };
        }
        apply_filter(&self.finished)
    }
}

/// A system call, or only some uses of it.
#[derive(Clone, Copy)]
struct SystemCall {
    number: c_long,
    argument: u8,
    test: ArgumentTest,
}

#[derive(Clone, Copy)]
enum ArgumentTest {
    Always,
    Is(u32),
    IsNoneOf(&'static [u32]),
    HasBits { among: u32, bits: u32 },
}

impl SystemCall {
    const fn any(number: c_long) -> Self {
        Self { number, argument: 0, test: ArgumentTest::Always }
    }

    /// Arguments count from 0.
    const fn with(number: c_long, argument: u8, value: u32) -> Self {
        Self { number, argument, test: ArgumentTest::Is(value) }
    }

    const fn without(number: c_long, argument: u8, values: &'static [u32]) -> Self {
        Self { number, argument, test: ArgumentTest::IsNoneOf(values) }
    }

    const fn with_bits(number: c_long, argument: u8, among: c_int, bits: c_int) -> Self {
        Self {
            number,
            argument,
            test: ArgumentTest::HasBits { among: among as u32, bits: bits as u32 },
        }
    }

    fn rule(self) -> Result<Option<SeccompRule>, BackendError> {
        // Every argument that we test is an `int`, of which the kernel ignores the upper half.
        let condition = |operator, value: u32| {
            SeccompCondition::new(self.argument, SeccompCmpArgLen::Dword, operator, value.into())
        };
        let conditions = match self.test {
            ArgumentTest::Always => return Ok(None),
            ArgumentTest::Is(value) => vec![condition(SeccompCmpOp::Eq, value)?],
            ArgumentTest::IsNoneOf(values) => {
                let each = values.iter().map(|&value| condition(SeccompCmpOp::Ne, value));
                each.collect::<Result<_, _>>()?
            }
            ArgumentTest::HasBits { among, bits } => {
                vec![condition(SeccompCmpOp::MaskedEq(among.into()), bits)?]
            }
        };
        SeccompRule::new(conditions).map(Some)
    }
}

/// Any other call seems not to exist, on which a C library falls back on an older one.
fn allowing_only(calls: impl IntoIterator<Item = SystemCall>) -> io::Result<BpfProgram> {
    let no_such_call = SeccompAction::Errno(libc::ENOSYS as u32);
    compile(calls, SeccompAction::Allow, no_such_call).map_err(io::Error::other)
}

/// These calls fail with "operation not permitted".
fn refusing(calls: impl IntoIterator<Item = SystemCall>) -> io::Result<BpfProgram> {
    let not_permitted = SeccompAction::Errno(libc::EPERM as u32);
    compile(calls, not_permitted, SeccompAction::Allow).map_err(io::Error::other)
}

fn compile(
    calls: impl IntoIterator<Item = SystemCall>,
    if_listed: SeccompAction,
    otherwise: SeccompAction,
) -> Result<BpfProgram, BackendError> {
    let mut rules: BTreeMap<c_long, Vec<SeccompRule>> = BTreeMap::new();
    for call in calls {
        rules.entry(call.number).or_default().extend(call.rule()?);
    }
    SeccompFilter::new(rules, otherwise, if_listed, std::env::consts::ARCH.try_into()?)?.try_into()
}

/// Binds the calling thread and all that it starts. It allocates nothing.
fn apply_filter(filter: BpfProgramRef<'_>) -> io::Result<()> {
    seccompiler::apply_filter(filter).map_err(|error| match error {
        seccompiler::Error::Prctl(error) | seccompiler::Error::Seccomp(error) => error,
        _ => io::ErrorKind::InvalidInput.into(),
    })
}
