//! What may lie behind a failure, where the runs cannot tell.

use ladderpipe_io::{Message, Verdict};

use super::counterexample::Counterexample;
use super::judged::Judged;

/// What runtimes say of a call that the sandbox has refused.
const REFUSALS: &[&str] = &["permission denied", "not permitted"];

/// What may lie behind a failure, where the runs cannot tell.
pub(super) fn hints(judged: &Judged, small: &Counterexample) -> Vec<Message> {
    let mut ids = Vec::new();
    let result = &small.result;
    if small.is_past_all_bounds() {
        ids.push("hint-bounds");
    }
    let has_worked = judged.limits.is_some_and(|it| result.has_worked_for_over(it.cpu_time / 4));
    if result.verdict == Verdict::TimeLimit && has_worked {
        ids.push("hint-machines");
        let is_pypy = judged.tool.as_deref().is_some_and(|tool| tool.starts_with("pypy"));
        if judged.language == Some("Python") && !is_pypy {
            ids.push("hint-pypy");
        }
    }
    if result.verdict == Verdict::MemoryLimit {
        ids.push("hint-stack");
    }
    let was_refused = REFUSALS.iter().any(|words| result.stderr.to_lowercase().contains(words));
    if judged.is_confined && was_refused {
        ids.push("hint-sandbox");
    }
    if small.passes_in_order {
        ids.push("hint-order");
    }
    ids.into_iter().map(Message::new).collect()
}
