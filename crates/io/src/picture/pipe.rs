//! A grid with its walls, the number of routes to each cell, and one route.
//!
//! It is drawn for a terminal, and as SVG, whose sizes are in pixels.

use std::collections::HashMap;

use ladderpipe_core::{Answer, Case, Grid, Misstep, Solver, Survey};

use super::{Drawing, FAINT, HIGHLIGHT, Svg, View, WRONG};
use ladderpipe_messages::Message;

/// A longer count is cut to the like of `1.2e9`.
const MOST_DIGITS: usize = 7;

/// A row and a column.
type GridCell = (usize, usize);

/// One of the counts that a cell can show.
#[derive(Clone, Copy)]
enum Layer {
    Sum,
    Across,
    Down,
    Diagonal,
}

impl Layer {
    fn all_in(view: View) -> &'static [Self] {
        if view.by_heading { &[Self::Across, Self::Down, Self::Diagonal] } else { &[Self::Sum] }
    }

    fn arrow(self) -> &'static str {
        match self {
            Self::Sum => "",
            Self::Across => "→",
            Self::Down => "↓",
            Self::Diagonal => "↘",
        }
    }

    /// Whether a route that makes this move is among those that it counts.
    fn counts_move(self, from: GridCell, to: GridCell) -> bool {
        match self {
            Self::Sum => true,
            Self::Across => from.0 == to.0,
            Self::Down => from.1 == to.1,
            Self::Diagonal => from.0 != to.0 && from.1 != to.1,
        }
    }
}

pub(super) struct Board {
    grid: Grid,
    survey: Survey,
    answer: Option<Answer>,
    /// A true route, or one that a wrong program counts. It is empty if there is neither.
    route: Vec<GridCell>,
    /// The two cells of the move on it that breaks a rule.
    wrong_move: Option<[GridCell; 2]>,
}

impl Board {
    pub(super) fn new(grid: &Grid, solver: Solver, misstep: Option<&Misstep>) -> Self {
        let solution = solver.solve(&Case::Pipe(grid.clone())).ok();
        let answer = solution.map(|solution| solution.answer().clone());
        let survey = Survey::of(grid);
        let (route, wrong_move) = match misstep {
            Some(Misstep::Route { cells, wrong_move, .. }) => {
                let so_far = cells.get(..=*wrong_move);
                (cells.clone(), so_far.and_then(<[GridCell]>::last_chunk).copied())
            }
            _ => (survey.route().to_vec(), None),
        };
        Self { grid: grid.clone(), survey, answer, route, wrong_move }
    }

    fn has_counts(&self) -> bool {
        self.survey.count(1, 1).is_some()
    }

    fn shows_counts(&self, view: View) -> bool {
        self.has_counts() && !view.is_narrow
    }

    fn is_on_wrong_move(&self, cell: GridCell) -> bool {
        self.wrong_move.is_some_and(|cells| cells.contains(&cell))
    }

    /// It is empty where no route arrives.
    fn count(&self, (row, column): GridCell, layer: Layer) -> String {
        let by_heading = self.survey.by_heading(row, column);
        let count = match layer {
            Layer::Sum => self.survey.count(row, column),
            Layer::Across => by_heading.map(|counts| &counts.across),
            Layer::Down => by_heading.map(|counts| &counts.down),
            Layer::Diagonal => by_heading.map(|counts| &counts.diagonal),
        };
        let digits = count.map(Answer::to_string).unwrap_or_default();
        if digits == "0" {
            String::new()
        } else if digits.len() > MOST_DIGITS {
            format!("{}.{}e{}", &digits[..1], &digits[1..2], digits.len() - 1)
        } else {
            digits
        }
    }

    /// The characters that the longest count in a column takes, or its number.
    fn width_of(&self, column: usize, view: View) -> usize {
        let mut width = column.to_string().len();
        for row in 1..=self.grid.side() {
            for &layer in Layer::all_in(view) {
                width = width.max(self.count((row, column), layer).len());
            }
        }
        width
    }

    fn sentences(&self, view: View) -> Vec<Message> {
        let key = match (self.shows_counts(view), view.by_heading) {
            (false, _) => "grid-too-large",
            (true, false) => "grid-key",
            (true, true) => "grid-key-by-heading",
        };
        let mut sentences = vec![Message::new(key)];
        if let Some([from, to]) = self.wrong_move {
            let misstep = Message::new("grid-misstep");
            sentences.push(misstep.with("from", spelled(from)).with("to", spelled(to)));
        }
        sentences.push(self.answer_in_full());
        sentences
    }

    fn answer_in_full(&self) -> Message {
        let side = self.grid.side();
        let Some(answer) = &self.answer else { return Message::new("grid-unknown") };
        let id = if self.grid.is_wall(side, side) {
            "grid-goal-is-wall"
        } else if self.survey.route().is_empty() {
            "grid-no-route"
        } else if self.wrong_move.is_some() {
            "grid-answer"
        } else {
            "grid-answer-and-route"
        };
        Message::new(id).with("answer", answer).with("goal", spelled((side, side)))
    }

    fn answer_in_short(&self) -> Message {
        match &self.answer {
            Some(answer) => Message::new("grid-answer.short").with("answer", answer),
            None => Message::new("grid-unknown.short"),
        }
    }
}

fn spelled((row, column): GridCell) -> String {
    format!("({row}, {column})")
}

impl Drawing for Board {
    fn answer(&self) -> Option<&Answer> {
        self.answer.as_ref()
    }

    fn caption(&self, view: View) -> Vec<String> {
        self.sentences(view).iter().map(|sentence| sentence.text(view.lang)).collect()
    }

    fn text(&self, view: View) -> String {
        draw_text(self, view)
    }

    fn svg(&self, view: View) -> Svg {
        draw_svg(self, view)
    }
}

fn draw_text(board: &Board, view: View) -> String {
    let route = Route::of(board);
    let (cells, route_mark, wrong_mark) = if board.shows_counts(view) {
        (with_counts(board, &route, view), "[ ]", "< >")
    } else {
        (bare(board, &route), "o", "x")
    };
    let word = |id| view.lang.word(id);
    let mut key = format!("█ {}   {route_mark} {}", word("picture-wall"), word("picture-route"));
    if board.wrong_move.is_some() {
        key += &format!("   {wrong_mark} {}", word("picture-wrong-move"));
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
    } else if board.is_on_wrong_move(cell) {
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
            let is_wall = board.grid.is_wall(row, column);
            if board.is_on_wrong_move((row, column)) {
                text += &format!("{WRONG}{}{WRONG:#}", if is_wall { '█' } else { 'x' });
            } else if is_wall {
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

/// The room above and to the left of the grid.
const MARGIN: usize = 28;
const DIGIT_WIDTH: usize = 8;
const TEXT_HEIGHT: usize = 14;

fn draw_svg(board: &Board, view: View) -> Svg {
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
