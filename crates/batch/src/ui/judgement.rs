//! What is said after `judge`.

use std::time::Duration;

use ladderpipe_grader::{Error, Judged, Judgement, Unjudged, Verdict};
use ladderpipe_io::report::{Finding, Status, Summary};
use ladderpipe_io::{counted, visible, visible_lines};

use super::messages::{error, listed};

/// The labels of a finding's facts align to the right of this many columns.
const LABEL_WIDTH: usize = 12;

pub(crate) fn unjudged(unjudged: &Unjudged) {
    let advice = match unjudged.error {
        Error::Program(ladderpipe_judge::Error::BrokenTool { is_confined: true, .. }) => {
            "; if it works for you, try --sandbox off"
        }
        _ => "",
    };
    error(format_args!("{}: {}{advice}", unjudged.name, unjudged.error));
}

/// In colour: why each solution fails, and then the scoreboard or the one verdict.
pub(crate) fn judgement_text(judgement: &Judgement, summary: &Summary) -> String {
    // Our own trouble has been told already, as an error.
    let failures = summary.findings.iter().filter(|it| it.status != Verdict::Invalid.into());
    let findings: String = failures.map(finding_text).collect();
    match &judgement.solutions[..] {
        [only] => findings + &verdict_line(only),
        _ => findings + &summary.scoreboard_text(),
    }
}

/// `300 cases: 146 AC, 1 WA, 153 SKIP in 8.20 s`.
pub(crate) fn judgement_line(judgement: &Judgement, summary: &Summary, time: Duration) -> String {
    let subject = match &judgement.solutions[..] {
        [first, _, ..] => {
            let solutions = counted(judgement.solutions.len(), "solution");
            format!("{solutions} on {}", counted(first.cases.len(), "case"))
        }
        _ => counted(judgement.tally().total(), "case"),
    };
    format!("{subject}: {} in {:.2} s", listed(&summary.counts), time.as_secs_f64())
}

fn finding_text(finding: &Finding) -> String {
    let mut text = format!("{}  {}\n\n", finding.status, visible(&finding.title));
    let next_line = format!("\n{:LABEL_WIDTH$}  ", "");
    for (label, fact) in &finding.facts {
        text += &format!("{label:>LABEL_WIDTH$}  {}\n", visible_lines(fact).join(&next_line));
    }
    if let Some(picture) = &finding.picture {
        text += "\n";
        text += &picture.to_text();
    }
    text + "\n"
}

/// The verdict, what it ran with, and what it used.
fn verdict_line(judged: &Judged) -> String {
    let mut line = format!("{}  {}", Status::from(judged.verdict()), visible(&judged.name));
    if let Some(limits) = judged.limits
        && let Some(time) = judged.most_time()
        && let Some(memory_kib) = judged.most_memory_kib()
    {
        if judged.language.is_some()
            && let Some(tool) = &judged.tool
        {
            line += &format!(" ({tool})");
        }
        line += &format!(": passed {} of {}", judged.passed(), judged.cases.len());
        line += &format!("; at most {} ms of {:?}", time.as_millis(), limits.cpu_time);
        line += &format!(", {} MB of {}", memory_kib.div_ceil(1024), limits.memory_mib);
    }
    if let Some(stress) = &judged.stress {
        let passed = counted(stress.passed, "fresh case");
        line += &format!("\nStress with --seed {}: passed {passed}", stress.seed);
    }
    line
}
