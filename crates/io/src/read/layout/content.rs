//! Telling by its start what a file of doubtful name is.

use crate::fault::FaultKind;
use crate::read::csv::{self, Sniff};
use crate::read::source::SourceFile;
use crate::read::text::{self, Lines};

/// What the start of a file looks like.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Content {
    Cases,
    Table,
    /// A table with cases in it, but no column that is called an input.
    UnnamedTable,
    /// Numbers that open no case, or nothing at all.
    Numbers,
    Other,
    Unreadable,
}

impl Content {
    pub(super) fn of(file: &SourceFile) -> Self {
        let head = match file.head() {
            Ok(head) => head,
            Err(fault) if fault.fault_kind() == FaultKind::Unreadable => return Self::Unreadable,
            Err(_) => return Self::Other,
        };
        match csv::sniff(&file.path, &head) {
            Sniff::Cases(_) => Self::Table,
            Sniff::OtherTable(Some(header)) if csv::holds_a_case(&head, header.separator) => {
                Self::UnnamedTable
            }
            Sniff::OtherTable(_) => Self::Other,
            Sniff::NotATable => Self::of_text(&head),
        }
    }

    fn of_text(head: &[u8]) -> Self {
        let starts_with_label = Lines::new(head, 1).next().is_some_and(|line| line.is_label());
        if text::looks_like_cases(head) {
            Self::Cases
        } else if starts_with_label && !text::is_numbered(head) {
            Self::Other
        } else {
            Self::Numbers
        }
    }
}
