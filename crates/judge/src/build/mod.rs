//! Making a `Program` from a source file or from a command.

mod compile;
mod find_program;
mod java;
pub(crate) mod language;
mod named_files;
pub(crate) mod program;
mod python;
mod source_copy;
mod template;
