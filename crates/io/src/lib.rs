//! From bytes to cases, and from results to tables and pictures.
//!
//! ```
//! use ladderpipe_core::Solver;
//! use ladderpipe_io::{Batch, Chunk, ReadOptions, Reader, Verdict};
//!
//! let csv = "name;input;answer\nswap;2 1 2 1 1;1\nbent;2 1 2 1 2;1\n";
//! let mut reader = Reader::from_bytes("week1.csv", csv.as_bytes(), ReadOptions::default());
//! let (mut chunk, mut batch, mut seen) = (Chunk::default(), Batch::default(), Vec::new());
//! while reader.read(&mut chunk) {
//!     while chunk.parse(&mut batch) {
//!         for entry in batch.entries() {
//!             seen.push(match entry.case {
//!                 Ok(case) => entry.stored.grade(Solver::new().solve(case)?.answer()).0.to_string(),
//!                 Err(fault) => fault.to_string(),
//!             });
//!         }
//!     }
//! }
//! assert_eq!(seen, ["AC", "week1.csv:3: rung 1 2 is in column 2, but the last is 1"]);
//! # Ok::<(), ladderpipe_core::TimedOut>(())
//! ```
//!
//! Threads take turns at [`Reader::read`], which only cuts; [`Chunk::parse`] runs on any of them.

mod batch;
mod chunk;
mod encoding;
mod fault;
mod folder;
mod formula;
mod limits;
mod picture;
mod reader;
mod results;
mod stored;
mod table;
mod text;
mod verdict;
mod visible;
mod whole_file;

// What the `ladderpipe` binary writes its tables with. It changes with the binary.
#[doc(hidden)]
pub mod report;

pub use batch::{Batch, Entry};
pub use chunk::Chunk;
pub use fault::Fault;
pub use picture::Picture;
pub use reader::{Answers, ReadOptions, Reader};
pub use results::{ResultRow, read_results};
pub use stored::Stored;
pub use verdict::Verdict;
#[doc(hidden)]
pub use {
    folder::AnswerFile, folder::files_in_order, visible::visible, visible::visible_lines,
    whole_file::WholeFile,
};

#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::with_cases(cases) }
}
