//! From bytes to cases, and from results to tables and pictures. This crate is internal to
//! `ladderpipe`: its API may change in any release.
//!
//! `files` finds the files of a source, and `pairing` pairs inputs with answers by their names. The
//! [`Reader`] in `reading` hands them out to the threads. `bytes` has each cut into slabs of whole
//! records, which are the rows that `tables` finds, or the cases that `text` does.
//!
//! Tables are written through [`report`], put on the disk by `output`, and read back by `results`.

mod bytes;
mod decode;
mod fault;
mod files;
mod formula;
mod limits;
mod lock;
mod message;
mod options;
mod output;
mod pairing;
mod picture;
mod reading;
pub mod report;
mod results;
#[cfg(test)]
mod seeded;
mod stored;
mod tables;
mod text;
mod verdict;
mod wording;

pub use decode::*;
pub use fault::*;
pub use files::*;
pub use lock::*;
pub use message::*;
pub use options::*;
pub use output::*;
pub use pairing::*;
pub use picture::*;
pub use reading::*;
pub use results::*;
pub use stored::*;
pub use verdict::*;
pub use wording::*;
