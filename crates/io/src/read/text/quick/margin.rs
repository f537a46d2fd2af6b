//! The room that vector code needs around a case.

/// The bytes that a buffer needs before and after a case, since whole vectors are loaded.
pub(crate) const MARGIN: usize = 64;
