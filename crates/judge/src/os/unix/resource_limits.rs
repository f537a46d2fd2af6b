//! The size of a program's stack, and no core files.

use std::os::unix::process::CommandExt;
use std::process::Command;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

const LEAST_STACK_BYTES: u64 = 8 << 20;
/// Each thread reserves as much as the stack's limit, so the limit cannot be boundless.
const MOST_STACK_BYTES: u64 = 2 << 30;

/// Lets the stack of this process and its children grow to `stack_bytes`, or as near as is allowed,
/// and turns core files off.
pub(super) fn set_in_this_process(stack_bytes: u64) {
    set_soft_limit(Resource::Stack, stack_bytes.clamp(LEAST_STACK_BYTES, MOST_STACK_BYTES));
    set_soft_limit(Resource::Core, 0);
}

/// Does the same for a child alone. It forces a `fork`, which is slower than a plain spawn.
#[allow(unsafe_code)]
pub(super) fn set_in_child(command: &mut Command, stack_bytes: u64) {
    let set_limits = move || {
        set_in_this_process(stack_bytes);
        Ok(())
    };
    // SAFETY: between fork and exec the closure only makes system calls: it neither allocates nor
    // locks.
    unsafe { command.pre_exec(set_limits) };
}

fn set_soft_limit(resource: Resource, wanted: u64) {
    let maximum = getrlimit(resource).maximum;
    let allowed = wanted.min(maximum.unwrap_or(u64::MAX));
    // If the system refuses, the program can still run with the limit that it inherits.
    let _ = setrlimit(resource, Rlimit { current: Some(allowed), maximum });
}
