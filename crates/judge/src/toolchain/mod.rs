//! Finding compilers and interpreters, and the small environment in which they then run.
//!
//! What is on the `PATH` is often a shim of pyenv, rustup or the like, which needs the user's
//! variables and files. So each tool is asked once, in the user's environment, where it really is.
//! From then on it is started from there, and needs neither.

pub(crate) mod find_program;
pub(crate) mod installation;
pub(crate) mod locator;
pub(crate) mod surroundings;
pub(crate) mod tools;
