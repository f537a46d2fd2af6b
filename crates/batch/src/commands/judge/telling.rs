//! What `judge` prints: the rows, the scoreboard, and why each solution fails.

use std::time::Duration;

use ladderpipe_core::{Cap, Kind};
use ladderpipe_io::report::{Cell, Columns, Finding, Format, Report, Row, Status, Summary, boxed};
use ladderpipe_io::{Picture, Verdict, visible, visible_lines};

use super::court::Ruling;
use super::trials::Listed;
use super::{Args, Judged};
use crate::exit::{Exit, is_closed_pipe};
use crate::output::Sink;
use crate::tally::{Tally, listed};
use crate::terminal::{self, counted};

pub(super) const COLUMNS: Columns = &[
    "id",
    "problem",
    "answer",
    "expected",
    "verdict",
    "detail",
    "solution",
    "time_ms",
    "memory_kib",
];

/// An input longer than this is not printed or drawn; `--save` has it.
const MOST_INPUT_BYTES: usize = 2100;

pub(super) fn tell(
    args: &Args,
    cases: &[Listed],
    all: &[Judged<'_>],
    (report, mut sink): (Report, Sink),
    time: Duration,
) -> anyhow::Result<Exit> {
    let mut tally = Tally::default();
    all.iter()
        .flat_map(|judged| judged.rows(cases))
        .for_each(|(_, ruling)| tally.add(ruling.verdict));
    let passing = all.iter().filter(|judged| judged.verdict(cases) == Verdict::Accepted).count();
    let headline = match all {
        [only] => format!("{}: {}", only.solution.shown(), only.verdict(cases)),
        _ => format!("{passing} of {} pass", counted(all.len() as u64, "solution")),
    };
    let scoreboard = if all.len() > 1 {
        scoreboard(cases, all, |verdict| verdict.to_string())
    } else {
        Vec::new()
    };
    let summary = Summary {
        headline,
        counts: tally.counts(),
        scoreboard,
        findings: all.iter().filter_map(|judged| judged.finding(cases)).collect(),
    };

    // A person wants the verdict and the reason, and of the rows only what those do not tell.
    let is_for_person =
        args.destination.format() == Format::Table && args.destination.file().is_none();
    let failures = tally.total()
        - tally.passed()
        - tally.of(Verdict::Skipped)
        - tally.of(Verdict::CompileError);
    let is_wanted = |ruling: &Ruling| match ruling.verdict {
        _ if !is_for_person => true,
        Verdict::Invalid => true,
        Verdict::CompileError => false,
        _ => ruling.is_failure() && all.len() == 1 && failures > 1,
    };
    let story = story(cases, all, &summary);
    let written = sink.table(&report, &summary, |add| {
        for judged in all {
            judged
                .rows(cases)
                .filter(|(_, ruling)| is_wanted(ruling))
                .for_each(|(case, ruling)| add_row(judged, case, ruling, add));
        }
    });
    let told = written.and_then(|()| {
        if is_for_person { sink.with(|out| writeln!(out, "{story}")) } else { Ok(()) }
    });
    match told.and_then(|()| sink.finish()) {
        Err(error) if is_closed_pipe(&error) => return Ok(tally.exit()),
        finished => finished?,
    }
    if !is_for_person && (!terminal::is_quiet() || !summary.findings.is_empty()) {
        terminal::say(story);
    }
    let rows = if all.len() == 1 {
        counted(tally.total(), "case")
    } else {
        format!(
            "{} on {}",
            counted(all.len() as u64, "solution"),
            counted(cases.len() as u64, "case")
        )
    };
    terminal::note(format_args!(
        "{rows}: {} in {:.2} s",
        listed(&summary.counts),
        time.as_secs_f64()
    ));
    Ok(tally.exit())
}

fn add_row(judged: &Judged<'_>, case: &Listed, ruling: &Ruling, add: &mut dyn FnMut(&Row<'_>)) {
    let trial = case.trial.as_ref().ok();
    let cells = [
        Cell::Text(&case.id),
        Cell::Word(case.kind.map_or("", Kind::name)),
        Cell::Text(&ruling.said),
        Cell::answer(trial.map(|trial| &trial.answer)),
        Cell::Word(ruling.verdict.word()),
        Cell::Text(&ruling.detail),
        Cell::Text(&judged.solution.name),
        Cell::Figure(ruling.usage.map(|(time, _)| time.as_secs_f64() * 1e3), 0),
        Cell::Figure(ruling.usage.map(|(_, kib)| kib as f64), 0),
    ];
    let case = trial.filter(|_| ruling.usage.is_some()).map(|trial| &trial.case);
    add(&Row { cells: &cells, status: ruling.verdict.into(), case });
}

/// The best first.
fn scoreboard(
    cases: &[Listed],
    all: &[Judged<'_>],
    show: fn(Verdict) -> String,
) -> Vec<Vec<String>> {
    let mut ranked: Vec<&Judged<'_>> = all.iter().collect();
    ranked.sort_by_key(|judged| {
        (judged.verdict(cases) != Verdict::Accepted, std::cmp::Reverse(judged.passed()))
    });
    let line = |judged: &Judged<'_>| {
        let [time, memory] = judged.peak().map_or_else(Default::default, |(time, kib)| {
            [time.as_millis().to_string(), kib.to_string()]
        });
        let first_failure = judged
            .first_failure(cases)
            .filter(|_| judged.program.is_ok())
            .map(|(case, _)| visible(&case.id).into_owned());
        let tool = judged
            .program
            .as_ref()
            .map(|program| visible(program.tool()).into_owned())
            .unwrap_or_default();
        vec![
            judged.solution.shown(),
            show(judged.verdict(cases)),
            format!("{}/{}", judged.passed(), cases.len()),
            first_failure.unwrap_or_default(),
            time,
            memory,
            tool,
        ]
    };
    let header = ["solution", "verdict", "passed", "first failure", "max ms", "max KiB", "with"]
        .map(String::from)
        .into();
    [header].into_iter().chain(ranked.into_iter().map(line)).collect()
}

/// For a terminal, in colour: the findings, then the scoreboard or the one verdict.
fn story(cases: &[Listed], all: &[Judged<'_>], summary: &Summary) -> String {
    let mut text = String::new();
    for Finding { title, status, facts, picture } in &summary.findings {
        text += &format!("{status}  {}\n\n", visible(title));
        for (label, fact) in facts {
            let lines = visible_lines(fact);
            text += &format!("{label:>12}  {}\n", lines.join(&format!("\n{:14}", "")));
        }
        text += &picture
            .as_ref()
            .map_or_else(|| "\n".to_owned(), |picture| format!("\n{}\n", picture.to_text()));
    }
    match all {
        [only] => text + &only.line(cases),
        _ => {
            text + &boxed(
                &scoreboard(cases, all, |verdict| Status::from(verdict).to_string()),
                true,
            )
        }
    }
}

impl Judged<'_> {
    /// That of its first failure. A solution that could be run on no case has not passed.
    fn verdict(&self, cases: &[Listed]) -> Verdict {
        let unblamed = if self.passed() == 0 { Verdict::Invalid } else { Verdict::Accepted };
        self.first_failure(cases).map_or(unblamed, |(_, ruling)| ruling.verdict)
    }

    fn passed(&self) -> usize {
        self.rulings.iter().filter(|ruling| ruling.verdict == Verdict::Accepted).count()
    }

    /// The most time and the most memory that any case took.
    fn peak(&self) -> Option<(Duration, u64)> {
        self.rulings
            .iter()
            .filter_map(|ruling| ruling.usage)
            .reduce(|a, b| (a.0.max(b.0), a.1.max(b.1)))
    }

    /// The verdict, what it ran with, and what it used.
    fn line(&self, cases: &[Listed]) -> String {
        let mut line = format!("{}  {}", Status::from(self.verdict(cases)), self.solution.shown());
        if let (Ok(program), Some(limits), Some((time, kib))) =
            (&self.program, self.limits, self.peak())
        {
            let with =
                program.language().map(|_| format!(" ({})", program.tool())).unwrap_or_default();
            let used = format!(
                "{} ms of {:?}, {} MB of {}",
                time.as_millis(),
                limits.cpu_time,
                kib.div_ceil(1024),
                limits.memory_mib
            );
            line += &format!("{with}: passed {} of {}; at most {used}", self.passed(), cases.len());
        }
        if let Some(stress) = &self.stress {
            line += &format!(
                "\nStress with --seed {}: passed {}",
                stress.seed,
                counted(stress.passed, "fresh case")
            );
        }
        line
    }

    fn finding(&self, cases: &[Listed]) -> Option<Finding> {
        let (case, first) = self.first_failure(cases)?;
        let (title, status) = (self.solution.name.clone(), first.verdict.into());
        let (program, (trial, ruling)) = match &self.program {
            Ok(program) => (program, self.counterexample.as_ref()?),
            Err(complaint) => {
                return Some(Finding {
                    title,
                    status,
                    facts: vec![("compiler", complaint.clone())],
                    picture: None,
                });
            }
        };
        let original = case.trial.as_ref().ok()?;
        let family =
            original.family.map(|family| format!(": {}", family.about())).unwrap_or_default();
        let is_shown = trial.input.len() <= MOST_INPUT_BYTES;
        let hint = match ruling.verdict {
            Verdict::TimeLimit if program.tool() == "python3" => {
                "this ran on CPython, and most accepted solutions ran on PyPy; install pypy3 and it is used"
            }
            Verdict::WrongAnswer if trial.input != trial.case.to_string() => {
                "it is right on the same rungs listed from the top down; the statement allows any order"
            }
            _ => "",
        };
        let facts = [
            ("failed on", format!("{}{family}", case.id)),
            (
                if trial.case == original.case { "input" } else { "shrunk input" },
                if is_shown {
                    trial.input.clone()
                } else {
                    "too long to show; --save FILE writes it".into()
                },
            ),
            ("it printed", ruling.said.clone()),
            ("right answer", trial.answer.to_string()),
            ("cause", ruling.detail.clone()),
            ("stderr", ruling.stderr.clone()),
            ("hint", hint.to_owned()),
        ];
        let is_drawn =
            is_shown && matches!(ruling.verdict, Verdict::WrongAnswer | Verdict::RuntimeError);
        let picture = is_drawn.then(|| Picture::new(&trial.case, Cap::STATEMENT, None));
        Some(Finding {
            title,
            status,
            facts: facts.into_iter().filter(|(_, fact)| !fact.is_empty()).collect(),
            picture,
        })
    }
}
