//! Reading through gzip.

use std::io::{self, Cursor, Read};

use flate2::read::MultiGzDecoder;

use super::file::Stream;
use super::magic::Container;
use crate::read::limits::{MOST_PACKING, UNPACKED_BYTES_ALWAYS, packed_too_tightly};

/// The stream, unpacked if it starts as gzip does.
pub(super) fn through_gzip(mut stream: Stream) -> io::Result<Stream> {
    let mut start = Vec::with_capacity(4096);
    stream.by_ref().take(4096).read_to_end(&mut start)?;
    let is_packed = Container::of(&start) == Some(Container::Gzip);
    let whole: Stream = if start.len() < 4096 {
        // A terminal would wait for a second end of input if it were read again.
        Box::new(Cursor::new(start))
    } else {
        Box::new(Cursor::new(start).chain(stream))
    };
    if !is_packed {
        return Ok(whole);
    }
    Ok(Box::new(Gunzip { decoder: MultiGzDecoder::new(whole.take(u64::MAX)), unpacked_bytes: 0 }))
}

/// It fails once it has unpacked more than any real data would give.
struct Gunzip {
    /// The `Take` counts the packed bytes, down from the largest number.
    decoder: MultiGzDecoder<io::Take<Stream>>,
    unpacked_bytes: u64,
}

impl Read for Gunzip {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.decoder.read(buffer).map_err(|error| {
            io::Error::new(error.kind(), format!("the gzip data is damaged or cut short: {error}"))
        })?;
        self.unpacked_bytes += length as u64;
        let packed_bytes = u64::MAX - self.decoder.get_ref().limit();
        let allowed = UNPACKED_BYTES_ALWAYS.max(packed_bytes.saturating_mul(MOST_PACKING));
        if self.unpacked_bytes > allowed {
            return Err(io::Error::other(packed_too_tightly()));
        }
        Ok(length)
    }
}
