//! The verdict of `solve` and `grade` on one case.

use ladderpipe_core::Solution;
use ladderpipe_io::{Entry, Fault, Verdict};

use super::task::Task;

pub(crate) const TIMED_OUT: &str = "our own search passed --timeout";

/// The verdict, and any fault behind it. A sound case has no `solution` if the search timed out.
#[inline]
pub(super) fn decide_verdict<'a>(
    task: Task,
    entry: &Entry<'a>,
    solution: Option<&Solution>,
) -> (Verdict, Option<&'a Fault>) {
    if let Err(fault) = entry.case {
        return (Verdict::Invalid, Some(fault));
    }
    match solution {
        None => (Verdict::TimeLimit, None),
        Some(solution) if task == Task::Grade => entry.stored.grade(solution.answer()),
        Some(_) => (Verdict::Solved, None),
    }
}
