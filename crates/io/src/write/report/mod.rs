//! Writing tables, in each format.
//!
//! ```
//! use ladderpipe_io::Verdict;
//! use ladderpipe_io::report::{Cell, Format, Report, Row, Setup, Summary, TableWriter};
//!
//! let report = Report::new(Format::Csv, Setup::new("week 1", &["id", "verdict"]));
//! let mut table = TableWriter::new(report, Vec::new());
//! let cells = [Cell::Text("kim, 1"), Cell::Word(Verdict::Accepted.word())];
//! table.add(&Row { cells: &cells, status: Verdict::Accepted.into(), case: None })?;
//! assert_eq!(table.finish(&Summary::default())?, b"id,verdict\n\"kim, 1\",AC\n");
//! # Ok::<(), std::io::Error>(())
//! ```
//!
//! To format on many threads, each adds rows to a [`Page`] of its own with [`Report::add`], and the
//! pages are then written in order.

mod annex;
mod boxed;
mod cursor;
mod figures;
mod format;
mod formats;
mod formatter;
mod gather;
mod layout;
mod row;
mod scoreboard_text;
mod setup;
mod summary;
mod writer;

pub use annex::Annex;
pub use format::{Format, TableKind};
pub use formatter::Report;
pub use layout::Page;
pub use row::{Cell, NOT_JUDGED, Row, Status, Tone};
pub use setup::{Columns, FormatOptions, Setup};
pub use summary::{Finding, Standing, Summary};
pub use writer::TableWriter;
#[doc(hidden)]
pub use {
    crate::wording::grouped,
    annex::{CoverageSheet, MistakeRow, Spread},
    boxed::boxed,
    formats::feedback_page::{FeedbackPage, FeedbackPart, is_feedback_page},
};
