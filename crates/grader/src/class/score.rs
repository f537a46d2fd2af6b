//! The score: the share of the groups of cases that a solution passes whole.
//!
//! The share of cases would be unfair both ways: `print(-1)` passes a third of the ladder's suite,
//! and a sound search with one bound wrong may pass fewer.

use std::collections::HashMap;

use ladderpipe_io::{Message, Verdict};

use crate::judge::Judged;
use crate::problem::Test;

const FULL: usize = 100;

/// How a solution did on the groups. Failing more cases can only lower its points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Score {
    groups: usize,
    passed: usize,
    /// Whether the groups that it passes have one answer, and it fails most cases with another.
    is_like_a_constant: bool,
    /// Whether it fails at all, which may be on a case of `--stress`, in no group.
    fails: bool,
}

impl Score {
    /// `None` if we have failed to judge it. A faulty case counts for nothing.
    pub(super) fn of(judged: &Judged) -> Option<Self> {
        if judged.trouble.is_some() || judged.verdict() == Verdict::Invalid {
            return None;
        }
        let mut groups: HashMap<Result<&str, usize>, (bool, Vec<&Test>)> = HashMap::new();
        for (place, row) in judged.cases.iter().enumerate() {
            if let (Ok(test), false) = (&row.case.test, row.result.verdict == Verdict::Invalid) {
                let key = test.group.as_deref().ok_or(place);
                let (has_failed, tests) = groups.entry(key).or_default();
                *has_failed |= row.result.verdict != Verdict::Accepted;
                tests.push(test);
            }
        }
        let passed = || groups.values().filter(|(has_failed, _)| !has_failed);
        let mut answers = passed().flat_map(|(_, tests)| tests).map(|it| it.expected.trim_ascii());
        let only_answer = answers.next().filter(|&first| answers.all(|it| it == first));
        let is_like_a_constant = only_answer.is_some_and(|answer| {
            let has_another = |test: &Test| test.expected.trim_ascii() != answer;
            let rows =
                judged.cases.iter().filter(|it| it.case.test.as_ref().is_ok_and(has_another));
            let (right, wrong): (Vec<_>, Vec<_>) =
                rows.partition(|row| row.result.verdict == Verdict::Accepted);
            wrong.len() > right.len()
        });
        let fails = judged.verdict() != Verdict::Accepted;
        Some(Self {
            groups: groups.len(),
            passed: passed().count(),
            is_like_a_constant: fails && is_like_a_constant,
            fails,
        })
    }

    /// From 0 to 100.
    pub(super) fn points(self) -> u8 {
        let share =
            if self.is_like_a_constant { 0 } else { FULL * self.passed / self.groups.max(1) };
        share.min(FULL - usize::from(self.fails)) as u8
    }

    /// The rule, with this solution's numbers.
    pub(super) fn sentence(self) -> Message {
        let id = match self {
            Self { is_like_a_constant: true, .. } => "score-of-a-constant",
            Self { fails: true, .. } if self.passed == self.groups => "score-of-a-stress-failure",
            _ => "score",
        };
        let message = Message::new(id).with("score", self.points());
        message.counting("passed", self.passed).counting("groups", self.groups)
    }
}
