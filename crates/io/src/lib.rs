//! From bytes to cases, and from results to tables and pictures. This crate is internal to
//! `ladderpipe`: its API may change in any release.
//!
//! `files` finds the files of a source, and `pairing` pairs inputs with answers by their names. The
//! [`Reader`] in `reading` hands them out to the threads. `bytes` has each cut into slabs of whole
//! records, which are the rows that `tables` finds, or the cases that `text` does.
//!
//! Tables are written through [`report`], put on the disk by `output`, and read back by `results`.

mod byte_pairs;
mod bytes;
mod decode;
mod fault;
mod files;
mod formula;
mod limits;
mod lock;
mod options;
mod output;
mod pairing;
mod picture;
mod reading;
pub mod report;
mod results;
#[cfg(test)]
mod seeded;
mod spreadsheet;
mod stored;
mod tables;
mod text;
mod verdict;
mod wording;

pub use byte_pairs::{BytePair, BytePairs};
pub use decode::{decode, without_byte_order_mark};
pub use fault::{Fault, FaultKind};
pub use files::*;
pub use ladderpipe_messages::{Lang, Message};
pub use lock::{lock, take_turn};
pub use options::{Answers, ReadOptions};
pub use output::*;
pub use pairing::*;
pub use picture::Picture;
pub use reading::{AnswerPart, Batch, Chunk, Entry, Reader};
pub use results::*;
pub use spreadsheet::Spreadsheet;
pub use stored::Stored;
pub use verdict::Verdict;
pub use wording::{aligned_right, grouped, quoted, visible, visible_lines};
