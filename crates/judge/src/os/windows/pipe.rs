//! Reading from pipes without ever blocking on one.
//!
//! Windows cannot wait for such a pipe and for a process at once. So the pipe is made large enough
//! for all that a program prints between two checks, and only the process is waited for.
#![allow(unsafe_code)]

use std::fs::File;
use std::io::{self, Read};
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::ptr::{null, null_mut};

use windows_sys::Win32::System::Pipes::{CreatePipe, PeekNamedPipe};

const CAPACITY_BYTES: u32 = 2 << 20;

/// Our end of a program's standard output or standard error.
pub(super) struct OutputPipe(File);

impl OutputPipe {
    /// Our end and the program's.
    pub(super) fn new() -> io::Result<(Self, OwnedHandle)> {
        let (mut reader, mut writer) = (null_mut(), null_mut());
        // SAFETY: both pointers are to live values, and null asks for the default security.
        if unsafe { CreatePipe(&mut reader, &mut writer, null(), CAPACITY_BYTES) } == 0 {
            return Err(io::Error::last_os_error());
        }
        // SAFETY: the call has succeeded, so both handles are open, and they are ours alone.
        Ok(unsafe { (Self(File::from_raw_handle(reader)), OwnedHandle::from_raw_handle(writer)) })
    }

    /// Reads what is in it now onto the end of `bytes`, and says whether there was anything.
    pub(super) fn read_what_is_there(&mut self, bytes: &mut Vec<u8>) -> bool {
        let mut waiting = 0;
        let pipe = self.0.as_raw_handle();
        // SAFETY: the handle is open, and with no buffer only `waiting` is written. If the pipe has
        // closed, the call fails and that stays zero.
        unsafe { PeekNamedPipe(pipe, null_mut(), 0, null_mut(), &mut waiting, null_mut()) };
        let mut what_is_there = (&self.0).take(waiting.min(CAPACITY_BYTES).into());
        what_is_there.read_to_end(bytes).is_ok_and(|length| length > 0)
    }
}
