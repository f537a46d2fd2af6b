//! A grid drawn as SVG. Sizes are in pixels.

use super::board::{Board, GridCell, Layer};
use crate::write::picture::drawing::{Svg, View};

/// The room above and to the left of the grid.
const MARGIN: usize = 28;
const DIGIT_WIDTH: usize = 8;
const TEXT_HEIGHT: usize = 14;

pub(super) fn draw_svg(board: &Board, view: View) -> Svg {
    let side = board.grid.side();
    let squares = Squares::of(board, view);
    let end = squares.corner(side + 1);
    let mut svg = Svg { width: end + 12, height: end + 32, ..Svg::default() };

    svg.path("wall", board.grid.walls().map(|cell| squares.outline(cell)));
    let rules = |at| format!("M{MARGIN} {0}H{end}M{0} {MARGIN}V{end}", squares.corner(at));
    svg.path("rule", (1..=side + 1).map(rules));
    // With no route, the pipe is drawn where it starts.
    let route = if board.route.is_empty() { &[(1, 1), (1, 2)] } else { &board.route[..] };
    svg.path("route", squares.steps_through(route));
    if let Some(cells) = board.wrong_move {
        svg.path("wrong-move", squares.steps_through(&cells));
    }
    if board.has_counts() {
        for row in 1..=side {
            svg.label(squares.middle(row), 20, "faint", row);
            svg.label(14, squares.middle(row) + 4, "faint", row);
            for column in 1..=side {
                squares.write_counts(&mut svg, board, (row, column), view);
            }
        }
    }
    svg.label((MARGIN + end) / 2, end + 20, "", board.answer_in_short().text(view.lang));
    svg
}

/// Where the cells lie.
struct Squares {
    size: usize,
}

impl Squares {
    fn of(board: &Board, view: View) -> Self {
        let widths = (1..=board.grid.side()).map(|column| board.width_of(column, view));
        let digits = DIGIT_WIDTH * widths.max().unwrap_or(1);
        let size = match (board.has_counts(), view.by_heading) {
            (false, _) => 16,
            (true, false) => (digits + 4).max(34),
            (true, true) => (digits + 24).max(3 * TEXT_HEIGHT + 10),
        };
        Self { size }
    }

    fn corner(&self, at: usize) -> usize {
        MARGIN + self.size * (at - 1)
    }

    fn middle(&self, at: usize) -> usize {
        self.corner(at) + self.size / 2
    }

    fn outline(&self, (row, column): GridCell) -> String {
        format!("M{} {}h{2}v{2}h-{2}z", self.corner(column), self.corner(row), self.size)
    }

    fn steps_through(&self, cells: &[GridCell]) -> Vec<String> {
        let mut steps = Vec::new();
        for &(row, column) in cells {
            let command = if steps.is_empty() { 'M' } else { 'L' };
            steps.push(format!("{command}{} {}", self.middle(column), self.middle(row)));
        }
        steps
    }

    /// A cell that no route reaches stays blank.
    fn write_counts(&self, svg: &mut Svg, board: &Board, cell: GridCell, view: View) {
        if board.count(cell, Layer::Sum).is_empty() {
            return;
        }
        let layers = Layer::all_in(view);
        let x = self.middle(cell.1);
        let mut y = self.middle(cell.0) + 4 - TEXT_HEIGHT * (layers.len() / 2);
        for &layer in layers {
            let count = board.count(cell, layer);
            let (class, count) = if count.is_empty() { ("faint", "0") } else { ("", &*count) };
            svg.label(x, y, class, format!("{} {count}", layer.arrow()).trim_start());
            y += TEXT_HEIGHT;
        }
    }
}
