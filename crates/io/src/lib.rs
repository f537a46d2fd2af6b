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
//! Threads take turns at [`Reader::read`], which only deals out the work; [`Chunk::parse`] does it.
//! `ladderpipe-grader` does that for you. Tables are written through [`report`].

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

pub use fault::{Fault, FaultKind};
pub use message::Lang;
pub use read::{
    Answers, Batch, Chunk, Entry, ReadOptions, Reader, ResultRow, Stored, read_results,
};
pub use verdict::Verdict;
pub use write::{Picture, report};
// These serve the other crates of the workspace.
#[doc(hidden)]
pub use {
    lock::take_turn,
    message::Message,
    read::{
        AnswerFile, AnswerPart, FigureKey, FigureRow, FileTree, Handiwork, ListedFile, NewCase,
        NewCaseNames, PackedRows, RowView, TreeFile, answer_files_beside, files_in_order,
        has_room_for_answers, natural_order, read_figures,
    },
    visible::{visible, visible_lines},
    wording::{aligned_right, counted, grouped, quoted},
    write::{
        Clash, Destination, FileSet, Guard, WholeFile, add_new_files, remove_drafts_before_exit,
    },
};
