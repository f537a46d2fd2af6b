//! Cases from text: one or several, with a count, labels and answers around them.
//!
//! [`wrapping`] takes cases out of quotes and labels. [`mod@sections`] finds where each lies, and
//! hands it to the plain parser in `ladderpipe-core`, which names every fault. [`prose`] tells it
//! which lines only start like a case. [`gap`] reads the lines between cases with the help of
//! [`labels`], and [`answers`] gives each answer to its case.
//!
//! A reader first offers each case to [`vector`], the vector parser, which takes the sound ones.

mod answers;
mod gap;
mod labels;
mod lines;
mod prose;
mod sections;
pub(crate) mod vector;
mod wrapping;

pub(crate) use answers::{AnswerSheet, Author, Unused, answers_in_file, is_numbered};
pub(crate) use gap::{GapPatterns, ShortGap};
pub(crate) use lines::{Line, Lines, after_line_end, is_blank, line_starts, space_width};
pub(crate) use sections::{
    Section, has_case_or_answer_in_a_label, in_statement_form, looks_like_cases, sections,
    single_case,
};
pub(crate) use vector::count_lines;
pub(crate) use wrapping::{cell_text, unwrapped};
