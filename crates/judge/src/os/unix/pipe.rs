//! Reading from pipes without ever blocking on one.

use std::fs::File;
use std::io::Read;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd, RawFd};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};

const BYTES_IN_ONE_READ: usize = 16 << 10;

/// Our end of a program's standard output or standard error.
pub(super) struct OutputPipe {
    /// This is `None` once the pipe has closed.
    file: Option<File>,
}

impl OutputPipe {
    pub(super) fn new(end: OwnedFd) -> Self {
        Self { file: Some(end.into()) }
    }

    pub(super) fn descriptor(&self) -> Option<BorrowedFd<'_>> {
        self.file.as_ref().map(File::as_fd)
    }

    /// Reads once onto the end of `bytes`, if [`wait_for_readable`] found this pipe `readable`.
    pub(super) fn read_if_among(&mut self, readable: &[RawFd], bytes: &mut Vec<u8>) {
        let Some(file) = &mut self.file else {
            return;
        };
        if !readable.contains(&file.as_raw_fd()) {
            return;
        }
        let mut buffer = [0; BYTES_IN_ONE_READ];
        match file.read(&mut buffer) {
            Ok(0) | Err(_) => self.file = None,
            Ok(length) => bytes.extend_from_slice(&buffer[..length]),
        }
    }
}

/// Waits until one of the descriptors can be read or is closed, and returns all that are so.
pub(super) fn wait_for_readable<'a>(
    descriptors: impl IntoIterator<Item = BorrowedFd<'a>>,
    timeout: Duration,
) -> Vec<RawFd> {
    let mut polled: Vec<PollFd<'a>> = descriptors
        .into_iter()
        .map(|descriptor| PollFd::from_borrowed_fd(descriptor, PollFlags::IN))
        .collect();
    let timeout = Timespec::try_from(timeout).ok();
    // An error, such as a signal's arrival, marks nothing as readable, just as a timeout does.
    let _ = poll(&mut polled, timeout.as_ref());
    polled
        .iter()
        .filter(|entry| !entry.revents().is_empty())
        .map(|entry| entry.as_fd().as_raw_fd())
        .collect()
}
