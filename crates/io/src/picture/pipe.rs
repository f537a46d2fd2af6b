//! A grid with its walls, the number of routes to each cell, and one route.

use std::collections::HashSet;

use anstyle::{AnsiColor, Style};
use ladderpipe_core::{Answer, Case, Grid, Solver, Survey};

use super::{Drawing, label, path};

const ROUTE: Style = AnsiColor::Green.on_default().bold();
const FAINT: Style = Style::new().dimmed();

pub(super) struct Drawn {
    grid: Grid,
    survey: Survey,
    answer: Option<Answer>,
}

impl Drawn {
    pub(super) fn new(grid: &Grid, solver: Solver) -> Self {
        let answer =
            solver.solve(&Case::Pipe(grid.clone())).ok().map(|solution| solution.answer().clone());
        Self { grid: grid.clone(), survey: Survey::of(grid), answer }
    }

    /// The count at a cell, as `1.2e9` past seven digits; empty where no route arrives.
    fn count(&self, row: usize, column: usize) -> String {
        match self.survey.count(row, column).map(Answer::to_string).filter(|digits| digits != "0") {
            Some(digits) if digits.len() > 7 => {
                format!("{}.{}e{}", &digits[..1], &digits[1..2], digits.len() - 1)
            }
            digits => digits.unwrap_or_default(),
        }
    }

    fn has_counts(&self) -> bool {
        self.survey.count(1, 1).is_some()
    }

    fn width_of(&self, column: usize) -> usize {
        (1..=self.grid.side())
            .map(|row| self.count(row, column).len())
            .fold(column.to_string().len(), usize::max)
    }
}

impl Drawing for Drawn {
    fn answer(&self) -> Option<&Answer> {
        self.answer.as_ref()
    }

    fn caption(&self) -> Vec<String> {
        let side = self.grid.side();
        let key = match self.has_counts() {
            true => "Each number counts the routes that bring the head to that cell.",
            false => "The grid is too large to show the count at each cell.",
        };
        let verdict = match &self.answer {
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
        vec![key.to_owned(), verdict]
    }

    fn text(&self) -> String {
        let side = self.grid.side();
        let route: HashSet<_> = self.survey.route().iter().copied().collect();
        let widths: Vec<usize> = (1..=side).map(|column| self.width_of(column)).collect();
        let cell = |row, column, width: usize| {
            let (count, on_route) = (self.count(row, column), route.contains(&(row, column)));
            let count = if (row, column) == (1, 1) {
                "="
            } else if count.is_empty() {
                "·"
            } else {
                &count
            };
            match (self.grid.is_wall(row, column), self.has_counts()) {
                (true, true) => format!(" {} ", "█".repeat(width)),
                (true, false) => "█".to_owned(),
                (_, true) if on_route => {
                    format!("{ROUTE}{:>width$}{ROUTE:#}", format!("[{count}]"), width = width + 2)
                }
                (_, false) if on_route => format!("{ROUTE}o{ROUTE:#}"),
                (_, true) => format!(" {count:>width$} "),
                (_, false) => "·".to_owned(),
            }
        };
        let mut lines = Vec::new();
        if self.has_counts() {
            let numbers: String =
                (1..).zip(&widths).map(|(column, &width)| format!(" {column:>width$} ")).collect();
            lines.push(format!("{:5}{FAINT}{}{FAINT:#}", "", numbers.trim_end()));
        }
        for row in 1..=side {
            let cells: String =
                (1..).zip(&widths).map(|(column, &width)| cell(row, column, width)).collect();
            lines.push(format!("{FAINT}{row:>4}{FAINT:#} {}", cells.trim_end()));
        }
        lines.push(format!(
            "{:5}{FAINT}█ wall   {} route{FAINT:#}",
            "",
            if self.has_counts() { "[ ]" } else { "o" }
        ));
        lines.join("\n") + "\n"
    }

    fn svg(&self) -> (usize, usize, String) {
        let side = self.grid.side();
        let digits = (1..=side).map(|column| self.width_of(column)).max().unwrap_or(1);
        let size = if self.has_counts() { (8 * digits + 4).max(34) } else { 16 };
        let (corner, middle) =
            (|at: usize| 28 + size * (at - 1), |at: usize| 28 + size * (at - 1) + size / 2);
        let (start, end) = (corner(1), corner(side + 1));
        let mut svg = path(
            "wall",
            self.grid.walls().map(|(row, column)| {
                format!("M{} {}h{size}v{size}h-{size}z", corner(column), corner(row))
            }),
        );
        svg += &path(
            "rule",
            (1..=side + 1).map(|at| format!("M{start} {0}H{end}M{0} {start}V{end}", corner(at))),
        );
        let route =
            if self.survey.route().is_empty() { &[(1, 1), (1, 2)] } else { self.survey.route() };
        let steps = route.iter().enumerate().map(|(at, &(row, column))| {
            format!("{}{} {}", if at == 0 { 'M' } else { 'L' }, middle(column), middle(row))
        });
        svg += &path("route", steps);
        for at in (1..=side).filter(|_| self.has_counts()) {
            svg += &(label(middle(at), 20, "faint", at) + &label(14, middle(at) + 4, "faint", at));
            let counts = (1..=side)
                .map(|column| (column, self.count(at, column)))
                .filter(|(_, count)| !count.is_empty());
            svg.extend(
                counts.map(|(column, count)| label(middle(column), middle(at) + 4, "", count)),
            );
        }
        let answer = self.answer.as_ref().map_or_else(|| "not known".to_owned(), Answer::to_string);
        (
            end + 12,
            end + 32,
            svg + &label((start + end) / 2, end + 20, "", format_args!("answer {answer}")),
        )
    }
}
