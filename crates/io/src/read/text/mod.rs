//! Cases from text: one or several, with a count, labels and answers around them.
//!
//! This is the plain parser, which takes every form and names every fault. [`quick`] is its vector
//! twin for sound cases, and `gap_patterns` remembers what the lines between them have said.

mod answers;
mod cell;
mod gap;
mod gap_patterns;
mod labels;
mod lines;
mod meaning;
pub(crate) mod quick;
mod sections;
mod shape;
mod sheet;
mod sniff;
mod unused;
mod wrapping;

pub(crate) use answers::{Author, answers_in_file, is_numbered};
pub(crate) use cell::{in_statement_form, single_case};
pub(crate) use gap_patterns::{GapPatterns, ShortGap};
pub(crate) use lines::{
    Line, Lines, after_line_end, count_lines, is_blank, line_starts, space_width,
};
pub(crate) use sections::{Section, sections};
pub(crate) use sheet::AnswerSheet;
pub(crate) use sniff::{has_case_or_answer_in_a_label, looks_like_cases, opens_with_a_case};
pub(crate) use unused::Unused;
pub(crate) use wrapping::{cell_text, unwrapped};
