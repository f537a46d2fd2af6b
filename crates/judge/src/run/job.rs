//! All that one run needs.

use std::ffi::OsString;
use std::path::PathBuf;

use crate::run::limits::Limits;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Job {
    /// The program, and then its arguments.
    pub(crate) words: Vec<OsString>,
    /// The folder to run in.
    pub(crate) folder: PathBuf,
    /// The input is a file, as at the judge: a program may seek in it, map it, or never read it.
    pub(crate) input: PathBuf,
    pub(crate) limits: Limits,
}
