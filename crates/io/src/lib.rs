//! From bytes to cases, and from results to tables and pictures.
//!
//! Threads take turns at [`Reader::read`], which only deals out the work; [`Chunk::parse`] does it.
//! `ladderpipe-grader` does that for you. Tables are written through [`report`].

mod decode;
mod fault;
mod formula;
mod lock;
mod message;
mod read;
#[cfg(test)]
mod seeded;
mod verdict;
mod visible;
mod wording;
mod write;

pub use decode::*;
pub use fault::*;
pub use lock::*;
pub use message::*;
pub use read::*;
pub use verdict::*;
pub use visible::*;
pub use wording::*;
pub use write::*;
