//! The page that one student gets.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use askama::Template;

use super::html::Card;
use super::row::Status;
use super::summary::Finding;
use crate::message::{Lang, Message};
use crate::verdict::Verdict;
use crate::wording::visible;

/// Every such page has a title that starts so, within this many bytes.
const TITLE: &str = "ladderpipe feedback";
const HEAD_BYTES: u64 = 1024;

/// All that one student is told.
pub struct FeedbackPage {
    /// That of its texts.
    pub lang: Lang,
    /// Whose it is.
    pub student: String,
    /// The problems and the date.
    pub subtitle: String,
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
    /// The score, and what the solution used.
    pub lines: Vec<String>,
    /// Why it fails.
    pub finding: Option<Finding>,
}

#[derive(Template)]
#[template(path = "feedback.html")]
struct Document<'a> {
    title: String,
    lang: Lang,
    student: String,
    subtitle: &'a str,
    parts: Vec<ShownPart<'a>>,
    notes: Vec<String>,
}

struct ShownPart<'a> {
    status: Status,
    heading: String,
    lines: &'a [String],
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
            subtitle: &self.subtitle,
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
            lines: &self.lines,
            solution: self.solution.as_deref().map(|name| visible(name).into_owned()),
            card: self.finding.as_ref().map(Card::of_finding),
        }
    }
}

/// Whether the file is a page that an earlier run has written.
pub fn is_feedback_page(path: &Path) -> bool {
    let mut head = Vec::new();
    let is_read = path.is_file()
        && File::open(path).and_then(|file| file.take(HEAD_BYTES).read_to_end(&mut head)).is_ok();
    is_read && String::from_utf8_lossy(&head).contains(&format!("<title>{TITLE}"))
}
