//! The finding that says why a solution fails, for its owner or for a student's page.

use ladderpipe_io::report::Finding;
use ladderpipe_io::{Lang, Message, Verdict};

use super::judged::{Judged, JudgedCase};
use super::trial_of;
use crate::diagnosis::{Counterexample, Diagnosis, NamedMistake, SharedFeatures, SourceLine};
use crate::problem::Test;
use crate::running::first_lines;

/// An input longer than this is not printed or drawn.
const MOST_INPUT_BYTES: usize = 2100;

/// `None` for a solution that was judged and has not failed.
pub(super) fn finding(judged: &Judged, lang: Lang) -> Option<Finding> {
    finding_for(Readership::Owner, judged, lang)
}

/// The same for a student's page, with nothing of a private case: not its name, its input or its
/// answer, and nothing that the program has said on it, which could repeat those.
pub(crate) fn finding_for_student(judged: &Judged, lang: Lang) -> Option<Finding> {
    finding_for(Readership::Student, judged, lang)
}

/// Who reads a finding.
#[derive(Clone, Copy, PartialEq)]
enum Readership {
    /// The one who has the cases, and runs the judge.
    Owner,
    /// One who can change nothing but the solution.
    Student,
}

fn finding_for(reader: Readership, judged: &Judged, lang: Lang) -> Option<Finding> {
    let mut facts = Facts { reader, lang, list: Vec::new() };
    let mut picture = None;
    if let Some(trouble) = &judged.trouble {
        // The cause may quote a checker on a private case, or the teacher's own paths.
        let cause = if reader == Readership::Owner {
            trouble.clone()
        } else {
            Message::new("not-your-fault")
        };
        facts.add("label-not-judged", cause.text(lang));
    } else if let Some(message) = &judged.compiler_message {
        judged.first_failure()?;
        facts.add("label-compiler", message.text(lang));
        facts.add_diagnosis(&judged.diagnosis);
    } else {
        let failure = judged.first_failure()?;
        let small = judged.counterexample.as_ref()?;
        let may_show = |test: &Test| reader == Readership::Owner || !is_private(judged, test);
        let may_name_it = failure.case.test.as_ref().is_ok_and(may_show);
        let name = if may_name_it { &failure.case.id } else { lang.word("private-case") };
        facts.add("label-failed-on", name.into());
        let mut diagnosis = judged.diagnosis.clone();
        if may_show(&small.test) {
            facts.add_run(judged, small);
            if small.input.len() <= MOST_INPUT_BYTES {
                picture = diagnosis.picture_of(small).map(|picture| picture.lang(lang));
            }
        } else {
            if let Some(public) = smallest_public_failure(judged) {
                facts.add_run(judged, &public);
            }
            if let Some(line) = &mut diagnosis.line {
                line.fault = Message::default();
            }
        }
        facts.say("label-answers", answers_of_a_slow_program(judged, small), "; ");
        facts.add_diagnosis(&diagnosis);
        let mut hints = hints_on_the_code(small);
        if reader == Readership::Owner {
            hints.splice(..0, hints_on_the_judging(judged, small));
        }
        facts.say("label-hint", hints.into_iter().map(Message::new), "\n");
    }
    let status = judged.verdict().into();
    Some(Finding { title: judged.name.clone(), status, facts: facts.list, picture })
}

/// Shrinking may come upon another of the private cases, so all of them are looked at.
fn is_private(judged: &Judged, test: &Test) -> bool {
    let mut given = judged.cases.iter().filter_map(|row| row.case.test.as_ref().ok());
    given.any(|given| given.is_private && given.is_same_case_as(test))
}

fn smallest_public_failure(judged: &Judged) -> Option<Counterexample> {
    let failures = judged.rows().filter(|row| row.result.verdict == judged.verdict());
    let public = failures.filter_map(trial_of).filter(|trial| !is_private(judged, &trial.test));
    public.min_by_key(|trial| trial.test.input.len()).map(Counterexample::of)
}

/// Texts with their labels, in one language.
struct Facts {
    reader: Readership,
    lang: Lang,
    list: Vec<(&'static str, String)>,
}

impl Facts {
    /// `label` is a message's id. An empty text is left out.
    fn add(&mut self, label: &'static str, text: String) {
        if !text.is_empty() {
            self.list.push((self.lang.word(label), text));
        }
    }

    fn say(
        &mut self,
        label: &'static str,
        messages: impl IntoIterator<Item = Message>,
        between: &str,
    ) {
        let texts: Vec<String> = messages.into_iter().map(|it| it.text(self.lang)).collect();
        self.add(label, texts.join(between));
    }

    fn add_run(&mut self, judged: &Judged, small: &Counterexample) {
        let is_shown = |row: &&JudgedCase| {
            row.case.test.as_ref().is_ok_and(|test| test.is_same_case_as(&small.test))
        };
        let is_the_first = judged.first_failure().filter(is_shown).is_some();
        let is_a_puzzle = small.test.puzzle.is_some();
        if !is_the_first && !is_a_puzzle {
            let row = judged.rows().find(is_shown);
            self.add("label-smallest", row.map(|row| row.case.id.clone()).unwrap_or_default());
        }
        let label = if is_a_puzzle && !is_the_first { "label-shrunk-input" } else { "label-input" };
        let is_owner = self.reader == Readership::Owner;
        if small.input.len() > MOST_INPUT_BYTES {
            let remedy = is_owner.then(|| Message::new("input-too-long.remedy"));
            self.say(label, [Message::new("input-too-long")].into_iter().chain(remedy), "; ");
        } else {
            self.add(label, small.input.clone());
        }
        let result = &small.result;
        self.add("label-printed", result.printed.text(self.lang));
        let expected = if is_a_puzzle {
            small.expected.clone()
        } else {
            first_lines(&small.test.expected).text(self.lang)
        };
        self.add("label-expected", expected);
        let cause = if is_owner { result.cause_and_remedy() } else { result.cause() };
        self.add("label-cause", cause.text(self.lang));
        self.add("label-stderr", small.result.stderr.clone());
    }

    fn add_diagnosis(&mut self, diagnosis: &Diagnosis) {
        for NamedMistake { name, variant } in &diagnosis.mistakes {
            let id = format!("{name}--{variant}");
            self.add(
                "label-mistake",
                format!("{name}: {}", Message::new(id.clone()).text(self.lang)),
            );
            self.say("label-advice", [Message::new(id + ".advice")], "");
        }
        if let Some(SourceLine { number, text, fault }) = &diagnosis.line {
            let line = Message::new("source-line").with("line", number).with("source", text);
            let both = Message::joined([line, fault.clone()], "\n");
            self.add("label-line", both.text(self.lang).trim_end().into());
        }
        self.say("label-evidence", diagnosis.evidence.clone(), "");
        self.say("label-shared", diagnosis.shared.as_ref().map(|it| self.in_common(it)), "");
    }

    fn in_common(&self, shared: &SharedFeatures) -> Message {
        let words = |name| Message::new(format!("feature-{name}")).text(self.lang);
        let features: Vec<String> = shared.features.iter().map(|it| words(it.name())).collect();
        Message::new("shared-features")
            .counting("failing", shared.failing)
            .with("features", features.join("; "))
            .counting("passing", shared.passing)
            .counting("alike", shared.passing_alike)
    }
}

/// A slow program that is right needs other advice than one that is also wrong.
fn answers_of_a_slow_program(judged: &Judged, small: &Counterexample) -> Vec<Message> {
    if small.result.verdict != Verdict::TimeLimit {
        return Vec::new();
    }
    let before = judged.rows().take_while(|row| !row.result.is_failure());
    let on_given_cases = before.filter(|row| row.result.verdict == Verdict::Accepted).count();
    let passed = on_given_cases + judged.stress.as_ref().map_or(0, |stress| stress.passed);
    let earlier = (passed > 0).then(|| Message::new("slow-earlier").counting("count", passed));
    let this_one = small.result.late_verdict.map(|verdict| match verdict {
        Verdict::Accepted => Message::new("slow-right"),
        other => Message::new("slow-wrong").with("verdict", other),
    });
    earlier.into_iter().chain(this_one).collect()
}

/// What in the solution may lie behind a failure, where the runs cannot tell.
fn hints_on_the_code(small: &Counterexample) -> Vec<&'static str> {
    let mut ids = Vec::new();
    if small.result.verdict == Verdict::MemoryLimit {
        ids.push("hint-stack");
        ids.extend(small.test.puzzle.is_some().then_some("hint-queue"));
    }
    ids.extend(small.passes_in_order.then_some("hint-order"));
    ids
}

/// What in the judging may lie behind it. Each takes a flag or an installation to change.
fn hints_on_the_judging(judged: &Judged, small: &Counterexample) -> Vec<&'static str> {
    let mut ids = Vec::new();
    let result = &small.result;
    let has_worked = judged.limits.is_some_and(|it| result.has_worked_for_over(it.cpu_time / 4));
    if result.verdict == Verdict::TimeLimit && has_worked {
        ids.push("hint-machines");
        let is_pypy = judged.tool.as_deref().is_some_and(|tool| tool.starts_with("pypy"));
        if judged.language == Some("Python") && !is_pypy {
            ids.push("hint-pypy");
        }
    }
    // A program that is refused a file may die without saying so.
    if judged.is_confined && judged.language.is_none() && result.verdict == Verdict::RuntimeError {
        ids.push("hint-sandbox");
    }
    ids
}
