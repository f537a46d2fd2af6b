//! The page that one student gets.

use std::io;

use askama::Template;

use super::html::Card;
use super::row::Status;
use super::summary::Finding;
use crate::verdict::Verdict;
use crate::wording::visible;
use ladderpipe_messages::{Lang, Message};

/// A later run knows a page for ours by this start of its title.
const TITLE: &str = "ladderpipe feedback";

/// All that one student is told.
pub struct FeedbackPage {
    /// That of its texts.
    pub lang: Lang,
    /// Whose it is.
    pub student: String,
    /// The problems.
    pub subtitle: String,
    /// The mean of the scores, in a sentence, if there are several.
    pub total: Option<String>,
    /// One for each problem.
    pub parts: Vec<FeedbackPart>,
    /// What follows those.
    pub notes: Vec<String>,
}

/// How a student did on one problem.
pub struct FeedbackPart {
    /// The problem, as its heading names it.
    pub problem: String,
    /// That of the solution, or `MISSING`.
    pub verdict: Verdict,
    /// The name of the solution that counts.
    pub solution: Option<String>,
    /// The score, in a sentence that says how it came about.
    pub score: String,
    /// The cases that the solution passed, and what it used.
    pub usage: Option<String>,
    /// Why it fails.
    pub finding: Option<Finding>,
}

#[derive(Template)]
#[template(path = "feedback.html")]
struct Document<'a> {
    title: String,
    lang: Lang,
    student: String,
    subtitle: String,
    total: Option<&'a str>,
    parts: Vec<ShownPart<'a>>,
    notes: Vec<String>,
}

struct ShownPart<'a> {
    status: Status,
    heading: String,
    score: &'a str,
    usage: Option<&'a str>,
    solution: Option<String>,
    card: Option<Card>,
}

impl FeedbackPage {
    /// One self-contained page. It fails only if the template does.
    pub fn to_html(&self) -> io::Result<String> {
        let student = visible(&self.student).into_owned();
        let document = Document {
            title: format!("{TITLE}: {student}"),
            lang: self.lang,
            student,
            subtitle: visible(&self.subtitle).into_owned(),
            total: self.total.as_deref(),
            parts: self.parts.iter().map(|part| part.shown(self.lang)).collect(),
            notes: self.notes.iter().map(|note| visible(note).into_owned()).collect(),
        };
        Ok(document.render().map_err(io::Error::other)? + "\n")
    }
}

impl FeedbackPart {
    fn shown(&self, lang: Lang) -> ShownPart<'_> {
        let verdict = Message::new(format!("verdict-{}", self.verdict)).text(lang);
        ShownPart {
            status: self.verdict.into(),
            heading: format!("{}: {verdict}", visible(&self.problem)),
            score: &self.score,
            usage: self.usage.as_deref(),
            solution: self.solution.as_deref().map(|name| visible(name).into_owned()),
            card: self.finding.as_ref().map(Card::of_finding),
        }
    }
}
