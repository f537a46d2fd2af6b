//! Saying why a solution fails.

use ladderpipe_core::Cap;
use ladderpipe_io::report::Finding;
use ladderpipe_io::{Picture, Verdict};

use super::judged::{Counterexample, Judged, JudgedCase};

/// An input longer than this is not printed or drawn.
const MOST_INPUT_BYTES: usize = 2100;

/// `None` for a solution that has not failed.
pub(super) fn finding(judged: &Judged) -> Option<Finding> {
    let failure = judged.first_failure()?;
    let title = judged.name.clone();
    let status = failure.result.verdict.into();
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
        ("it printed", small.result.output.clone()),
        ("right answer", small.expected.to_string()),
        ("cause", small.result.detail.clone()),
        ("stderr", small.result.stderr.clone()),
        ("hint", hint(judged, small).to_owned()),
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

fn hint(judged: &Judged, small: &Counterexample) -> &'static str {
    match small.result.verdict {
        Verdict::TimeLimit if judged.tool.as_deref() == Some("python3") => {
            "this ran on CPython, and most accepted solutions ran on PyPy; install pypy3 and it is used"
        }
        Verdict::WrongAnswer if small.input != small.case.to_string() => {
            "it is right on the same rungs listed from the top down; the statement allows any order"
        }
        _ => "",
    }
}
