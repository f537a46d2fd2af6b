//! A grid with its walls, the number of routes to each cell, and one route.

mod board;
mod svg;
mod text;

use ladderpipe_core::Answer;

pub(super) use self::board::Board;
use super::drawing::{Drawing, Svg, View};

impl Drawing for Board {
    fn answer(&self) -> Option<&Answer> {
        self.answer.as_ref()
    }

    fn caption(&self, view: View) -> Vec<String> {
        self.sentences(view).iter().map(|sentence| sentence.text(view.lang)).collect()
    }

    fn text(&self, view: View) -> String {
        text::draw_text(self, view)
    }

    fn svg(&self, view: View) -> Svg {
        svg::draw_svg(self, view)
    }
}
