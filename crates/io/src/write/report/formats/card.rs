//! The part of a page that shows one failure, with its picture.

use crate::message::Lang;
use crate::visible::{visible, visible_lines};
use crate::wording::excerpt;
use crate::write::picture::Picture;
use crate::write::report::row::{KeptRow, Status};
use crate::write::report::summary::Finding;
use crate::write::report::writer::Setup;

/// These columns make the heading of a card, and so are not among its facts.
const IN_HEADING: &[&str] = &["id", "solution", "verdict", "change"];

/// One failure, or why one solution fails.
pub(super) struct Card {
    pub(super) title: String,
    pub(super) status: Status,
    pub(super) facts: Vec<(String, String)>,
    pub(super) figure: Option<Illustration>,
}

pub(super) struct Illustration {
    /// It holds nothing of the user's.
    pub(super) svg: String,
    pub(super) caption: String,
}

impl Illustration {
    fn of(picture: &Picture) -> Self {
        Self { svg: picture.to_svg(), caption: picture.caption().join(" ") }
    }
}

impl Card {
    /// An input is set apart from the other facts, whichever language labels it.
    pub(super) fn is_input(label: &str) -> bool {
        Lang::ALL.iter().any(|lang| label.ends_with(lang.word("label-input")))
    }

    pub(super) fn of_row(row: &KeptRow, setup: &Setup) -> Self {
        let places = ["solution", "id"].into_iter().filter_map(|name| setup.place(name));
        let mut names: Vec<String> = places.map(|place| row.shown(place)).collect();
        names.retain(|name| !name.is_empty());

        let mut facts = Vec::new();
        for (place, name) in setup.columns.iter().enumerate() {
            let text = excerpt(&row.shown(place));
            if !text.is_empty() && !IN_HEADING.contains(&name.as_str()) {
                facts.push((name.clone(), text));
            }
        }
        let mut figure = None;
        if let Some(case) = &row.case {
            facts.push(("input".into(), excerpt(&case.to_string())));
            figure = Picture::if_small(case, setup.cap).as_ref().map(Illustration::of);
        }
        Self { title: names.join(" · "), status: row.status, facts, figure }
    }

    pub(super) fn of_finding(finding: &Finding) -> Self {
        let shown = |text: &str| visible_lines(&excerpt(text)).join("\n");
        let facts = finding.facts.iter().map(|(label, text)| (label.to_string(), shown(text)));
        Self {
            title: visible(&finding.title).into_owned(),
            status: finding.status,
            facts: facts.collect(),
            figure: finding.picture.as_ref().map(Illustration::of),
        }
    }
}
