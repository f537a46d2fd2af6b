//! What is said after `judge`.

use std::time::Duration;

use ladderpipe_grader::{Error, Judged, Judgement, Lang, Unjudged, Verdict};
use ladderpipe_io::report::{Finding, Status, Summary};
use ladderpipe_io::{Message, aligned_right, visible, visible_lines};

use super::messages::{error, lang, listed};
use super::screen::folded;

/// The languages whose programs run in a JVM.
const IN_A_JVM: &[&str] = &["Java", "Kotlin"];

/// Says each reason for which solutions were not judged, once. The gradebook tells of the files of
/// a class that are for no problem.
pub(crate) fn unjudged(judgement: &Judgement, is_class: bool) {
    let is_told = |one: &&Unjudged| !(is_class && matches!(one.error, Error::Unplaced(_)));
    let mut names_by_reason: Vec<(Message, Vec<&str>)> = Vec::new();
    for one in judgement.unjudged.iter().filter(is_told) {
        let reason = reason_for(&one.error);
        match names_by_reason.iter_mut().find(|(other, _)| *other == reason) {
            Some((_, names)) => names.push(&one.name),
            None => names_by_reason.push((reason, vec![&one.name])),
        }
    }
    for (reason, names) in names_by_reason {
        match names[..] {
            [first, _, _, _, ..] => {
                let several = Message::new("unjudged-several").with("first", first);
                error(several.counting("more", names.len() - 1).saying("reason", reason));
            }
            _ => names.iter().for_each(|name| error(reason.clone().about(name))),
        }
    }
}

fn reason_for(error: &Error) -> Message {
    match error {
        Error::Program(ladderpipe_runner::Error::BrokenTool { is_confined: true, .. }) => {
            Message::new("unjudged-in-sandbox").saying("reason", error.message())
        }
        _ => error.message(),
    }
}

/// In colour: why each solution fails, and then the scoreboard or the one verdict.
///
/// It is laid out for `width` if it is going to a terminal.
pub(crate) fn judgement_text(
    judgement: &Judgement,
    summary: &Summary,
    width: Option<usize>,
) -> String {
    let findings = findings_text(summary, width);
    match &judgement.solutions[..] {
        [only] => findings + &verdict_lines(only, lang()),
        _ => findings + &summary.scoreboard_text(width),
    }
}

/// The same with only the findings.
pub(crate) fn findings_text(summary: &Summary, width: Option<usize>) -> String {
    // Our own trouble has been told already, as an error.
    let failures = summary.findings.iter().filter(|it| it.status != Verdict::Invalid.into());
    failures.map(|finding| finding_text(finding, width)).collect()
}

/// `300 cases: 146 AC, 1 WA, 153 SKIP in 8.20 s`, after a word on whether start-up was timed.
pub(crate) fn judgement_line(judgement: &Judgement, time: Duration) -> Message {
    let (subject, counts) = match judgement.solutions.len() {
        1 => {
            let cases = judgement.tally().total() as usize;
            (Message::new("judged-cases").counting("cases", cases), judgement.tally())
        }
        count => (
            Message::new("judged-solutions").counting("solutions", count),
            judgement.solution_tally(),
        ),
    };
    let totals = subject
        .with("counts", listed(&counts.counts()))
        .with("seconds", format_args!("{:.2}", time.as_secs_f64()));
    Message::joined(how_timed(judgement).into_iter().chain([totals]), "\n")
}

fn how_timed(judgement: &Judgement) -> Option<Message> {
    let warm_cases: usize = judgement.solutions.iter().map(Judged::warm_cases).sum();
    if warm_cases > 0 {
        return Some(Message::new("judged-warm").counting("count", warm_cases));
    }
    let is_in_a_jvm = |judged: &Judged| judged.language.is_some_and(|it| IN_A_JVM.contains(&it));
    judgement.solutions.iter().any(is_in_a_jvm).then(|| Message::new("judged-fresh"))
}

/// The verdict, what it ran with, and what it used.
fn verdict_lines(judged: &Judged, lang: Lang) -> String {
    let verdict = judged.verdict();
    let mut text = format!("{}  {}", Status::from(verdict), visible(&judged.name));
    if judged.language.is_some()
        && let Some(tool) = &judged.tool
    {
        text += &format!(" ({tool})");
    }
    text += ": ";
    text += &Message::new(format!("verdict-{verdict}")).text(lang);
    for message in [judged.usage(), stress(judged)].into_iter().flatten() {
        text += &format!("\n    {}", message.text(lang));
    }
    text
}

fn stress(judged: &Judged) -> Option<Message> {
    let stress = judged.stress.as_ref()?;
    Some(Message::new("judged-stress").with("seed", stress.seed).counting("count", stress.passed))
}

/// The labels of a finding's facts align to the right of this many columns.
const LABEL_WIDTH: usize = 12;
const MARGIN: usize = LABEL_WIDTH + 2;

/// The picture comes first, so that a tall one does not scroll the facts away. One that is too wide
/// is left out.
fn finding_text(finding: &Finding, width: Option<usize>) -> String {
    let mut text = format!("{}  {}\n\n", finding.status, visible(&finding.title));
    let columns = width.unwrap_or(usize::MAX);
    if let Some(picture) = &finding.picture
        && let Some(drawing) = picture.to_text_within(columns)
    {
        text += &format!("{drawing}\n{}\n\n", picture.caption_within(columns).join("\n"));
    }
    let next_line = format!("\n{:MARGIN$}", "");
    let room = width.map(|width| width.saturating_sub(MARGIN));
    for (label, fact) in &finding.facts {
        let fact = folded(&visible_lines(fact).join("\n"), room).replace('\n', &next_line);
        text += &format!("{}  {fact}\n", aligned_right(label, LABEL_WIDTH));
    }
    text + "\n"
}
