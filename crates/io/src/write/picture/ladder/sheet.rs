//! A ladder with its added rungs, and where each line ends without them and with them.

use anstyle::{AnsiColor, Style};
use ladderpipe_core::{Answer, Ladder, Rung};

use super::drawing::{Drawing, FAINT, HIGHLIGHT, Svg};
use super::repair::Repair;

const ASTRAY: Style = AnsiColor::Red.on_default().bold();
/// In a taller ladder, runs of bare rows are left out.
const MOST_ROWS_DRAWN_WHOLE: usize = 40;

/// The sizes of the SVG, in pixels.
const LEFT: usize = 24;
const LINE_GAP: usize = 40;
const ROW_GAP: usize = 18;

pub(super) struct LadderDrawing {
    ladder: Ladder,
    repair: Repair,
    answer: Option<Answer>,
}

impl LadderDrawing {
    pub(super) fn new(ladder: &Ladder, repair: Repair) -> Self {
        Self { ladder: ladder.clone(), answer: repair.answer(), repair }
    }

    /// For each line at the bottom, the line that arrives there as the ladder is given.
    fn arrivals(&self) -> Vec<usize> {
        let mut arrivals = vec![0; self.ladder.lines()];
        for (start, end) in (1..).zip(self.ladder.ends()) {
            arrivals[end - 1] = start;
        }
        arrivals
    }

    /// The rows to draw, with `None` for a run that is left out.
    fn rows(&self) -> Vec<Option<usize>> {
        let last = self.ladder.rows();
        let mut is_shown = vec![last <= MOST_ROWS_DRAWN_WHOLE; last + 1];
        is_shown[1] = true;
        is_shown[last] = true;
        for rung in self.ladder.rungs().chain(self.repair.added().iter().copied()) {
            is_shown[rung.row] = true;
        }
        let mut rows: Vec<_> = (1..=last).map(|row| is_shown[row].then_some(row)).collect();
        rows.dedup();
        rows
    }

    fn text_row(&self, row: usize) -> String {
        let added = self.repair.added();
        let is_added = |column| added.contains(&Rung::new(row, column));
        let is_given = |column| self.ladder.has(Rung::new(row, column));
        let mut text = format!("{FAINT}{row:>5}{FAINT:#}   ");
        for line in 1..=self.ladder.lines() {
            if is_added(line) {
                text += &format!("{HIGHLIGHT}╞═══");
            } else if is_added(line - 1) {
                text += &format!("╡{HIGHLIGHT:#}   ");
            } else if is_given(line) {
                text += "├───";
            } else if is_given(line - 1) {
                text += "┤   ";
            } else {
                text += "│   ";
            }
        }
        if added.iter().any(|rung| rung.row == row) {
            text += &format!("{HIGHLIGHT}+ added{HIGHLIGHT:#}");
        }
        text
    }
}

/// A row of line numbers, in which those that are out of place stand out.
fn text_numbers(name: &str, lines: &[usize]) -> String {
    let mut text = format!("{FAINT}{name:>5}{FAINT:#}");
    for (place, &line) in (1..).zip(lines) {
        let style = if place == line { Style::new() } else { ASTRAY };
        text += &format!("{style}{line:>4}{style:#}");
    }
    text
}

fn x_of(line: usize) -> usize {
    LEFT + LINE_GAP * line
}

impl Drawing for LadderDrawing {
    fn answer(&self) -> Option<&Answer> {
        self.answer.as_ref()
    }

    fn caption(&self) -> Vec<String> {
        let astray = (1..).zip(self.ladder.ends()).filter(|(start, end)| start != end);
        let astray: Vec<String> = astray.map(|(start, end)| format!("{start}→{end}")).collect();
        let ends = match astray.len() {
            0 => "As given, every line ends where it starts.".to_owned(),
            count => format!("As given, {count} lines end elsewhere: {}.", astray.join(", ")),
        };
        vec![ends, format!("The answer is {}.", self.repair.in_full())]
    }

    fn text(&self) -> String {
        let in_order: Vec<usize> = (1..=self.ladder.lines()).collect();
        let mut lines = vec![text_numbers("start", &in_order)];
        for row in self.rows() {
            lines.push(match row {
                Some(row) => self.text_row(row),
                None => format!("{:8}{}", "", "┆   ".repeat(self.ladder.lines())),
            });
        }
        lines.push(text_numbers("given", &self.arrivals()));
        if !self.repair.added().is_empty() {
            lines.push(text_numbers("fixed", &in_order));
        }
        lines.iter().map(|line| format!("{}\n", line.trim_end())).collect()
    }

    fn svg(&self) -> Svg {
        let lines = self.ladder.lines();
        let rows = self.rows();
        let bottom = 42 + ROW_GAP * rows.len();
        let mut svg = Svg::default();
        svg.label(LEFT, 18, "faint", "start");
        svg.label(LEFT, bottom + 16, "faint", "given");
        let mut y_of_row = vec![0; self.ladder.rows() + 1];
        for (place, row) in rows.into_iter().enumerate() {
            let y = 46 + ROW_GAP * place;
            match row {
                Some(row) => {
                    y_of_row[row] = y;
                    svg.label(LEFT, y + 4, "faint", row);
                }
                None => svg.label(LEFT, y + 4, "faint", "…"),
            }
        }
        for (line, arrival) in (1..).zip(self.arrivals()) {
            svg.label(x_of(line), 18, "", line);
            svg.label(
                x_of(line),
                bottom + 16,
                if arrival == line { "" } else { "astray" },
                arrival,
            );
        }
        let stroke =
            |rung: Rung| format!("M{} {}h{LINE_GAP}", x_of(rung.column), y_of_row[rung.row]);
        let uprights = (1..=lines).map(|line| format!("M{} 26V{bottom}", x_of(line)));
        svg.path("ink", uprights.chain(self.ladder.rungs().map(stroke)));

        let mut y = bottom + 28;
        let added = self.repair.added();
        if !added.is_empty() {
            svg.path("added", added.iter().copied().map(stroke));
            svg.label(LEFT, y + 6, "faint", "fixed");
            for line in 1..=lines {
                svg.label(x_of(line), y + 6, "", line);
            }
            svg.path("added", [format!("M10 {}h37", y + 24)]);
            svg.label(92, y + 28, "faint", format_args!("{} added", added.len()));
            y += 40;
        }
        svg.width = (x_of(lines) + LEFT).max(190);
        svg.height = y + 20;
        svg.label(svg.width / 2, y + 8, "", format_args!("answer {}", self.repair.in_short()));
        svg
    }
}
