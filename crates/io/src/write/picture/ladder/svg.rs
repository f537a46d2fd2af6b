//! A ladder drawn as SVG. Sizes are in pixels.

use std::collections::HashMap;

use ladderpipe_core::Rung;

use super::diagram::Diagram;
use crate::message::Lang;
use crate::write::picture::drawing::Svg;

const LEFT: usize = 24;
const TOP: usize = 26;
const LINE_GAP: usize = 40;
const ROW_GAP: usize = 22;
const LEAST_WIDTH: usize = 220;
/// Two traces that cross on a rung run this far above it and below it.
const TRACE_OFFSET: usize = 3;
/// The style sheet has this many colours for traces.
const TRACE_COLOURS: usize = 6;

pub(super) fn draw_svg(diagram: &Diagram, lang: Lang) -> Svg {
    let canvas = Canvas::of(diagram);
    let mut svg = Svg::default();
    canvas.number_rows(&mut svg);
    canvas.trace_lines_astray(&mut svg);
    canvas.draw_ladder(&mut svg);
    canvas.draw_added_rungs(&mut svg);
    let below_numbers = canvas.number_lines(&mut svg, lang);
    let below_key = canvas.draw_key(&mut svg, below_numbers, lang);
    svg.width = (canvas.x_of(*diagram.lines().end()) + LEFT).max(LEAST_WIDTH);
    svg.height = below_key + 20;
    svg.label(svg.width / 2, below_key + 8, "", diagram.remedy.in_short().text(lang));
    svg
}

/// Where the lines and rows of a diagram lie.
struct Canvas<'a> {
    diagram: &'a Diagram,
    first_line: usize,
    rows: Vec<Option<usize>>,
    y_of_row: HashMap<usize, usize>,
    bottom: usize,
}

fn y_of_place(place: usize) -> usize {
    TOP + 20 + ROW_GAP * place
}

impl<'a> Canvas<'a> {
    fn of(diagram: &'a Diagram) -> Self {
        let rows = diagram.rows();
        let placed = |(place, row): (usize, &Option<usize>)| Some(((*row)?, y_of_place(place)));
        let y_of_row = rows.iter().enumerate().filter_map(placed).collect();
        let bottom = y_of_place(rows.len()) - 4;
        Self { diagram, first_line: *diagram.lines().start(), rows, y_of_row, bottom }
    }

    fn x_of(&self, line: usize) -> usize {
        LEFT + LINE_GAP * (line + 1 - self.first_line)
    }

    fn y_of(&self, row: usize) -> usize {
        self.y_of_row.get(&row).copied().unwrap_or(TOP)
    }

    fn stroke(&self, rung: Rung) -> String {
        format!("M{} {}h{LINE_GAP}", self.x_of(rung.column), self.y_of(rung.row))
    }

    fn number_rows(&self, svg: &mut Svg) {
        for (place, row) in self.rows.iter().enumerate() {
            let y = y_of_place(place) + 4;
            match *row {
                Some(row) if self.diagram.has_row(row) => svg.label(LEFT, y, "faint", row),
                Some(row) => svg.label(LEFT, y, "astray", row),
                None => svg.label(LEFT, y, "faint", "…"),
            }
        }
    }

    /// Each way down the given rungs has a colour of its own, and a dot at both ends.
    fn trace_lines_astray(&self, svg: &mut Svg) {
        for (turn, (start, end)) in self.diagram.astray().enumerate() {
            let mut line = start;
            let mut steps = vec![format!("M{} {TOP}", self.x_of(line))];
            for &row in self.rows.iter().flatten() {
                let y = if self.diagram.ladder.has(Rung::new(row, line)) {
                    line += 1;
                    self.y_of(row) - TRACE_OFFSET
                } else if self.diagram.ladder.has(Rung::new(row, line - 1)) {
                    line -= 1;
                    self.y_of(row) + TRACE_OFFSET
                } else {
                    continue;
                };
                steps.push(format!("V{y}H{}", self.x_of(line)));
            }
            steps.push(format!("V{}", self.bottom));
            let colour = turn % TRACE_COLOURS;
            svg.path(&format!("trace t{colour}"), steps);
            let dot = |line, y| format!("M{} {y}h0", self.x_of(line));
            svg.path(&format!("dot t{colour}"), [dot(start, 14), dot(end, self.bottom + 12)]);
        }
    }

    /// Lines are dotted wherever a wrong program takes them to go on past the ladder.
    fn draw_ladder(&self, svg: &mut Svg) {
        let ladder = &self.diagram.ladder;
        let upright = |line, bottom| format!("M{} {TOP}V{bottom}", self.x_of(line));
        let goes_on = self.y_of_row.contains_key(&(ladder.rows() + 1));
        let bottom = if goes_on { self.y_of(ladder.rows()) + ROW_GAP / 2 } else { self.bottom };
        if goes_on || self.diagram.lines().count() > ladder.lines() {
            svg.path("beyond", self.diagram.lines().map(|line| upright(line, self.bottom)));
        }
        let uprights = (1..=ladder.lines()).map(|line| upright(line, bottom));
        svg.path("ink", uprights.chain(ladder.rungs().map(|rung| self.stroke(rung))));
    }

    fn draw_added_rungs(&self, svg: &mut Svg) {
        for &rung in self.diagram.added() {
            let class = if self.diagram.broken_rule(rung).is_some() { "illegal" } else { "added" };
            svg.path(class, [self.stroke(rung)]);
        }
    }

    /// It gives the height that is then taken.
    fn number_lines(&self, svg: &mut Svg, lang: Lang) -> usize {
        svg.label(LEFT, 18, "faint", lang.word("picture-start"));
        svg.label(LEFT, self.bottom + 16, "faint", lang.word("picture-given"));
        for (line, arrival) in (1..).zip(self.diagram.arrivals()) {
            let class = if arrival == line { "" } else { "strong" };
            svg.label(self.x_of(line), 18, "", line);
            svg.label(self.x_of(line), self.bottom + 16, class, arrival);
        }
        if !self.diagram.shows_a_repair() {
            return self.bottom + 32;
        }
        svg.label(LEFT, self.bottom + 38, "faint", lang.word("picture-fixed"));
        for line in 1..=self.diagram.ladder.lines() {
            svg.label(self.x_of(line), self.bottom + 38, "", line);
        }
        self.bottom + 52
    }

    /// One line for each kind of stroke that is used. It gives the height that is then taken.
    fn draw_key(&self, svg: &mut Svg, mut y: usize, lang: Lang) -> usize {
        let mut keys = Vec::new();
        if self.diagram.astray().next().is_some() {
            keys.push(("trace t0", "picture-trace"));
        }
        for &rung in self.diagram.added() {
            let rule = self.diagram.broken_rule(rung);
            let key = rule.map_or(("added", "picture-added"), |rule| ("illegal", rule));
            if !keys.contains(&key) {
                keys.push(key);
            }
        }
        for (class, id) in keys {
            svg.path(class, [format!("M10 {}h37", y + 2)]);
            svg.label(56, y + 6, "faint key", lang.word(id));
            y += 18;
        }
        y + 4
    }
}
