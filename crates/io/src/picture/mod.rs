//! A case and its answer, drawn for a terminal or as SVG. Both read without colour.
//!
//! This is the only part of the reports that tells one puzzle from another. Each has a file with
//! its [`Drawing`], and [`Picture`] chooses among them.

mod ladder;
mod pipe;

use std::fmt::Display;
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use ladderpipe_core::{Answer, Cap, Case, Misstep, Solver};
use unicode_width::UnicodeWidthStr;

use self::ladder::{Diagram, Remedy};
use self::pipe::Board;
use ladderpipe_messages::Lang;

/// A drawing of a case that shows why its answer is what it is.
pub struct Picture {
    drawing: Box<dyn Drawing>,
    view: View,
}

const STYLE: &str = include_str!("../../templates/picture.css");

impl Picture {
    /// Solves the case under `cap`. If a ladder's answer is -1, it looks past the cap to say why.
    ///
    /// Each search may take `timeout`. Past 10 lines the search past the cap may never end, so it
    /// gets at most two seconds, and without a `timeout` it is not made.
    pub fn new(case: &Case, cap: Cap, timeout: Option<Duration>) -> Self {
        Self::draw(case, cap, timeout, None)
    }

    /// `None` unless it is small and sure to come quickly. With no time-out, it never varies.
    pub(crate) fn if_small(case: &Case, cap: Cap) -> Option<Self> {
        let is_small = match case {
            Case::Ladder(ladder) => {
                ladder.rows() <= 40 && (ladder.lines() <= 10 || cap <= Cap::STATEMENT)
            }
            Case::Pipe(grid) => grid.side() <= 32,
        };
        is_small.then(|| Self::new(case, cap, None))
    }

    /// Shows what a wrong program does on a case within the statement's bounds, in place of what
    /// a right one does.
    pub fn of_misstep(case: &Case, misstep: &Misstep) -> Self {
        Self::draw(case, Cap::STATEMENT, None, Some(misstep))
    }

    /// Sets the language of its words.
    #[must_use]
    pub fn lang(mut self, lang: Lang) -> Self {
        self.view.lang = lang;
        self
    }

    /// Sets whether each cell of a grid shows its counts across, down and diagonal, or their sum.
    #[must_use]
    pub fn by_heading(mut self, by_heading: bool) -> Self {
        self.view.by_heading = by_heading;
        self
    }

    fn draw(case: &Case, cap: Cap, timeout: Option<Duration>, misstep: Option<&Misstep>) -> Self {
        let mut solver = Solver::new().cap(cap).witness(true);
        if let Some(timeout) = timeout {
            solver = solver.timeout(timeout);
        }
        let drawing: Box<dyn Drawing> = match case {
            Case::Ladder(ladder) => {
                let rungs = match misstep {
                    Some(Misstep::Rungs(rungs)) => Some(rungs.as_slice()),
                    _ => None,
                };
                Box::new(Diagram::new(ladder, Remedy::of(ladder, solver, cap, timeout), rungs))
            }
            Case::Pipe(grid) => Box::new(Board::new(grid, solver, misstep)),
        };
        Self { drawing, view: View::default() }
    }

    /// The answer, unless the search ran out of time.
    pub fn answer(&self) -> Option<&Answer> {
        self.drawing.answer()
    }

    /// A few sentences on the answer.
    pub fn caption(&self) -> Vec<String> {
        self.drawing.caption(self.view)
    }

    /// The drawing alone, in ANSI colours and in at most `width` columns. A grid that is too wide
    /// is drawn without its counts. It goes with [`Self::caption_within`].
    pub fn to_text_within(&self, width: usize) -> Option<String> {
        self.view_within(width).map(|view| self.drawing.text(view))
    }

    /// The caption for [`Self::to_text_within`], which speaks of no counts that are not drawn. Its
    /// sentences are not wrapped.
    pub fn caption_within(&self, width: usize) -> Vec<String> {
        self.drawing.caption(self.view_within(width).unwrap_or(self.view.narrow()))
    }

    fn view_within(&self, width: usize) -> Option<View> {
        let fits = |view: &View| self.drawing.text(*view).lines().all(|it| columns_of(it) <= width);
        [self.view, self.view.narrow()].into_iter().find(fits)
    }

    /// The drawing and the caption, in ANSI colours.
    pub fn to_text(&self) -> String {
        format!("{}\n{}\n", self.drawing.text(self.view), self.caption().join("\n"))
    }

    /// The drawing as an `<svg>` element, for a file or a page, in light and dark.
    pub fn to_svg(&self) -> String {
        let Svg { width, height, elements } = self.drawing.svg(self.view);
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"lp\" role=\"img\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\"><title>{}</title><style>{STYLE}</style>\
             <rect class=\"paper\" width=\"{width}\" height=\"{height}\"/>{elements}</svg>\n",
            self.caption().join(" ")
        )
    }
}

/// For what the solution adds: rungs, or a route.
const HIGHLIGHT: Style = AnsiColor::Green.on_default().bold();
/// For a line that ends elsewhere, and for what breaks a rule.
const WRONG: Style = AnsiColor::Red.on_default().bold();
const FAINT: Style = Style::new().dimmed();

/// How a picture is to be shown.
#[derive(Clone, Copy, Default)]
struct View {
    lang: Lang,
    /// Whether a cell of a grid shows its three counts, and not their sum.
    by_heading: bool,
    /// Whether a grid is drawn without its counts, to save room.
    is_narrow: bool,
}

impl View {
    fn narrow(self) -> Self {
        Self { is_narrow: true, ..self }
    }
}

/// The columns that a line takes on a terminal. Each of its colours runs from an escape to an `m`.
fn columns_of(line: &str) -> usize {
    let mut pieces = line.split('\x1b');
    let first = pieces.next().unwrap_or_default();
    let others = pieces.filter_map(|piece| Some(piece.split_once('m')?.1));
    first.width() + others.map(str::width).sum::<usize>()
}

trait Drawing: Send + Sync {
    fn answer(&self) -> Option<&Answer>;
    fn caption(&self, view: View) -> Vec<String>;
    fn text(&self, view: View) -> String;
    fn svg(&self, view: View) -> Svg;
}

/// The inside of an `<svg>` element, and its size.
#[derive(Default)]
struct Svg {
    width: usize,
    height: usize,
    elements: String,
}

impl Svg {
    /// Adds text, centred on `x`. `class` may be empty.
    fn label(&mut self, x: usize, y: usize, class: &str, text: impl Display) {
        let class = if class.is_empty() { String::new() } else { format!(" class=\"{class}\"") };
        self.elements += &format!("<text x=\"{x}\" y=\"{y}\"{class}>{text}</text>");
    }

    fn path(&mut self, class: &str, steps: impl IntoIterator<Item = String>) {
        let steps: String = steps.into_iter().collect();
        self.elements += &format!("<path class=\"{class}\" d=\"{steps}\"/>");
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_grid_that_is_too_wide_loses_its_counts() {
        let open = format!("16\n{}", format!("{}\n", "0 ".repeat(16)).repeat(16));
        let picture = Picture::new(&open.parse().unwrap(), Cap::STATEMENT, None);
        assert_eq!(picture.to_text_within(200), Some(picture.drawing.text(picture.view)));
        assert_eq!(picture.caption_within(200), picture.caption());

        let narrow = picture.to_text_within(21).unwrap();
        assert_eq!(narrow.lines().map(columns_of).max(), Some(21));
        assert!(picture.caption_within(21)[0].contains("too large to show the count"));
        assert_eq!(picture.to_text_within(20), None);
    }
}
