//! Writing tables, in each format.
//!
//! A job makes each [`Row`] of borrowed [`Cell`]s, and gives it to a [`TableWriter`]. That puts it
//! in a [`RowBuffer`] as its [`Format`] wants it, and writes the buffers in order. A format is one
//! file with an `Encoder`, and one entry in `FORMATS`.
//!
//! ```
//! use ladderpipe_io::Verdict;
//! use ladderpipe_io::report::{Cell, Format, Row, Setup, Summary};
//!
//! let mut table = Format::Csv.writer(Setup::new("week 1", &["id", "verdict"]), Vec::new());
//! let cells = [Cell::Text("kim, 1"), Cell::Word(Verdict::Accepted.word())];
//! table.add(&Row { cells: &cells, status: Verdict::Accepted.into(), case: None })?;
//! assert_eq!(table.finish(&Summary::default())?, b"id,verdict\n\"kim, 1\",AC\n");
//! # Ok::<(), std::io::Error>(())
//! ```
//!
//! To format on many threads, each fills a [`TableWriter::buffer`] of its own, and those go to
//! [`TableWriter::write_buffer`] in order.

mod aligned;
mod audit_page;
mod csv;
mod encoder;
mod feedback_page;
mod figures;
mod format;
mod html;
mod jsonl;
mod junit;
mod markdown;
mod page;
mod plain;
mod plots;
mod row;
mod summary;
mod writer;
mod xlsx;

pub use audit_page::{CoverageSheet, FindingGroup, MistakeRow, Spread};
pub use encoder::RowBuffer;
pub use feedback_page::{FeedbackPage, FeedbackPart};
pub use format::{Format, TableKind};
pub use row::{Cell, NOT_JUDGED, Row, Sentence, Status, Tone};
pub use summary::*;
pub use writer::{Setup, TableWriter};
