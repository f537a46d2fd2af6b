//! A second reading of a stream that can be read only once.

use std::io::{self, Read};
use std::sync::{Arc, Mutex};

use crate::fault::Fault;
use crate::lock::lock;
use crate::read::source::{Extent, Store, Stream};

/// What has been read of one stream. Past a few megabytes it goes to a nameless temporary file.
#[derive(Clone, Default)]
pub(crate) struct Recording {
    store: Arc<Store>,
    taken: Arc<Mutex<Taken>>,
}

#[derive(Default)]
struct Taken {
    bytes: u64,
    failure: Option<Fault>,
}

impl Recording {
    /// The same stream, which is recorded as it is read.
    pub(crate) fn of(&self, stream: Stream) -> Stream {
        Box::new(Recorder { stream, recording: self.clone() })
    }

    /// All that has been read, and then any failure that has ended it.
    pub(crate) fn replay(self) -> Stream {
        let Taken { bytes, failure } = std::mem::take(&mut *lock(&self.taken));
        Box::new(Extent::new(self.store, 0, bytes).chain(Failing(failure)))
    }
}

struct Recorder {
    stream: Stream,
    recording: Recording,
}

impl Recorder {
    fn read_and_keep(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.stream.read(buffer)?;
        self.recording.store.append(&buffer[..length])?;
        lock(&self.recording.taken).bytes += length as u64;
        Ok(length)
    }
}

impl Read for Recorder {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.read_and_keep(buffer).map_err(|error| {
            if error.kind() == io::ErrorKind::Interrupted {
                return error;
            }
            let fault = Fault::unreadable(error);
            lock(&self.recording.taken).failure = Some(fault.clone());
            io::Error::other(fault)
        })
    }
}

/// A stream with no bytes that ends in this fault, if there is one.
pub(crate) struct Failing(pub(crate) Option<Fault>);

impl Read for Failing {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        self.0.take().map_or(Ok(0), |fault| Err(io::Error::other(fault)))
    }
}
