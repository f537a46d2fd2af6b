//! Cases from text: one or several, with a count, labels and answers around them.
//!
//! This is the plain parser, which takes every form and names every fault. [`quick`] is its vector
//! twin for clean cases.

mod answers;
mod found;
mod labels;
mod ladder;
mod lines;
mod meaning;
mod pipe;
pub(crate) mod quick;
mod scan;
mod shape;
mod unused;
mod wrapping;

pub(crate) use answers::{Author, answers_in_file, is_numbered};
pub(crate) use found::{FoundCase, in_statement_form};
pub(crate) use lines::{Line, Lines, after_line_end, count_lines, is_blank, space_width};
pub(crate) use scan::{
    Scan, has_case_or_answer_in_a_label, looks_like_cases, opens_with_a_case, scan, single_case,
};
pub(crate) use unused::Unused;
pub(crate) use wrapping::{cell_text, unwrapped};
