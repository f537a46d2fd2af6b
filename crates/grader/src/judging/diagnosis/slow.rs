//! Telling a program that is only slow from one that hangs, or is also wrong.

use ladderpipe_core::Kind;
use ladderpipe_io::{Message, Verdict};

use super::conclusion::Diagnosis;
use super::probes::{is_heavy, is_large};
use crate::judging::trials::{Trial, Trials};

/// It must be seen to be right on this many cases.
const LEAST_PASSED: usize = 10;

/// Tells a program that is only slow from one that hangs, or is also wrong.
pub(super) fn too_slow(trials: &Trials<'_>, kind: Kind) -> Option<Diagnosis> {
    let is_wrong = |trial: &Trial| {
        let verdict = trial.result.late_verdict.unwrap_or(trial.result.verdict);
        !matches!(verdict, Verdict::Accepted | Verdict::TimeLimit | Verdict::MemoryLimit)
    };
    let right = trials.passed().count();
    if !has_tried_too_much(trials) || trials.all().iter().any(is_wrong) || right < LEAST_PASSED {
        return None;
    }
    let evidence = Message::new("evidence-slow").counting("right", right);
    Some(Diagnosis::of_plain("too-slow", kind.name()).because(evidence))
}

/// Whether the first failure can be put down to the size of a search.
pub(super) fn has_tried_too_much(trials: &Trials<'_>) -> bool {
    let Trial { test, result } = trials.first_failure();
    let limit = trials.runners.limits(trials.program, &*test.problem).cpu_time;
    match result.verdict {
        Verdict::TimeLimit => is_large(test) && result.has_worked_for_over(limit),
        // A breadth-first search runs out of memory first.
        Verdict::MemoryLimit => is_heavy(test),
        _ => false,
    }
}
