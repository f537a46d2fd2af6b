//! A ladder with its added rungs, and where each line ends without them and with them.

mod diagram;
mod repair;
mod svg;
mod text;

use ladderpipe_core::Answer;

pub(super) use self::diagram::Diagram;
pub(super) use self::repair::Remedy;
use super::drawing::{Drawing, Svg, View};

impl Drawing for Diagram {
    fn answer(&self) -> Option<&Answer> {
        self.answer.as_ref()
    }

    fn caption(&self, view: View) -> Vec<String> {
        self.sentences().iter().map(|sentence| sentence.text(view.lang)).collect()
    }

    fn text(&self, view: View) -> String {
        text::draw_text(self, view.lang)
    }

    fn svg(&self, view: View) -> Svg {
        svg::draw_svg(self, view.lang)
    }
}
