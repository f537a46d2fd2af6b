//! The report of a judgement: its rows and its scoreboard.

use std::cmp::Reverse;
use std::io::{self, Write};

use ladderpipe_io::report::{Cell, Row, Sentence, Setup, Standing, Summary, TableWriter};
use ladderpipe_io::{Lang, Message, Verdict};

use super::finding::finding;
use super::judged::{Judged, JudgedCase, Judgement};
use crate::problem::{AnyProblem, Test};
use crate::running::expected_words;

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
        Setup { shows_only_failures: true, ..Setup::new("ladderpipe judge", COLUMNS) }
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
        let problems: Vec<String> = self.problems.iter().map(|problem| problem.name()).collect();
        let summary =
            Summary { subtitle: Some(problems.join(", ")), counts, findings, ..Summary::default() };
        if let [only] = &self.solutions[..] {
            let headline = Message::verbatim(only.verdict()).about(&only.name);
            return Summary { headline, ..summary };
        }
        let mut scoreboard: Vec<Standing> = self.solutions.iter().map(standing).collect();
        scoreboard.sort_by_key(|line| {
            let problem = self.problems.iter().position(|it| Some(it.name()) == line.problem);
            (problem, line.verdict, Reverse(line.passed), line.total_time)
        });
        let passing = scoreboard.iter().filter(|line| line.verdict == Verdict::Accepted).count();
        let headline = Message::new("judged-class")
            .counting("passing", passing)
            .counting("solutions", scoreboard.len());
        Summary { headline, scoreboard, ..summary }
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

impl Judged {
    /// The case that its finding shows: the smallest that fails or, since a puzzle is shrunk to an
    /// input with no id, the first.
    pub fn failure_to_run_again(&self) -> Option<&JudgedCase> {
        let shown = &self.counterexample.as_ref()?.test;
        let is_shown =
            |row: &&JudgedCase| row.case.test.as_ref().is_ok_and(|it| it.is_same_case_as(shown));
        self.rows().find(is_shown).filter(|_| shown.case().is_none()).or(self.first_failure())
    }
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
    let message = result.cause_and_remedy();
    let detail = Sentence { english: result.detail.to_string(), message };
    let cells = [
        Cell::Text(&case.id),
        Cell::Text(&case.label),
        Cell::Text(&result.output),
        test.and_then(Test::answer).map_or(Cell::Text(&expected), Cell::Answer),
        Cell::Word(result.verdict.word()),
        Cell::Sentence(&detail),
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
