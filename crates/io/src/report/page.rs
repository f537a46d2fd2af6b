//! What every page of a table says first: what was run and when, how it went, and its warnings.

use ladderpipe_messages::{Lang, Message};

use super::summary::Summary;
use super::writer::Setup;
use crate::wording::visible;

const SOURCES_NAMED: usize = 5;
const WARNINGS_LISTED: usize = 1000;
/// More warnings than this are folded away, so that they do not bury the results.
const WARNINGS_IN_SIGHT: usize = 5;

/// A template has it as `page`, for `page.html` and `heading.html`.
pub(super) struct Page {
    pub(super) lang: Lang,
    /// The sources, the problems and the date.
    pub(super) facts: Vec<String>,
    pub(super) headline: String,
    pub(super) warnings: Vec<String>,
    pub(super) warning_count: u64,
}

impl Page {
    pub(super) fn of(setup: &Setup, summary: &Summary) -> Self {
        let mut sources: Vec<_> = setup.sources.iter().take(SOURCES_NAMED).cloned().collect();
        if setup.sources.len() > SOURCES_NAMED {
            sources.push("…".into());
        }
        let facts = [Some(sources.join(", ")), summary.subtitle.clone(), setup.date.clone()];
        let facts = facts.into_iter().flatten().filter(|fact| !fact.is_empty());
        let said = |message: &Message| visible(&message.text(setup.lang)).into_owned();
        Self {
            lang: setup.lang,
            facts: facts.map(|fact| visible(&fact).into_owned()).collect(),
            headline: said(&summary.headline),
            warnings: summary.warnings.iter().take(WARNINGS_LISTED).map(said).collect(),
            warning_count: summary.warnings.len() as u64,
        }
    }

    pub(super) fn has_warnings_in_sight(&self) -> bool {
        self.warnings.len() <= WARNINGS_IN_SIGHT
    }

    pub(super) fn warnings_heading(&self) -> String {
        Message::new("page-warnings").counting("count", self.warning_count).text(self.lang)
    }
}
