//! Telling by its start what a file of doubtful name is.

use super::table_names::is_named_as_workbook;
use crate::fault::{Fault, FaultKind};
use crate::read::source::{Content, SourceFile};
use crate::read::tables::{self, workbook};
use crate::read::text::{self, Lines};

pub(crate) fn is_table_of_cases(file: &SourceFile) -> bool {
    matches!(Content::of(file), Content::Table | Content::UnnamedTable)
}

impl Content {
    pub(crate) fn of(file: &SourceFile) -> Self {
        let is_named_as_workbook = is_named_as_workbook(&file.path);
        if is_named_as_workbook && workbook::is_workbook(file) {
            return Self::of_workbook(file);
        }
        let content = match file.head() {
            Ok(head) => Self::of_head(&file.path, &head),
            Err(fault) if is_wrong_format(&fault) => Self::Other,
            Err(_) => return Self::Unreadable,
        };
        // Some programs export a TSV under the name of a workbook.
        if is_named_as_workbook && content != Self::Table { Self::NoWorkbook } else { content }
    }

    fn of_workbook(file: &SourceFile) -> Self {
        match workbook::content(file) {
            Ok(content) => content,
            Err(fault) if is_wrong_format(&fault) => Self::NoWorkbook,
            Err(_) => Self::Unreadable,
        }
    }

    fn of_head(path: &str, head: &[u8]) -> Self {
        tables::content(path, head).unwrap_or_else(|| Self::of_text(&text::unwrapped(head)))
    }

    fn of_text(head: &[u8]) -> Self {
        let starts_with_label = Lines::new(head, 1).next().is_some_and(|line| line.is_label());
        if text::looks_like_cases(head) {
            Self::Cases
        } else if starts_with_label && !text::has_case_or_answer_in_a_label(head) {
            Self::Other
        } else {
            Self::Numbers
        }
    }
}

fn is_wrong_format(fault: &Fault) -> bool {
    fault.fault_kind() == FaultKind::WrongFormat
}
