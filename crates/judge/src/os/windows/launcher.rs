//! Starting a program, which is in its job before its first instruction.

use std::fs::File;
use std::io;
use std::os::windows::io::AsHandle;
use std::os::windows::process::CommandExt;

use windows_sys::Win32::System::Diagnostics::Debug::{
    GetErrorMode, SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
};
use windows_sys::Win32::System::Threading::{CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED};

use super::job_object::JobObject;
use super::pipe::OutputPipe;
use super::process_handle;
use super::tree::ProcessTree;
use crate::os::launch::Launch;
use crate::os::process::ParentProcess;
use crate::os::sandbox::check_sandbox;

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
        if let Err(error) =
            job.add(&program).and_then(|()| process_handle::resume(program.as_handle()))
        {
            program.kill()?;
            return Err(error);
        }
        Ok(ProcessTree::new(job, program, stdout, stderr))
    }
}

/// A crash, or a library that is missing, would wait for a click. Children inherit this mode.
#[allow(unsafe_code)]
fn open_no_dialogs() {
    // SAFETY: both calls take and give only numbers.
    unsafe { SetErrorMode(GetErrorMode() | SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX) };
}
