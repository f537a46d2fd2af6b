//! The score of a solution.

use std::collections::HashMap;

use ladderpipe_io::Verdict;

use crate::judging::Judged;

const FULL_SCORE: usize = 100;
const HALF_SCORE: usize = FULL_SCORE / 2;
/// This name says only that the answers are never too low, which holds for `print(-1)` too.
const NOT_NARROW: &str = "misses-a-fix";
/// These names come with no proof that the rest of the program is right.
const UNPROVEN: &[&str] = &["too-slow", "out-of-bounds"];

/// From 0 to 100, or `None` if we have failed to judge it. `docs/class.md` states the same rule.
///
/// The share of cases passed would be unfair both ways: `print(-1)` passes a third of the ladder's
/// suite, and a sound search with one bound wrong may pass fewer.
pub(super) fn score(judged: &Judged) -> Option<u8> {
    let share = share_beyond_a_constant(judged);
    let score = match judged.verdict() {
        Verdict::Invalid => return None,
        Verdict::Accepted => FULL_SCORE,
        _ if has_one_narrow_mistake(judged, share) => HALF_SCORE + (share / 2).max(1),
        _ => share,
    };
    u8::try_from(score).ok()
}

/// Of the cases that the best constant fails, the percentage that the solution makes up; below 100.
fn share_beyond_a_constant(judged: &Judged) -> usize {
    let mut cases_by_answer: HashMap<&[u8], usize> = HashMap::new();
    for test in judged.cases.iter().filter_map(|row| row.case.test.as_ref().ok()) {
        *cases_by_answer.entry(test.expected.trim_ascii()).or_default() += 1;
    }
    let all: usize = cases_by_answer.values().sum();
    let of_a_constant = cases_by_answer.into_values().max().unwrap_or(0);
    let gained = judged.passed().saturating_sub(of_a_constant);
    (FULL_SCORE * gained / (all - of_a_constant).max(1)).min(FULL_SCORE - 1)
}

fn has_one_narrow_mistake(judged: &Judged, share: usize) -> bool {
    let [mistake] = judged.diagnosis.mistakes[..] else { return false };
    let is_narrow = !judged.diagnosis.is_plain && mistake.name != NOT_NARROW;
    if UNPROVEN.contains(&mistake.name) { share > 0 } else { is_narrow }
}
