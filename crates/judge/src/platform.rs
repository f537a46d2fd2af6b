//! Whether this platform can judge at all.

use crate::error::Error;
use crate::os;

/// Checks that programs can be built and run here, so that a caller can refuse before other work.
///
/// # Errors
///
/// [`Error::Unsupported`] on anything but Unix.
pub fn check_platform() -> Result<(), Error> {
    if os::IS_SUPPORTED { Ok(()) } else { Err(Error::Unsupported) }
}
