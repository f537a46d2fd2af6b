//! A job object: a set of processes that none can leave, and that every new child joins.
#![allow(unsafe_code)]

use std::io;
use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
use std::process::Child;
use std::ptr;
use std::time::Duration;

use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_BASIC_ACCOUNTING_INFORMATION,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JOBOBJECTINFOCLASS, JobObjectBasicAccountingInformation,
    JobObjectBasicProcessIdList, JobObjectExtendedLimitInformation, QueryInformationJobObject,
    SetInformationJobObject, TerminateJobObject,
};

const NANOSECONDS_IN_A_TICK: u64 = 100;
/// No more processes than this are looked at in one go.
const MOST_LISTED: usize = 1000;
const EXIT_CODE_OF_THE_KILLED: u32 = 1;

/// Windows ends its processes when this is dropped, or when we end in any way at all.
pub(super) struct JobObject(OwnedHandle);

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for more than one id.
#[repr(C)]
struct ProcessList {
    assigned: u32,
    listed: u32,
    ids: [usize; MOST_LISTED],
}

impl JobObject {
    pub(super) fn new() -> io::Result<Self> {
        // SAFETY: null asks for the default security and no name, and the new handle is ours alone.
        let handle =
            unsafe { HandleOrNull::from_raw_handle(CreateJobObjectW(ptr::null(), ptr::null())) };
        let job = Self(handle.try_into().map_err(|_| io::Error::last_os_error())?);

        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        let class = JobObjectExtendedLimitInformation;
        let size = size_of_val(&limits) as u32;
        // SAFETY: the pointer is to a live value of the type and the size that the class asks for.
        let is_set = unsafe {
            SetInformationJobObject(job.0.as_raw_handle(), class, (&raw const limits).cast(), size)
        };
        if is_set == 0 { Err(io::Error::last_os_error()) } else { Ok(job) }
    }

    pub(super) fn add(&self, child: &Child) -> io::Result<()> {
        // SAFETY: both handles are open for as long as their owners are borrowed.
        let is_added =
            unsafe { AssignProcessToJobObject(self.0.as_raw_handle(), child.as_raw_handle()) };
        if is_added == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
    }

    /// Its processes take a moment more to end.
    pub(super) fn kill(&self) {
        // SAFETY: the handle is open. If the call fails, closing the handle will do the same.
        unsafe { TerminateJobObject(self.0.as_raw_handle(), EXIT_CODE_OF_THE_KILLED) };
    }

    /// That of all the processes that it has ever held. It is `None` if the job keeps no accounts.
    pub(super) fn cpu_time(&self) -> Option<Duration> {
        let mut totals = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        // SAFETY: this is the type of the class, and it is plain numbers.
        unsafe { self.query(JobObjectBasicAccountingInformation, &mut totals) };
        let ticks = (totals.TotalUserTime + totals.TotalKernelTime).unsigned_abs();
        // A short run may truly count no time, but no process starts without a page fault.
        (ticks > 0 || totals.TotalPageFaultCount > 0).then(|| duration_of_ticks(ticks))
    }

    /// The ids of its living processes.
    pub(super) fn members(&self) -> Vec<u32> {
        let mut list = ProcessList { assigned: 0, listed: 0, ids: [0; MOST_LISTED] };
        // SAFETY: this is laid out as the type of the class, and it is plain numbers.
        unsafe { self.query(JobObjectBasicProcessIdList, &mut list) };
        list.ids.iter().take(list.listed as usize).map(|&id| id as u32).collect()
    }

    /// Fills in as much of the `answer` as Windows gives.
    ///
    /// # Safety
    ///
    /// Whatever Windows writes for this `class` must be a valid `T`.
    unsafe fn query<T>(&self, class: JOBOBJECTINFOCLASS, answer: &mut T) {
        let size = size_of::<T>() as u32;
        let answer = ptr::from_mut(answer).cast();
        // SAFETY: the handle is open, and no more than `size` bytes are written.
        unsafe {
            QueryInformationJobObject(self.0.as_raw_handle(), class, answer, size, ptr::null_mut())
        };
    }
}

pub(super) fn duration_of_ticks(ticks: u64) -> Duration {
    Duration::from_nanos(ticks.saturating_mul(NANOSECONDS_IN_A_TICK))
}
