//! The status codes with which Windows ends a program that crashes. They stand for Unix's signals.

use std::process::ExitStatus;

use windows_sys::Win32::Foundation::{
    NTSTATUS, STATUS_ACCESS_VIOLATION, STATUS_BREAKPOINT, STATUS_DLL_NOT_FOUND,
    STATUS_ENTRYPOINT_NOT_FOUND, STATUS_FATAL_APP_EXIT, STATUS_HEAP_CORRUPTION,
    STATUS_ILLEGAL_INSTRUCTION, STATUS_INTEGER_DIVIDE_BY_ZERO, STATUS_INTEGER_OVERFLOW,
    STATUS_INVALID_IMAGE_FORMAT, STATUS_NO_MEMORY, STATUS_STACK_BUFFER_OVERRUN,
    STATUS_STACK_OVERFLOW,
};

use crate::os::process::Termination;

/// Microsoft's C++ raises this, whose last three bytes spell `msc`.
const UNCAUGHT_CPP_EXCEPTION: NTSTATUS = 0xE06D_7363_u32.cast_signed();
/// The upper half of each of the system's own errors.
const SYSTEM_ERRORS: u32 = 0xC000;

const DESCRIPTIONS: &[(NTSTATUS, &str)] = &[
    (STATUS_ACCESS_VIOLATION, "an access violation (a bad address)"),
    (STATUS_STACK_OVERFLOW, "a stack overflow"),
    (STATUS_INTEGER_DIVIDE_BY_ZERO, "a division by zero"),
    (STATUS_INTEGER_OVERFLOW, "an overflow in a division"),
    (STATUS_ILLEGAL_INSTRUCTION, "an illegal instruction (often a function that returns no value)"),
    (
        STATUS_STACK_BUFFER_OVERRUN,
        "an abort (a failed assertion, an uncaught exception, or an overrun array)",
    ),
    (STATUS_FATAL_APP_EXIT, "an abort (a failed assertion, or an uncaught exception)"),
    (STATUS_HEAP_CORRUPTION, "a corrupt heap (often a write past an array)"),
    (STATUS_BREAKPOINT, "a breakpoint"),
    (STATUS_NO_MEMORY, "a lack of memory"),
    (STATUS_DLL_NOT_FOUND, "a missing DLL"),
    (STATUS_ENTRYPOINT_NOT_FOUND, "a DLL of the wrong version"),
    (STATUS_INVALID_IMAGE_FORMAT, "a DLL for another processor"),
    (UNCAUGHT_CPP_EXCEPTION, "an uncaught exception"),
];

/// A crash is told from an exit only by its code.
pub(super) fn termination_from(status: ExitStatus) -> Termination {
    let code = status.code().unwrap_or(-1);
    if is_crash(code) { Termination::Signal(code) } else { Termination::ExitCode(code) }
}

fn is_crash(code: NTSTATUS) -> bool {
    code.cast_unsigned() >> 16 == SYSTEM_ERRORS || description(code).is_some()
}

fn description(code: NTSTATUS) -> Option<&'static str> {
    DESCRIPTIONS.iter().find(|(known, _)| *known == code).map(|(_, words)| *words)
}

/// The usual cause of a status, with its code as Windows shows it.
pub(crate) fn describe_signal(code: i32) -> Option<String> {
    let words = description(code).unwrap_or("an error of the system");
    is_crash(code).then(|| format!("{words}, status {code:#X}"))
}

/// Windows ends no process for lack of memory.
pub(crate) fn is_kill_from_outside(_code: i32) -> bool {
    false
}

/// Whether the program has ended before its first instruction, for want of a library.
pub(crate) fn is_missing_library(code: i32) -> bool {
    matches!(code, STATUS_DLL_NOT_FOUND | STATUS_ENTRYPOINT_NOT_FOUND | STATUS_INVALID_IMAGE_FORMAT)
}
