//! Which programs are confined, and what they may read. `os/sandbox` makes the kernel hold them to it.

pub(crate) mod headers;
pub(crate) mod mode;
pub(crate) mod named_programs;
pub(crate) mod readable;
