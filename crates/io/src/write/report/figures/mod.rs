//! The figures of a bench for a person: on a terminal, and on a page with plots.

mod axis;
mod charts;
mod page;
mod plot;
mod series;
mod terminal;

pub(super) use page::FiguresPage;
pub(super) use terminal::TerminalFigures;
