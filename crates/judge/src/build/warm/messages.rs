//! What the harness reads on its standard input, and what it writes on its standard output.
//!
//! Both are in the form of Java's `DataOutput`. Times are nanoseconds in a `long`, and a list or a
//! string of bytes follows its length in an `int`.
//!
//! | Message | Parts |
//! |---|---|
//! | The request | CPU time for each input, and for all; the main class; the classes, each a name and a file; the inputs |
//! | A report, one for each input | A byte for how it ended; the exit code; CPU time; wall time; standard output; standard error |

use std::time::Duration;

use super::classes::WarmClasses;

const ENDED: u8 = 1;
const OUT_OF_TIME: u8 = 2;
const UNKNOWN: u8 = 3;

pub(super) struct WarmRequest<'a> {
    /// An input is stopped after this, and the harness with it.
    pub(super) time_for_each: Duration,
    /// No further input is begun after this.
    pub(super) time_for_all: Duration,
    pub(super) classes: &'a WarmClasses,
    pub(super) inputs: &'a [&'a [u8]],
}

impl WarmRequest<'_> {
    /// `None` if a part is too long for Java.
    pub(super) fn to_bytes(&self) -> Option<Vec<u8>> {
        let mut message = Vec::new();
        for time in [self.time_for_each, self.time_for_all] {
            message.extend(i64::try_from(time.as_nanos()).unwrap_or(i64::MAX).to_be_bytes());
        }
        put_bytes(&mut message, self.classes.main.as_bytes())?;
        put_length(&mut message, self.classes.files.len())?;
        for (name, file) in &self.classes.files {
            put_bytes(&mut message, name.as_bytes())?;
            put_bytes(&mut message, file)?;
        }
        put_length(&mut message, self.inputs.len())?;
        for input in self.inputs {
            put_bytes(&mut message, input)?;
        }
        Some(message)
    }
}

fn put_length(message: &mut Vec<u8>, length: usize) -> Option<()> {
    message.extend(i32::try_from(length).ok()?.to_be_bytes());
    Some(())
}

fn put_bytes(message: &mut Vec<u8>, bytes: &[u8]) -> Option<()> {
    put_length(message, bytes.len())?;
    message.extend(bytes);
    Some(())
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum WarmEnding {
    Exited(i32),
    OutOfTime,
    /// The harness cannot tell what a new process would have done.
    Unknown,
}

pub(super) struct WarmReport<'a> {
    pub(super) ending: WarmEnding,
    pub(super) cpu_time: Duration,
    pub(super) wall_time: Duration,
    pub(super) stdout: &'a [u8],
    pub(super) stderr: &'a [u8],
}

/// The reports up to the first that is malformed or cut short.
pub(super) fn reports_in(mut output: &[u8]) -> impl Iterator<Item = WarmReport<'_>> {
    std::iter::from_fn(move || take_report(&mut output)).fuse()
}

fn take_report<'a>(output: &mut &'a [u8]) -> Option<WarmReport<'a>> {
    let [kind] = take(output)?;
    let exit_code = i32::from_be_bytes(take(output)?);
    let ending = match kind {
        ENDED => WarmEnding::Exited(exit_code),
        OUT_OF_TIME => WarmEnding::OutOfTime,
        UNKNOWN => WarmEnding::Unknown,
        _ => return None,
    };
    Some(WarmReport {
        ending,
        cpu_time: Duration::from_nanos(u64::from_be_bytes(take(output)?)),
        wall_time: Duration::from_nanos(u64::from_be_bytes(take(output)?)),
        stdout: take_bytes(output)?,
        stderr: take_bytes(output)?,
    })
}

fn take<const LENGTH: usize>(output: &mut &[u8]) -> Option<[u8; LENGTH]> {
    output.split_off(..LENGTH)?.try_into().ok()
}

fn take_bytes<'a>(output: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = usize::try_from(u32::from_be_bytes(take(output)?)).ok()?;
    output.split_off(..length)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_reports_are_read() {
        let report = b"\x01\0\0\0\x07\0\0\0\0\0\0\0\x05\0\0\0\0\0\0\0\x06\0\0\0\x02-1\0\0\0\0";
        let two = report.repeat(2);
        for end in 0..=two.len() {
            assert_eq!(reports_in(&two[..end]).count(), end / report.len());
        }
        let first = reports_in(&two).next().unwrap();
        assert_eq!(first.ending, WarmEnding::Exited(7));
        assert_eq!(first.cpu_time, Duration::from_nanos(5));
        assert_eq!(first.stdout, b"-1");
        assert_eq!(reports_in(b"Error occurred during initialization of VM").count(), 0);
    }
}
