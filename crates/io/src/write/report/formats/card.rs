//! The part of a page that shows one failure, with its picture.

use ladderpipe_core::{Cap, Case};

use crate::message::Lang;
use crate::visible::{visible, visible_lines};
use crate::wording::excerpt;
use crate::write::picture::Picture;
use crate::write::report::gather::KeptRow;
use crate::write::report::row::Status;
use crate::write::report::setup::Setup;
use crate::write::report::summary::Finding;

/// These columns make the heading of a card, and so are not among its facts.
const IN_HEADING: &[&str] = &["id", "solution", "verdict", "change"];

/// One failure, or why one solution fails.
pub(super) struct Card {
    pub(super) title: String,
    pub(super) status: Status,
    pub(super) facts: Vec<(&'static str, String)>,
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
        for (place, &name) in setup.columns.iter().enumerate() {
            let text = excerpt(&row.shown(place));
            if !text.is_empty() && !IN_HEADING.contains(&name) {
                facts.push((name, text));
            }
        }
        let mut figure = None;
        if let Some(case) = &row.case {
            facts.push(("input", excerpt(&case.to_string())));
            if is_drawn(case, setup.cap) {
                figure = Some(Illustration::of(&Picture::new(case, setup.cap, None)));
            }
        }
        Self { title: names.join(" · "), status: row.status, facts, figure }
    }

    pub(super) fn of_finding(finding: &Finding) -> Self {
        let shown = |text: &str| visible_lines(&excerpt(text)).join("\n");
        Self {
            title: visible(&finding.title).into_owned(),
            status: finding.status,
            facts: finding.facts.iter().map(|(label, text)| (*label, shown(text))).collect(),
            figure: finding.picture.as_ref().map(Illustration::of),
        }
    }
}

/// Whether the picture is small and sure to come quickly. With no time-out, it never varies.
fn is_drawn(case: &Case, cap: Cap) -> bool {
    match case {
        Case::Ladder(ladder) => {
            ladder.rows() <= 40 && (ladder.lines() <= 10 || cap <= Cap::STATEMENT)
        }
        Case::Pipe(grid) => grid.side() <= 32,
        _ => false,
    }
}
