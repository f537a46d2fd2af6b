//! CPU time where a job keeps no accounts, as under Wine.
//!
//! Wine also answers `GetProcessTimes` with the time of the caller, so only threads tell the truth.
#![allow(unsafe_code)]

use std::os::windows::io::{AsRawHandle, HandleOrInvalid, HandleOrNull, OwnedHandle};
use std::time::Duration;

use windows_sys::Win32::Foundation::FILETIME;
use windows_sys::Win32::System::Diagnostics::ToolHelp::{
    CreateToolhelp32Snapshot, TH32CS_SNAPTHREAD, THREADENTRY32, Thread32First, Thread32Next,
};
use windows_sys::Win32::System::Threading::{GetThreadTimes, OpenThread, THREAD_QUERY_INFORMATION};

use super::job_object::duration_of_ticks;

/// That of the living threads of these processes. It lists every thread of the machine.
pub(super) fn cpu_time_of_threads(processes: &[u32]) -> Duration {
    let threads = all_threads().into_iter();
    let theirs = threads.filter(|thread| processes.contains(&thread.th32OwnerProcessID));
    theirs.filter_map(|thread| cpu_time_of(thread.th32ThreadID)).sum()
}

fn all_threads() -> Vec<THREADENTRY32> {
    // SAFETY: the call takes only numbers, and the new handle is ours alone.
    let snapshot =
        unsafe { HandleOrInvalid::from_raw_handle(CreateToolhelp32Snapshot(TH32CS_SNAPTHREAD, 0)) };
    let Ok(snapshot) = OwnedHandle::try_from(snapshot) else { return Vec::new() };
    let mut threads = Vec::new();
    let mut entry =
        THREADENTRY32 { dwSize: size_of::<THREADENTRY32>() as u32, ..Default::default() };
    loop {
        let read = if threads.is_empty() { Thread32First } else { Thread32Next };
        // SAFETY: the handle is open, and the entry is live and says how large it is.
        if unsafe { read(snapshot.as_raw_handle(), &mut entry) } == 0 {
            return threads;
        }
        threads.push(entry);
    }
}

/// `None` if the thread has gone.
fn cpu_time_of(id: u32) -> Option<Duration> {
    // SAFETY: the call takes only numbers, and the new handle is ours alone.
    let thread =
        unsafe { HandleOrNull::from_raw_handle(OpenThread(THREAD_QUERY_INFORMATION, 0, id)) };
    let thread = OwnedHandle::try_from(thread).ok()?;
    let [mut created, mut ended, mut kernel, mut user] = [FILETIME::default(); 4];
    // SAFETY: the handle is open, and each pointer is to a live value of the right type.
    unsafe {
        GetThreadTimes(thread.as_raw_handle(), &mut created, &mut ended, &mut kernel, &mut user)
    };
    let ticks =
        |time: FILETIME| u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime);
    Some(duration_of_ticks(ticks(kernel) + ticks(user)))
}
