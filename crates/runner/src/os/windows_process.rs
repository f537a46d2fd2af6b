//! A program and its descendants, which on Windows are a job object: a set of processes that none
//! can leave, and that every new child joins. The program is in it before its first instruction.
#![allow(unsafe_code)]

use std::fs::File;
use std::io::{self, Read};
use std::os::windows::io::{
    AsHandle, AsRawHandle, BorrowedHandle, FromRawHandle, HandleOrInvalid, HandleOrNull,
    OwnedHandle,
};
use std::os::windows::process::CommandExt;
use std::process::Child;
use std::ptr::{self, null, null_mut};
use std::time::{Duration, Instant};

use windows_sys::Win32::Foundation::{FILETIME, HANDLE, NTSTATUS, WAIT_TIMEOUT};
use windows_sys::Win32::System::Diagnostics::Debug::{
    GetErrorMode, SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
};
use windows_sys::Win32::System::Diagnostics::ToolHelp::{
    CreateToolhelp32Snapshot, TH32CS_SNAPTHREAD, THREADENTRY32, Thread32First, Thread32Next,
};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_BASIC_ACCOUNTING_INFORMATION,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JOBOBJECTINFOCLASS, JobObjectBasicAccountingInformation,
    JobObjectBasicProcessIdList, JobObjectExtendedLimitInformation, QueryInformationJobObject,
    SetInformationJobObject, TerminateJobObject,
};
use windows_sys::Win32::System::Pipes::{CreatePipe, PeekNamedPipe};
use windows_sys::Win32::System::ProcessStatus::{GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED, GetThreadTimes, OpenProcess, OpenThread,
    PROCESS_QUERY_INFORMATION, PROCESS_VM_READ, THREAD_QUERY_INFORMATION, WaitForSingleObject,
};

use super::sandbox::check_sandbox;
use super::windows::termination_from;
use super::{Captured, Ended, Launch, Orphan, ParentProcess, ResourceUsage, Snapshot};

/// Starts one program as often as is wanted.
pub(crate) struct Launcher {
    launch: Launch,
}

impl Launcher {
    /// The size of the stack is not set here, since on Windows it is written in the executable.
    pub(crate) fn new(launch: &Launch, _parent: ParentProcess) -> io::Result<Self> {
        if launch.confinement.is_some() {
            check_sandbox()?;
        }
        open_no_dialogs();
        Ok(Self { launch: launch.clone() })
    }

    /// Starts the program with its output captured.
    pub(crate) fn spawn(&mut self) -> io::Result<ProcessTree> {
        let job = JobObject::new()?;
        let (stdout, stdout_end) = OutputPipe::new()?;
        let (stderr, stderr_end) = OutputPipe::new()?;
        let mut command = self.launch.to_command();
        command.stdin(File::open(&self.launch.input)?).stdout(stdout_end).stderr(stderr_end);
        // In a group of its own it does not hear Ctrl-C, on which it would seem to have crashed.
        command.creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP);
        let mut program = command.spawn()?;
        if let Err(error) = job.add(&program).and_then(|()| resume(program.as_handle())) {
            program.kill()?;
            return Err(error);
        }
        Ok(ProcessTree::new(job, program, stdout, stderr))
    }
}

/// A crash, or a library that is missing, would wait for a click. Children inherit this mode.
fn open_no_dialogs() {
    // SAFETY: both calls take and give only numbers.
    unsafe { SetErrorMode(GetErrorMode() | SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX) };
}

/// A killed process can hang in a driver, and is then left to Windows.
const LONGEST_DYING: Duration = Duration::from_secs(5);
const PAUSE_AFTER_KILLING: Duration = Duration::from_millis(1);

/// A running program and all that it starts.
pub(crate) struct ProcessTree {
    job: JobObject,
    program: Child,
    stdout: OutputPipe,
    stderr: OutputPipe,
    /// The highest peak that any of its processes was seen with.
    peak_memory_kib: u64,
}

impl ProcessTree {
    /// Whether `is_runnable` can tell.
    pub(crate) const TELLS_OF_QUEUING: bool = false;

    fn new(job: JobObject, program: Child, stdout: OutputPipe, stderr: OutputPipe) -> Self {
        Self { job, program, stdout, stderr, peak_memory_kib: 0 }
    }

    /// Waits for the program to end, whatever it prints meanwhile. It may return early.
    pub(crate) fn wait_for_end(&self, timeout: Duration) {
        wait_for_end(self.program.as_handle(), timeout);
    }

    /// Reads what the program has printed or, if that is nothing, waits for it to end.
    pub(crate) fn wait_and_read(&mut self, captured: &mut Captured, timeout: Duration) {
        if !self.read_without_waiting(captured) {
            self.wait_for_end(timeout);
        }
    }

    /// Reads what is already in the pipes, and says whether there may be more.
    pub(crate) fn read_without_waiting(&mut self, captured: &mut Captured) -> bool {
        let had_stdout = self.stdout.read_what_is_there(&mut captured.stdout);
        let had_stderr = self.stderr.read_what_is_there(&mut captured.stderr);
        had_stdout || had_stderr
    }

    /// Whether the program itself has ended. Its descendants may still run.
    pub(crate) fn has_ended(&self) -> bool {
        wait_for_end(self.program.as_handle(), Duration::ZERO)
    }

    /// What it has used and has started so far. Threads are not counted.
    pub(crate) fn snapshot(&mut self) -> Snapshot {
        let mut snapshot = Snapshot::default();
        let members = self.job.members();
        snapshot.usage.cpu_time =
            self.job.cpu_time().unwrap_or_else(|| cpu_time_of_threads(&members));
        for process in members.into_iter().filter_map(open_process) {
            let memory = working_set(process.as_handle());
            snapshot.processes += 1;
            snapshot.usage.memory_kib += memory.now_kib;
            self.peak_memory_kib = self.peak_memory_kib.max(memory.peak_kib);
        }
        snapshot
    }

    /// With no `fork`, processes share little more than the system's libraries.
    pub(crate) fn memory_without_repeats_kib(&mut self) -> u64 {
        self.snapshot().usage.memory_kib
    }

    pub(crate) fn is_runnable(&self) -> bool {
        false
    }

    /// Kills the program and every descendant.
    pub(crate) fn kill(&self) {
        self.job.kill();
    }

    /// Waits until they are all gone, since until then their files cannot be removed.
    pub(crate) fn reap(&mut self) -> io::Result<Ended> {
        let status = self.program.wait()?;
        let deadline = Instant::now() + LONGEST_DYING;
        while !self.job.members().is_empty() && Instant::now() < deadline {
            std::thread::sleep(PAUSE_AFTER_KILLING);
        }
        let program = self.program.as_handle();
        let usage = ResourceUsage {
            cpu_time: self.job.cpu_time().unwrap_or_default(),
            memory_kib: working_set(program).peak_kib.max(self.peak_memory_kib),
        };
        Ok(Ended { termination: termination_from(status), usage })
    }

    /// No descendant can outlive the job.
    pub(crate) fn reap_orphan(&self) -> Orphan {
        Orphan::NoneLeft
    }

    pub(crate) fn kill_orphans(&self) -> bool {
        false
    }
}

const NANOSECONDS_IN_A_TICK: u64 = 100;
/// No more processes than this are looked at in one go.
const MOST_LISTED: usize = 1000;
const EXIT_CODE_OF_THE_KILLED: u32 = 1;

/// Windows ends its processes when this is dropped, or when we end in any way at all.
struct JobObject(OwnedHandle);

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for more than one id.
#[repr(C)]
struct ProcessList {
    assigned: u32,
    listed: u32,
    ids: [usize; MOST_LISTED],
}

impl JobObject {
    fn new() -> io::Result<Self> {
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

    fn add(&self, child: &Child) -> io::Result<()> {
        // SAFETY: both handles are open for as long as their owners are borrowed.
        let is_added =
            unsafe { AssignProcessToJobObject(self.0.as_raw_handle(), child.as_raw_handle()) };
        if is_added == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
    }

    /// Its processes take a moment more to end.
    fn kill(&self) {
        // SAFETY: the handle is open. If the call fails, closing the handle will do the same.
        unsafe { TerminateJobObject(self.0.as_raw_handle(), EXIT_CODE_OF_THE_KILLED) };
    }

    /// That of all the processes that it has ever held. It is `None` if the job keeps no accounts.
    fn cpu_time(&self) -> Option<Duration> {
        let mut totals = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        // SAFETY: this is the type of the class, and it is plain numbers.
        unsafe { self.query(JobObjectBasicAccountingInformation, &mut totals) };
        let ticks = (totals.TotalUserTime + totals.TotalKernelTime).unsigned_abs();
        // A short run may truly count no time, but no process starts without a page fault.
        (ticks > 0 || totals.TotalPageFaultCount > 0).then(|| duration_of_ticks(ticks))
    }

    /// The ids of its living processes.
    fn members(&self) -> Vec<u32> {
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

fn duration_of_ticks(ticks: u64) -> Duration {
    Duration::from_nanos(ticks.saturating_mul(NANOSECONDS_IN_A_TICK))
}

const CAPACITY_BYTES: u32 = 2 << 20;

/// Our end of a program's standard output or standard error.
///
/// Windows cannot wait for such a pipe and for a process at once. So the pipe is made large enough
/// for all that a program prints between two checks, and only the process is waited for.
struct OutputPipe(File);

impl OutputPipe {
    /// Our end and the program's.
    fn new() -> io::Result<(Self, OwnedHandle)> {
        let (mut reader, mut writer) = (null_mut(), null_mut());
        // SAFETY: both pointers are to live values, and null asks for the default security.
        if unsafe { CreatePipe(&mut reader, &mut writer, null(), CAPACITY_BYTES) } == 0 {
            return Err(io::Error::last_os_error());
        }
        // SAFETY: the call has succeeded, so both handles are open, and they are ours alone.
        Ok(unsafe { (Self(File::from_raw_handle(reader)), OwnedHandle::from_raw_handle(writer)) })
    }

    /// Reads what is in it now onto the end of `bytes`, and says whether there was anything.
    fn read_what_is_there(&mut self, bytes: &mut Vec<u8>) -> bool {
        let mut waiting = 0;
        let pipe = self.0.as_raw_handle();
        // SAFETY: the handle is open, and with no buffer only `waiting` is written. If the pipe has
        // closed, the call fails and that stays zero.
        unsafe { PeekNamedPipe(pipe, null_mut(), 0, null_mut(), &mut waiting, null_mut()) };
        let mut what_is_there = (&self.0).take(waiting.min(CAPACITY_BYTES).into());
        what_is_there.read_to_end(bytes).is_ok_and(|length| length > 0)
    }
}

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
struct WorkingSet {
    now_kib: u64,
    peak_kib: u64,
}

/// `None` if the process has gone.
fn open_process(id: u32) -> Option<OwnedHandle> {
    let access = PROCESS_QUERY_INFORMATION | PROCESS_VM_READ;
    // SAFETY: the call takes only numbers, and the new handle is ours alone.
    unsafe { HandleOrNull::from_raw_handle(OpenProcess(access, 0, id)) }.try_into().ok()
}

/// Lets a process that was started suspended run.
fn resume(process: BorrowedHandle<'_>) -> io::Result<()> {
    // SAFETY: the handle is open for as long as it is borrowed.
    let status = unsafe { NtResumeProcess(process.as_raw_handle()) };
    if status < 0 { Err(io::Error::other(format!("status {status:#X}"))) } else { Ok(()) }
}

/// Waits for the process to end, and says whether it has.
fn wait_for_end(process: BorrowedHandle<'_>, timeout: Duration) -> bool {
    let milliseconds = u32::try_from(timeout.as_micros().div_ceil(1000)).unwrap_or(u32::MAX);
    // SAFETY: the handle is open for as long as it is borrowed.
    unsafe { WaitForSingleObject(process.as_raw_handle(), milliseconds) != WAIT_TIMEOUT }
}

/// Zeros if Windows does not tell, as Wine does not of a process that has ended.
fn working_set(process: BorrowedHandle<'_>) -> WorkingSet {
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    let size = size_of_val(&counters) as u32;
    // SAFETY: the handle is open, and the pointer is to a live value of that size.
    unsafe { GetProcessMemoryInfo(process.as_raw_handle(), &mut counters, size) };
    WorkingSet {
        now_kib: counters.WorkingSetSize as u64 / 1024,
        peak_kib: counters.PeakWorkingSetSize as u64 / 1024,
    }
}

/// The CPU time of the living threads of these processes, for where a job keeps no accounts, as
/// under Wine. Wine also answers `GetProcessTimes` with the time of the caller, so only threads
/// tell the truth. This lists every thread of the machine.
fn cpu_time_of_threads(processes: &[u32]) -> Duration {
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
