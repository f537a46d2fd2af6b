//! A grid drawn for a terminal.

use std::collections::HashMap;

use super::board::{Board, GridCell, Layer};
use crate::write::picture::drawing::{FAINT, HIGHLIGHT, View, WRONG};

pub(super) fn draw_text(board: &Board, view: View) -> String {
    let route = Route::of(board);
    let (cells, route_mark) = if board.has_counts() {
        (with_counts(board, &route, view), "[ ]")
    } else {
        (bare(board, &route), "o")
    };
    let word = |id| view.lang.word(id);
    let mut key = format!("█ {}   {route_mark} {}", word("picture-wall"), word("picture-route"));
    if board.wrong_move.is_some() {
        key += &format!("   < > {}", word("picture-wrong-move"));
    }
    format!("{cells}{:5}{FAINT}{key}{FAINT:#}\n", "")
}

/// For each cell on the route, the one before it. The first is taken to be entered from its left.
struct Route(HashMap<GridCell, GridCell>);

impl Route {
    fn of(board: &Board) -> Self {
        let before = [(1, 0)].into_iter().chain(board.route.iter().copied());
        Self(board.route.iter().copied().zip(before).collect())
    }

    fn is_counted_in(&self, cell: GridCell, layer: Layer) -> bool {
        self.0.get(&cell).is_some_and(|&before| layer.counts_move(before, cell))
    }
}

fn with_counts(board: &Board, route: &Route, view: View) -> String {
    let side = board.grid.side();
    let widths: Vec<usize> = (1..=side).map(|column| board.width_of(column, view)).collect();
    let numbers: String =
        (1..).zip(&widths).map(|(column, &width)| format!(" {column:>width$} ")).collect();
    let margin = if view.by_heading { 7 } else { 5 };
    let mut text = format!("{:margin$}{FAINT}{}{FAINT:#}\n", "", numbers.trim_end());
    for row in 1..=side {
        let mut number = row.to_string();
        for &layer in Layer::all_in(view) {
            let head = format!("{number:>4} {}", layer.arrow());
            let cells: String = (1..)
                .zip(&widths)
                .map(|(column, &width)| cell(board, route, (row, column), layer, width))
                .collect();
            text += &format!("{FAINT}{head:margin$}{FAINT:#}{}\n", cells.trim_end());
            number.clear();
        }
    }
    text
}

fn cell(board: &Board, route: &Route, cell: GridCell, layer: Layer, width: usize) -> String {
    let is_on_route = route.is_counted_in(cell, layer);
    let mut inside = board.count(cell, layer);
    if board.grid.is_wall(cell.0, cell.1) {
        inside = "█".repeat(width);
    } else if cell == (1, 1) && layer.counts_move((1, 0), cell) {
        inside = "=".into();
    } else if inside.is_empty() {
        inside = "·".into();
    }
    if !is_on_route {
        format!(" {inside:>width$} ")
    } else if board.wrong_move.is_some_and(|cells| cells.contains(&cell)) {
        format!("{WRONG}{:>1$}{WRONG:#}", format!("<{inside}>"), width + 2)
    } else {
        format!("{HIGHLIGHT}{:>1$}{HIGHLIGHT:#}", format!("[{inside}]"), width + 2)
    }
}

/// One character for each cell.
fn bare(board: &Board, route: &Route) -> String {
    let side = board.grid.side();
    let mut text = String::new();
    for row in 1..=side {
        text += &format!("{FAINT}{row:>4}{FAINT:#} ");
        for column in 1..=side {
            if board.grid.is_wall(row, column) {
                text += "█";
            } else if route.is_counted_in((row, column), Layer::Sum) {
                text += &format!("{HIGHLIGHT}o{HIGHLIGHT:#}");
            } else {
                text += "·";
            }
        }
        text += "\n";
    }
    text
}
