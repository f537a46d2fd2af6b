//! The one reader: from the files of some sources to batches of entries, on many threads.
//!
//! The [`Reader`] tells each file's format, and hands its slabs out in [`Chunk`]s, as it does small
//! text files a few at a time. [`Chunk::parse`] has a slab read and cut, and then `from_table` or
//! `from_text` makes an [`Entry`] of each of its records.

mod batch;
mod context;
mod from_table;
mod from_text;
mod reader;
mod text_cutter;

pub use batch::{AnswerPart, Batch, Entry};
pub use reader::{Chunk, Reader};
