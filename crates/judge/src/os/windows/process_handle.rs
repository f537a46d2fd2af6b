//! What can be asked of one process, and done to it.
#![allow(unsafe_code)]

use std::io;
use std::os::windows::io::{AsRawHandle, BorrowedHandle, HandleOrNull, OwnedHandle};
use std::time::Duration;

use windows_sys::Win32::Foundation::{HANDLE, NTSTATUS, WAIT_TIMEOUT};
use windows_sys::Win32::System::ProcessStatus::{GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    OpenProcess, PROCESS_QUERY_INFORMATION, PROCESS_VM_READ, WaitForSingleObject,
};

// `ResumeThread` needs the thread's handle, which the standard library keeps to itself. The only
// documented way to it is to list every thread of the machine.
#[link(name = "ntdll")]
unsafe extern "system" {
    fn NtResumeProcess(process: HANDLE) -> NTSTATUS;
}

/// The memory of a process that is resident, which Windows calls its working set.
///
/// A job's own figure is the memory that is committed. That counts an array which is never touched,
/// and a JVM's whole first heap, so it would fail programs that Baekjoon accepts.
#[derive(Clone, Copy)]
pub(super) struct WorkingSet {
    pub(super) now_kib: u64,
    pub(super) peak_kib: u64,
}

/// `None` if the process has gone.
pub(super) fn open_process(id: u32) -> Option<OwnedHandle> {
    let access = PROCESS_QUERY_INFORMATION | PROCESS_VM_READ;
    // SAFETY: the call takes only numbers, and the new handle is ours alone.
    unsafe { HandleOrNull::from_raw_handle(OpenProcess(access, 0, id)) }.try_into().ok()
}

/// Lets a process that was started suspended run.
pub(super) fn resume(process: BorrowedHandle<'_>) -> io::Result<()> {
    // SAFETY: the handle is open for as long as it is borrowed.
    let status = unsafe { NtResumeProcess(process.as_raw_handle()) };
    if status < 0 { Err(io::Error::other(format!("status {status:#X}"))) } else { Ok(()) }
}

/// Waits for the process to end, and says whether it has.
pub(super) fn wait_for_end(process: BorrowedHandle<'_>, timeout: Duration) -> bool {
    let milliseconds = u32::try_from(timeout.as_micros().div_ceil(1000)).unwrap_or(u32::MAX);
    // SAFETY: the handle is open for as long as it is borrowed.
    unsafe { WaitForSingleObject(process.as_raw_handle(), milliseconds) != WAIT_TIMEOUT }
}

/// Zeros if Windows does not tell, as Wine does not of a process that has ended.
pub(super) fn working_set(process: BorrowedHandle<'_>) -> WorkingSet {
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    let size = size_of_val(&counters) as u32;
    // SAFETY: the handle is open, and the pointer is to a live value of that size.
    unsafe { GetProcessMemoryInfo(process.as_raw_handle(), &mut counters, size) };
    WorkingSet {
        now_kib: counters.WorkingSetSize as u64 / 1024,
        peak_kib: counters.PeakWorkingSetSize as u64 / 1024,
    }
}
