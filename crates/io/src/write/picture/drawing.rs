//! What the drawing of each problem gives, and the SVG that they share.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};
use ladderpipe_core::Answer;

use crate::message::Lang;

/// For what the solution adds: rungs, or a route.
pub(super) const HIGHLIGHT: Style = AnsiColor::Green.on_default().bold();
/// For a line that ends elsewhere, and for what breaks a rule.
pub(super) const WRONG: Style = AnsiColor::Red.on_default().bold();
pub(super) const FAINT: Style = Style::new().dimmed();

/// How a picture is to be shown.
#[derive(Clone, Copy, Default)]
pub(super) struct View {
    pub(super) lang: Lang,
    /// Whether a cell of a grid shows its three counts, and not their sum.
    pub(super) by_heading: bool,
}

pub(super) trait Drawing: Send + Sync {
    fn answer(&self) -> Option<&Answer>;
    fn caption(&self, view: View) -> Vec<String>;
    fn text(&self, view: View) -> String;
    fn svg(&self, view: View) -> Svg;
}

/// The inside of an `<svg>` element, and its size.
#[derive(Default)]
pub(super) struct Svg {
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) elements: String,
}

impl Svg {
    /// Adds text, centred on `x`. `class` may be empty.
    pub(super) fn label(&mut self, x: usize, y: usize, class: &str, text: impl Display) {
        let class = if class.is_empty() { String::new() } else { format!(" class=\"{class}\"") };
        self.elements += &format!("<text x=\"{x}\" y=\"{y}\"{class}>{text}</text>");
    }

    pub(super) fn path(&mut self, class: &str, steps: impl IntoIterator<Item = String>) {
        let steps: String = steps.into_iter().collect();
        self.elements += &format!("<path class=\"{class}\" d=\"{steps}\"/>");
    }
}
