//! A grid with its walls, the number of routes to each cell, and one route.

use std::collections::HashSet;

use ladderpipe_core::{Answer, Case, Grid, Solver, Survey};

use super::drawing::{Drawing, FAINT, HIGHLIGHT, Svg};

/// A longer count is cut to the like of `1.2e9`.
const MOST_DIGITS: usize = 7;
/// The pixels above and to the left of the grid.
const MARGIN: usize = 28;

pub(super) struct GridDrawing {
    grid: Grid,
    survey: Survey,
    answer: Option<Answer>,
}

impl GridDrawing {
    pub(super) fn new(grid: &Grid, solver: Solver) -> Self {
        let solution = solver.solve(&Case::Pipe(grid.clone())).ok();
        let answer = solution.map(|solution| solution.answer().clone());
        Self { grid: grid.clone(), survey: Survey::of(grid), answer }
    }

    /// The count at a cell; empty where no route arrives.
    fn count(&self, row: usize, column: usize) -> String {
        let digits = self.survey.count(row, column).map(Answer::to_string).unwrap_or_default();
        if digits == "0" {
            String::new()
        } else if digits.len() > MOST_DIGITS {
            format!("{}.{}e{}", &digits[..1], &digits[1..2], digits.len() - 1)
        } else {
            digits
        }
    }

    fn has_counts(&self) -> bool {
        self.survey.count(1, 1).is_some()
    }

    /// The characters that the longest count in a column takes, or its number.
    fn width_of(&self, column: usize) -> usize {
        let counts = (1..=self.grid.side()).map(|row| self.count(row, column).len());
        counts.fold(column.to_string().len(), usize::max)
    }

    fn cell_with_count(&self, row: usize, column: usize, width: usize, on_route: bool) -> String {
        if self.grid.is_wall(row, column) {
            return format!(" {} ", "█".repeat(width));
        }
        let mut count = self.count(row, column);
        if row == 1 && column == 1 {
            count = "=".into();
        } else if count.is_empty() {
            count = "·".into();
        }
        if on_route {
            format!("{HIGHLIGHT}{:>1$}{HIGHLIGHT:#}", format!("[{count}]"), width + 2)
        } else {
            format!(" {count:>width$} ")
        }
    }

    fn bare_cell(&self, row: usize, column: usize, on_route: bool) -> String {
        if self.grid.is_wall(row, column) {
            "█".into()
        } else if on_route {
            format!("{HIGHLIGHT}o{HIGHLIGHT:#}")
        } else {
            "·".into()
        }
    }
}

impl Drawing for GridDrawing {
    fn answer(&self) -> Option<&Answer> {
        self.answer.as_ref()
    }

    fn caption(&self) -> Vec<String> {
        let side = self.grid.side();
        let key = if self.has_counts() {
            "Each number counts the routes that bring the head to that cell."
        } else {
            "The grid is too large to show the count at each cell."
        };
        let answer = match &self.answer {
            None => "The count ran out of time, so the answer is not known.".to_owned(),
            Some(_) if self.grid.is_wall(side, side) => {
                format!("The answer is 0: the goal ({side}, {side}) is a wall.")
            }
            Some(_) if self.survey.route().is_empty() => {
                format!("The answer is 0: no route reaches ({side}, {side}).")
            }
            Some(answer) => format!(
                "The answer is {answer}, the count at ({side}, {side}); one route is marked."
            ),
        };
        vec![key.to_owned(), answer]
    }

    fn text(&self) -> String {
        let side = self.grid.side();
        let route: HashSet<_> = self.survey.route().iter().copied().collect();
        let widths: Vec<usize> = (1..=side).map(|column| self.width_of(column)).collect();
        let mut text = String::new();
        if self.has_counts() {
            let numbers: String =
                (1..).zip(&widths).map(|(column, &width)| format!(" {column:>width$} ")).collect();
            text += &format!("{:5}{FAINT}{}{FAINT:#}\n", "", numbers.trim_end());
        }
        for row in 1..=side {
            let mut cells = String::new();
            for (column, &width) in (1..).zip(&widths) {
                let on_route = route.contains(&(row, column));
                if self.has_counts() {
                    cells += &self.cell_with_count(row, column, width, on_route);
                } else {
                    cells += &self.bare_cell(row, column, on_route);
                }
            }
            text += &format!("{FAINT}{row:>4}{FAINT:#} {}\n", cells.trim_end());
        }
        let route_mark = if self.has_counts() { "[ ]" } else { "o" };
        text + &format!("{:5}{FAINT}█ wall   {route_mark} route{FAINT:#}\n", "")
    }

    fn svg(&self) -> Svg {
        let side = self.grid.side();
        let digits = (1..=side).map(|column| self.width_of(column)).max().unwrap_or(1);
        let size = if self.has_counts() { (8 * digits + 4).max(34) } else { 16 };
        let corner = |at: usize| MARGIN + size * (at - 1);
        let middle = |at: usize| corner(at) + size / 2;
        let end = corner(side + 1);
        let mut svg = Svg { width: end + 12, height: end + 32, ..Svg::default() };

        let square =
            |row, column| format!("M{} {}h{size}v{size}h-{size}z", corner(column), corner(row));
        svg.path("wall", self.grid.walls().map(|(row, column)| square(row, column)));
        let rules = |at| format!("M{MARGIN} {0}H{end}M{0} {MARGIN}V{end}", corner(at));
        svg.path("rule", (1..=side + 1).map(rules));

        // With no route, the pipe is drawn where it starts.
        let route =
            if self.survey.route().is_empty() { &[(1, 1), (1, 2)] } else { self.survey.route() };
        let mut steps = Vec::new();
        for &(row, column) in route {
            let command = if steps.is_empty() { 'M' } else { 'L' };
            steps.push(format!("{command}{} {}", middle(column), middle(row)));
        }
        svg.path("route", steps);

        if self.has_counts() {
            for row in 1..=side {
                svg.label(middle(row), 20, "faint", row);
                svg.label(14, middle(row) + 4, "faint", row);
                for column in 1..=side {
                    let count = self.count(row, column);
                    if !count.is_empty() {
                        svg.label(middle(column), middle(row) + 4, "", count);
                    }
                }
            }
        }
        let answer = self.answer.as_ref().map_or_else(|| "not known".to_owned(), Answer::to_string);
        svg.label((MARGIN + end) / 2, end + 20, "", format_args!("answer {answer}"));
        svg
    }
}
