//! The report of a judgement: its rows, its scoreboard, and the finding that says why each solution
//! fails.

use std::cmp::Reverse;
use std::io::{self, Write};
use std::sync::Arc;

use ladderpipe_io::report::{Cell, Finding, Row, Setup, Standing, Summary, TableWriter};
use ladderpipe_io::{Lang, Message, Verdict, visible};

use super::judged::{Judged, JudgedCase, Judgement};
use super::trial_of;
use crate::diagnosis::{Counterexample, Diagnosis, NamedMistake, SharedFeatures, SourceLine};
use crate::problem::{AnyProblem, Test};
use crate::running::{expected_words, first_lines};

const COLUMNS: &[&str] = &[
    "id",
    "problem",
    "answer",
    "expected",
    "verdict",
    "detail",
    "solution",
    "time_ms",
    "memory_kib",
    "mistake",
];

impl Judgement {
    /// The title and the columns of its table.
    pub fn setup() -> Setup {
        Setup::new("ladderpipe judge", COLUMNS)
    }

    /// Adds a row for each solution and case. It fails if the table cannot be written.
    pub fn write_rows(&self, table: &mut TableWriter<impl Write>) -> io::Result<()> {
        self.write_rows_where(table, |_, _| true)
    }

    /// The same for a person who also reads the summary: only the rows that it does not tell of.
    pub fn write_notable_rows(&self, table: &mut TableWriter<impl Write>) -> io::Result<()> {
        let tally = self.tally();
        let untold = tally.total()
            - tally.passed()
            - tally.of(Verdict::Skipped)
            - tally.of(Verdict::CompileError);
        let lists_failures = self.solutions.len() == 1 && untold > 1;
        self.write_rows_where(table, |judged, row| match row.result.verdict {
            Verdict::Invalid => judged.trouble.is_none() || row.case.test.is_err(),
            Verdict::CompileError => false,
            _ => lists_failures && row.result.is_failure(),
        })
    }

    /// What its table ends with: why each solution fails and, for a class, the scoreboard.
    pub fn summary(&self, lang: Lang) -> Summary {
        let counts = self.tally().counts();
        let findings = self.solutions.iter().filter_map(|judged| finding(judged, lang)).collect();
        let subtitle = Some(subtitle(&self.problems));
        if let [only] = &self.solutions[..] {
            let headline = format!("{}: {}", visible(&only.name), only.verdict());
            return Summary { subtitle, headline, counts, findings, ..Summary::default() };
        }
        let mut scoreboard: Vec<Standing> = self.solutions.iter().map(standing).collect();
        scoreboard.sort_by_key(|line| {
            let problem = self.problems.iter().position(|it| Some(it.name()) == line.problem);
            (problem, line.verdict, Reverse(line.passed), line.total_time)
        });
        let passing = scoreboard.iter().filter(|line| line.verdict == Verdict::Accepted).count();
        let headline = Message::new("judged-class")
            .counting("passing", passing)
            .counting("solutions", scoreboard.len())
            .text(lang);
        Summary { subtitle, headline, counts, scoreboard, findings, ..Summary::default() }
    }

    fn write_rows_where(
        &self,
        table: &mut TableWriter<impl Write>,
        is_wanted: impl Fn(&Judged, &JudgedCase) -> bool,
    ) -> io::Result<()> {
        for judged in &self.solutions {
            let mut mistake = judged.mistake();
            for row in judged.rows().filter(|row| is_wanted(judged, row)) {
                let on_first_failure = mistake.take_if(|_| row.result.is_failure());
                write_row(&judged.name, row, on_first_failure, table)?;
            }
        }
        Ok(())
    }
}

/// `15684 · 2026-03-02`.
fn subtitle(problems: &[Arc<dyn AnyProblem>]) -> String {
    let names: Vec<String> = problems.iter().map(|it| it.name()).collect();
    let today = chrono::Local::now().date_naive().to_string();
    if names.is_empty() { today } else { format!("{} · {today}", names.join(", ")) }
}

fn write_row(
    solution: &str,
    row: &JudgedCase,
    mistake: Option<&'static str>,
    table: &mut TableWriter<impl Write>,
) -> io::Result<()> {
    let JudgedCase { case, result } = row;
    let test = case.test.as_ref().ok();
    let expected = test.map(expected_words).unwrap_or_default();
    let cells = [
        Cell::Text(&case.id),
        Cell::Text(&case.label),
        Cell::Text(&result.output),
        test.and_then(Test::answer).map_or(Cell::Text(&expected), Cell::Answer),
        Cell::Word(result.verdict.word()),
        Cell::Text(&result.detail),
        Cell::Text(solution),
        Cell::Figure(result.resources.map(|used| used.cpu_time.as_secs_f64() * 1e3), 0),
        Cell::Figure(result.resources.map(|used| used.memory_kib as f64), 0),
        Cell::Word(mistake.unwrap_or_default()),
    ];
    let was_run = result.resources.is_some();
    let case = test.filter(|_| was_run).and_then(Test::case);
    table.add(&Row { cells: &cells, status: result.verdict.into(), case })
}

fn standing(judged: &Judged) -> Standing {
    let first_failure = judged.first_failure().filter(|_| judged.compiler_message.is_none());
    Standing {
        solution: judged.name.clone(),
        verdict: judged.verdict(),
        passed: judged.passed(),
        cases: judged.cases.len(),
        first_failure: first_failure.map(|row| row.case.id.clone()),
        most_time: judged.most_time(),
        most_memory_kib: judged.most_memory_kib(),
        tool: judged.tool.clone(),
        problem: judged.problem().map(AnyProblem::name),
        mistake: judged.mistake(),
        total_time: judged.total_time(),
    }
}

/// An input longer than this is not printed or drawn.
const MOST_INPUT_BYTES: usize = 2100;

/// `None` for a solution that was judged and has not failed.
fn finding(judged: &Judged, lang: Lang) -> Option<Finding> {
    finding_for(Reader::Owner, judged, lang)
}

/// The same for a student's page, with nothing of a private case: not its name, its input or its
/// answer, and nothing that the program has said on it, which could repeat those.
pub(crate) fn finding_for_student(judged: &Judged, lang: Lang) -> Option<Finding> {
    finding_for(Reader::Student, judged, lang)
}

/// Who reads a finding.
#[derive(Clone, Copy, PartialEq)]
enum Reader {
    /// The one who has the cases.
    Owner,
    Student,
}

fn finding_for(reader: Reader, judged: &Judged, lang: Lang) -> Option<Finding> {
    let mut facts = Facts { lang, list: Vec::new() };
    let mut picture = None;
    if let Some(trouble) = &judged.trouble {
        // The cause may quote a checker on a private case, or the teacher's own paths.
        let cause = if reader == Reader::Owner { trouble } else { lang.word("not-your-fault") };
        facts.add("label-not-judged", cause.into());
    } else if let Some(message) = &judged.compiler_message {
        judged.first_failure()?;
        facts.add("label-compiler", message.clone());
        facts.add_diagnosis(&judged.diagnosis);
    } else {
        let failure = judged.first_failure()?;
        let small = judged.counterexample.as_ref()?;
        let may_show = |test: &Test| reader == Reader::Owner || !is_private(judged, test);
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
                line.fault.clear();
            }
        }
        facts.say("label-answers", answers_of_a_slow_program(judged, small), "; ");
        facts.add_diagnosis(&diagnosis);
        facts.say("label-hint", hints(judged, small), "\n");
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
        if small.input.len() > MOST_INPUT_BYTES {
            self.add(label, self.lang.word("input-too-long").into());
        } else {
            self.add(label, small.input.clone());
        }
        self.add("label-printed", small.result.printed.clone());
        let expected =
            if is_a_puzzle { small.expected.clone() } else { first_lines(&small.test.expected) };
        self.add("label-expected", expected);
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

/// What may lie behind a failure, where the runs cannot tell.
fn hints(judged: &Judged, small: &Counterexample) -> Vec<Message> {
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
    if result.verdict == Verdict::MemoryLimit {
        ids.push("hint-stack");
    }
    // A program that is refused a file may die without saying so.
    if judged.is_confined && judged.language.is_none() && result.verdict == Verdict::RuntimeError {
        ids.push("hint-sandbox");
    }
    if small.passes_in_order {
        ids.push("hint-order");
    }
    ids.into_iter().map(Message::new).collect()
}
