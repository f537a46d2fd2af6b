//! Saying why a solution fails.

use ladderpipe_core::Cap;
use ladderpipe_io::report::Finding;
use ladderpipe_io::{Picture, Verdict};

use super::judged::{Counterexample, Judged, JudgedCase};

/// An input longer than this is not printed or drawn.
const MOST_INPUT_BYTES: usize = 2100;
/// What runtimes say of a call that the sandbox has refused.
const REFUSALS: &[&str] = &["permission denied", "not permitted"];

/// `None` for a solution that was judged and has not failed.
pub(super) fn finding(judged: &Judged) -> Option<Finding> {
    let title = judged.name.clone();
    let status = judged.verdict().into();
    if let Some(trouble) = &judged.trouble {
        let facts = vec![("not judged", trouble.clone())];
        return Some(Finding { title, status, facts, picture: None });
    }
    let failure = judged.first_failure()?;
    if let Some(message) = &judged.compiler_message {
        return Some(Finding {
            title,
            status,
            facts: vec![("compiler", message.clone())],
            picture: None,
        });
    }
    let small = judged.counterexample.as_ref()?;
    let mut facts = vec![
        ("failed on", where_it_failed(failure)),
        input_fact(failure, small),
        ("it printed", small.result.printed.clone()),
        ("right answer", small.expected.to_string()),
        ("cause", small.result.detail.clone()),
        ("stderr", small.result.stderr.clone()),
        ("answers", answers_of_a_slow_program(judged, small)),
        ("hint", hints(judged, small).join("\n")),
    ];
    facts.retain(|(_, text)| !text.is_empty());
    let is_drawn = small.input.len() <= MOST_INPUT_BYTES
        && matches!(small.result.verdict, Verdict::WrongAnswer | Verdict::RuntimeError);
    let picture = is_drawn.then(|| Picture::new(&small.case, Cap::STATEMENT, None));
    Some(Finding { title, status, facts, picture })
}

fn where_it_failed(failure: &JudgedCase) -> String {
    let id = &failure.case.id;
    match failure.case.runnable.as_ref().ok().and_then(|first| first.family) {
        Some(family) => format!("{id}: {}", family.about()),
        None => id.clone(),
    }
}

fn input_fact(failure: &JudgedCase, small: &Counterexample) -> (&'static str, String) {
    let is_the_first = failure.case.runnable.as_ref().is_ok_and(|first| first.case == small.case);
    let label = if is_the_first { "input" } else { "shrunk input" };
    if small.input.len() > MOST_INPUT_BYTES {
        return (label, "too long to show; --save FILE writes it".into());
    }
    (label, small.input.clone())
}

/// A slow program that is right needs other advice than one that is also wrong.
fn answers_of_a_slow_program(judged: &Judged, small: &Counterexample) -> String {
    if small.result.verdict != Verdict::TimeLimit {
        return String::new();
    }
    let before = judged.rows().take_while(|row| !row.result.is_failure());
    let on_given_cases = before.filter(|row| row.result.verdict == Verdict::Accepted).count();
    let passed = on_given_cases + judged.stress.as_ref().map_or(0, |stress| stress.passed);
    let earlier = match passed {
        0 => None,
        1 => Some("right on the earlier case".into()),
        _ => Some(format!("right on the {passed} earlier cases")),
    };
    let this_one = small.result.late_verdict.map(|verdict| match verdict {
        Verdict::Accepted => "right on this one, though late".into(),
        other => format!("{other} on this one, even with more time"),
    });
    earlier.into_iter().chain(this_one).collect::<Vec<_>>().join("; ")
}

fn hints(judged: &Judged, small: &Counterexample) -> Vec<&'static str> {
    let mut hints = Vec::new();
    let result = &small.result;
    let has_worked = judged.limits.is_some_and(|it| result.has_worked_for_over(it.cpu_time / 4));
    if result.verdict == Verdict::TimeLimit && has_worked {
        hints.push(
            "machines differ, and Baekjoon's may have been faster; --time-limit sets the limit",
        );
        let is_pypy = judged.tool.as_deref().is_some_and(|tool| tool.starts_with("pypy"));
        if judged.language == Some("Python") && !is_pypy {
            hints.push("this ran on CPython, and most accepted solutions ran on PyPy; install pypy3 and it is used");
        }
    }
    if result.verdict == Verdict::MemoryLimit {
        hints.push("the stack counts as memory, so a recursion that never ends can look like this");
    }
    let was_refused = REFUSALS.iter().any(|words| result.stderr.to_lowercase().contains(words));
    if judged.is_confined && was_refused {
        hints.push("the sandbox may have refused this; it allows no network, and no file of yours");
    }
    if small.passes_in_order {
        hints.push("it is right on the same rungs listed from the top down; the statement allows any order");
    }
    hints
}
