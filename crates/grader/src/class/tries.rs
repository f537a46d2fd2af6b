//! Which of a student's solutions to one problem counts.

use std::cmp::Reverse;

use super::score::score;
use crate::judging::Judged;
use crate::solutions::Submission;

/// A solution, and how it did.
#[derive(Clone, Copy)]
pub(super) struct Try<'a> {
    pub(super) submission: &'a Submission,
    pub(super) judged: &'a Judged,
}

pub(super) struct ChosenTry<'a> {
    pub(super) counted: Try<'a>,
    /// The solutions in all.
    pub(super) tries: usize,
    /// Those that no later try has replaced.
    pub(super) latest: usize,
}

/// The latest try counts. Where the names tell no order, the best does.
pub(super) fn choose<'a>(tries: &[Try<'a>]) -> Option<ChosenTry<'a>> {
    let is_replaced = |one: &Try<'_>| {
        tries.iter().any(|other| other.submission.attempt.replaces(&one.submission.attempt))
    };
    let latest: Vec<&Try<'a>> = tries.iter().filter(|one| !is_replaced(one)).collect();
    let rank = |one: &&&Try<'_>| (Reverse(score(one.judged)), one.judged.verdict());
    let counted = **latest.iter().min_by_key(rank)?;
    Some(ChosenTry { counted, tries: tries.len(), latest: latest.len() })
}
