//! Which source files make up one program.

mod definitions;
pub(crate) mod entry_point;
mod fingerprint;
pub(crate) mod gather;
mod imports;
mod outline;
pub(crate) mod source_file;
