//! What Landlock could not stop at first: signals before Linux 6.12, and emptying a file that is
//! opened for reading before 6.2.
//!
//! Here a program may signal only its own first process and its own group. The filter has to hold
//! that process's id, so it is finished in the child.

use std::io;

use libc::{
    O_ACCMODE, O_RDONLY, O_TRUNC, SYS_kill, SYS_openat, SYS_setpgid, SYS_tgkill, SYS_tkill,
};
use seccompiler::{BpfProgram, sock_filter};

use super::seccomp::{self, SystemCall};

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

pub(super) struct OldKernelFilter {
    template: BpfProgram,
    /// The child may not allocate, so it finishes the filter here.
    finished: BpfProgram,
}

impl OldKernelFilter {
    pub(super) fn new() -> io::Result<Self> {
        let template = seccomp::refusing(REFUSED_ON_OLD_KERNELS.iter().copied())?;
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
        seccomp::apply_filter(&self.finished)
    }
}
