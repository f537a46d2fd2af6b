//! The names of signals, whose numbers differ from one system to the next.

use rustix::process::{Resource, Signal, getrlimit};

/// A stack that the system caps below this may overflow where Baekjoon's would not.
const AMPLE_STACK_MIB: u64 = 512;

/// The name of a common signal, with its usual cause.
pub(crate) fn describe_signal(number: i32) -> Option<String> {
    let description = description(number)?;
    // macOS always has such a cap, near 64 MB, and `ulimit -s` sets one.
    let most_stack_mib = getrlimit(Resource::Stack).maximum.map(|bytes| bytes.div_ceil(1 << 20));
    match most_stack_mib {
        Some(most) if number == Signal::SEGV.as_raw() && most < AMPLE_STACK_MIB => {
            Some(format!("{description}; this system caps the stack near {most} MB"))
        }
        _ => Some(description.into()),
    }
}

fn description(number: i32) -> Option<&'static str> {
    match Signal::from_named_raw(number)? {
        Signal::SEGV => Some("SIGSEGV (a bad address, or a stack overflow)"),
        Signal::ABORT => Some("SIGABRT (a failed assertion, or an uncaught exception)"),
        Signal::FPE => Some("SIGFPE (a division by zero)"),
        Signal::ILL => Some("SIGILL (often a function that returns no value)"),
        Signal::BUS => Some("SIGBUS (a bad address)"),
        Signal::TRAP => Some("SIGTRAP"),
        Signal::KILL => Some("SIGKILL"),
        Signal::TERM => Some("SIGTERM"),
        Signal::INT => Some("SIGINT"),
        Signal::HUP => Some("SIGHUP"),
        Signal::PIPE => Some("SIGPIPE"),
        Signal::ALARM => Some("SIGALRM"),
        _ => None,
    }
}

/// Whether it is the signal with which the system ends a process when the machine is out of memory.
pub(crate) fn is_kill_from_outside(number: i32) -> bool {
    number == Signal::KILL.as_raw()
}

/// No signal says so here: the loader prints its complaint, and exits.
pub(crate) fn is_missing_library(_number: i32) -> bool {
    false
}
