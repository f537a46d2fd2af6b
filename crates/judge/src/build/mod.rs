//! Making a `Program` from a source file or from a command.

mod build_folder;
pub(crate) mod builder;
mod command_words;
mod compile;
mod extras;
mod helper_copies;
mod java;
pub(crate) mod language;
pub(crate) mod named_files;
mod original_name;
pub(crate) mod program;
mod python;
mod source_copy;
mod template;
pub(crate) mod warm;
