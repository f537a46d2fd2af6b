//! Saying why a solution fails.

use ladderpipe_io::report::Finding;
use ladderpipe_io::{Lang, Message, Verdict};

use super::counterexample::Counterexample;
use super::diagnosis::{Diagnosis, NamedMistake, SharedFeatures, SourceLine};
use super::hints::hints;
use super::judged::{Judged, JudgedCase};

/// An input longer than this is not printed or drawn.
const MOST_INPUT_BYTES: usize = 2100;

/// `None` for a solution that was judged and has not failed.
pub(crate) fn finding(judged: &Judged, lang: Lang) -> Option<Finding> {
    let mut facts = Facts { lang, list: Vec::new() };
    let mut picture = None;
    if let Some(trouble) = &judged.trouble {
        facts.add("label-not-judged", trouble.clone());
    } else if let Some(message) = &judged.compiler_message {
        judged.first_failure()?;
        facts.add("label-compiler", message.clone());
        facts.add_diagnosis(&judged.diagnosis);
    } else {
        let failure = judged.first_failure()?;
        let small = judged.counterexample.as_ref()?;
        facts.add_run(failure, small);
        facts.say("label-answers", answers_of_a_slow_program(judged, small), "; ");
        facts.add_diagnosis(&judged.diagnosis);
        facts.say("label-hint", hints(judged, small), "\n");
        if small.input.len() <= MOST_INPUT_BYTES {
            picture = judged.diagnosis.picture_of(small).map(|picture| picture.lang(lang));
        }
    }
    let status = judged.verdict().into();
    Some(Finding { title: judged.name.clone(), status, facts: facts.list, picture })
}

/// Texts with their labels, in one language.
struct Facts {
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

    fn add_run(&mut self, failure: &JudgedCase, small: &Counterexample) {
        self.add("label-failed-on", failure.case.id.clone());
        let first = failure.case.test.as_ref();
        let is_the_first = first.is_ok_and(|first| first.is_same_case_as(&small.test));
        let label = if is_the_first { "label-input" } else { "label-shrunk-input" };
        if small.input.len() > MOST_INPUT_BYTES {
            self.add(label, self.lang.word("input-too-long").into());
        } else {
            self.add(label, small.input.clone());
        }
        self.add("label-printed", small.result.printed.clone());
        self.add("label-expected", small.expected.clone());
        self.add("label-cause", small.result.detail_in(self.lang));
        self.add("label-stderr", small.result.stderr.clone());
    }

    fn add_diagnosis(&mut self, diagnosis: &Diagnosis) {
        for NamedMistake { name, variant } in &diagnosis.mistakes {
            let id = format!("{name}--{variant}");
            self.add("label-mistake", format!("{name}: {}", Message::new(&id).text(self.lang)));
            self.say("label-advice", [Message::new(id + ".advice")], "");
        }
        if let Some(SourceLine { number, text, fault }) = &diagnosis.line {
            let line = Message::new("source-line").with("line", number).with("source", text);
            self.add("label-line", format!("{}\n{fault}", line.text(self.lang)).trim_end().into());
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
