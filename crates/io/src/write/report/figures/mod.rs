//! The figures of a bench for a person: on a terminal, and on a page with plots.

mod axis;
mod charts;
mod gather;
mod page;
mod plot;
mod series;
mod terminal;

use super::layout::Layout;
use super::setup::{FormatOptions, Setup};
use gather::AllFigures;

pub(super) use series::are_figures;

pub(super) fn terminal_layout(setup: Setup, options: FormatOptions) -> Box<dyn Layout> {
    Box::new(AllFigures::new(setup, move |figures, _| Ok(terminal::draw(figures, options.colour))))
}

pub(super) fn page_layout(setup: Setup) -> Box<dyn Layout> {
    Box::new(AllFigures::new(setup, move |figures, summary| page::draw(figures, &setup, summary)))
}
