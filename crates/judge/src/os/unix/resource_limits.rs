//! The size of a program's stack, and no core files.

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

const LEAST_STACK_BYTES: u64 = 8 << 20;
/// Each thread reserves as much as the stack's limit, so the limit cannot be boundless.
const MOST_STACK_BYTES: u64 = 2 << 30;

/// Lets the stack of this process and its children grow to `stack_bytes`, or as near as is allowed,
/// and turns core files off. It only makes system calls, so a child may call it before `exec`.
pub(super) fn set_stack(stack_bytes: u64) {
    set_soft_limit(Resource::Stack, stack_bytes.clamp(LEAST_STACK_BYTES, MOST_STACK_BYTES));
    set_soft_limit(Resource::Core, 0);
}

fn set_soft_limit(resource: Resource, wanted: u64) {
    let maximum = getrlimit(resource).maximum;
    let allowed = wanted.min(maximum.unwrap_or(u64::MAX));
    // If the system refuses, the program can still run with the limit that it inherits.
    let _ = setrlimit(resource, Rlimit { current: Some(allowed), maximum });
}
