//! The names of signals, whose numbers differ from one system to the next.

use rustix::process::Signal;

/// The name of a common signal, with its usual cause.
pub(crate) fn describe_signal(number: i32) -> Option<&'static str> {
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
