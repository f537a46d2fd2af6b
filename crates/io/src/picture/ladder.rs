//! A ladder with its added rungs, and where each line ends without them and with them.
//!
//! It is drawn for a terminal, and as SVG, whose sizes are in pixels.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::time::Duration;

use anstyle::Style;
use ladderpipe_core::{Answer, Cap, Case, Ladder, Rung, Solver};

use super::{Drawing, FAINT, HIGHLIGHT, Svg, View, WRONG};
use crate::wording::aligned_right;
use ladderpipe_messages::{Lang, Message};

/// In a taller ladder, runs of bare rows are left out.
const MOST_ROWS_DRAWN_WHOLE: usize = 40;
/// A wrong program's rung is drawn if it lies at most this far below the last row.
const MOST_ROWS_BELOW: usize = 8;

pub(super) struct Diagram {
    ladder: Ladder,
    remedy: Remedy,
    answer: Option<Answer>,
    /// The rungs that a wrong program adds, which are drawn in place of the right ones.
    misstep: Option<Vec<Rung>>,
}

impl Diagram {
    pub(super) fn new(ladder: &Ladder, remedy: Remedy, misstep: Option<&[Rung]>) -> Self {
        let is_near = |rung: &Rung| {
            (1..=ladder.rows() + MOST_ROWS_BELOW).contains(&rung.row)
                && rung.column <= ladder.lines()
        };
        let misstep = misstep.filter(|rungs| rungs.iter().all(is_near)).map(Vec::from);
        Self { ladder: ladder.clone(), answer: remedy.answer(), remedy, misstep }
    }

    fn added(&self) -> &[Rung] {
        self.misstep.as_deref().unwrap_or(self.remedy.added())
    }

    /// Whether the added rungs are known to bring every line back.
    fn shows_a_repair(&self) -> bool {
        self.misstep.is_none() && !self.added().is_empty()
    }

    /// The id of the words for the rule that this added rung breaks.
    fn broken_rule(&self, rung: Rung) -> Option<&'static str> {
        let is_there = |column| {
            let other = Rung::new(rung.row, column);
            self.ladder.has(other) || self.added().contains(&other)
        };
        if !(1..self.ladder.lines()).contains(&rung.column) {
            Some("picture-no-such-line")
        } else if !self.has_row(rung.row) {
            Some("picture-no-such-row")
        } else if is_there(rung.column - 1) || is_there(rung.column + 1) {
            Some("picture-touches")
        } else {
            None
        }
    }

    fn has_row(&self, row: usize) -> bool {
        (1..=self.ladder.rows()).contains(&row)
    }

    fn has_line(&self, line: usize) -> bool {
        (1..=self.ladder.lines()).contains(&line)
    }

    /// The ladder's lines, and any that an added rung leads to.
    fn lines(&self) -> RangeInclusive<usize> {
        let columns = || self.added().iter().map(|rung| rung.column);
        let first = columns().fold(1, usize::min);
        let last = columns().map(|column| column + 1).fold(self.ladder.lines(), usize::max);
        first..=last
    }

    /// The rows to draw, with `None` for a run that is left out.
    fn rows(&self) -> Vec<Option<usize>> {
        let added_rows = || self.added().iter().map(|rung| rung.row);
        let last = added_rows().fold(self.ladder.rows(), usize::max);
        let mut is_shown = vec![self.ladder.rows() <= MOST_ROWS_DRAWN_WHOLE; last + 1];
        let given_rows = self.ladder.rungs().map(|rung| rung.row);
        for row in given_rows.chain(added_rows()).chain([1, self.ladder.rows()]) {
            is_shown[row] = true;
        }
        let mut rows: Vec<_> = (1..=last).map(|row| is_shown[row].then_some(row)).collect();
        rows.dedup();
        rows
    }

    /// For each line at the bottom, the line that arrives there as the ladder is given.
    fn arrivals(&self) -> Vec<usize> {
        let mut arrivals = vec![0; self.ladder.lines()];
        for (start, end) in (1..).zip(self.ladder.ends()) {
            arrivals[end - 1] = start;
        }
        arrivals
    }

    /// The start and the end of each line that ends elsewhere.
    fn astray(&self) -> impl Iterator<Item = (usize, usize)> {
        (1..).zip(self.ladder.ends()).filter(|(start, end)| start != end)
    }

    fn sentences(&self) -> Vec<Message> {
        let astray: Vec<String> =
            self.astray().map(|(start, end)| format!("{start}→{end}")).collect();
        let ends = Message::new("ladder-ends").counting("count", astray.len());
        let mut sentences = vec![ends.with("lines", astray.join(", "))];
        if let Some(rungs) = &self.misstep {
            let misstep = Message::new("ladder-misstep").counting("count", rungs.len());
            sentences.push(misstep.with("rungs", listed(rungs)));
        }
        sentences.push(self.remedy.in_full());
        sentences
    }
}

impl Drawing for Diagram {
    fn answer(&self) -> Option<&Answer> {
        self.answer.as_ref()
    }

    fn caption(&self, view: View) -> Vec<String> {
        self.sentences().iter().map(|sentence| sentence.text(view.lang)).collect()
    }

    fn text(&self, view: View) -> String {
        draw_text(self, view.lang)
    }

    fn svg(&self, view: View) -> Svg {
        draw_svg(self, view.lang)
    }
}

/// Up to this many lines, a search with no cap always ends soon.
const ALWAYS_QUICK_LINES: usize = 10;
/// Past them it gets this long.
const BRIEF_SEARCH: Duration = Duration::from_secs(2);

pub(super) enum Remedy {
    /// The search ran out of time.
    Unknown,
    /// These are the fewest rungs, and there may be none.
    WithinCap(Vec<Rung>),
    /// These are the fewest rungs, but only `most` may be added.
    PastCap {
        added: Vec<Rung>,
        most: usize,
    },
    /// No set of up to `most` rungs will do, and no more is known.
    NoneWithinCap {
        most: usize,
    },
    Impossible,
}

impl Remedy {
    /// `solver` must give witnesses, and have this `cap` and this `timeout`.
    pub(super) fn of(ladder: &Ladder, solver: Solver, cap: Cap, timeout: Option<Duration>) -> Self {
        let case = Case::Ladder(ladder.clone());
        let Ok(capped) = solver.solve(&case) else { return Self::Unknown };
        if *capped.answer() != Answer::IMPOSSIBLE {
            return Self::WithinCap(capped.witness().to_vec());
        }
        let Cap::AtMost(most) = cap else { return Self::Impossible };
        let mut uncapped = solver.cap(Cap::Any);
        if ladder.lines() > ALWAYS_QUICK_LINES {
            let Some(timeout) = timeout else { return Self::NoneWithinCap { most } };
            uncapped = uncapped.timeout(timeout.min(BRIEF_SEARCH));
        }
        match uncapped.solve(&case) {
            Ok(solution) if *solution.answer() == Answer::IMPOSSIBLE => Self::Impossible,
            Ok(solution) => Self::PastCap { added: solution.witness().to_vec(), most },
            Err(_) => Self::NoneWithinCap { most },
        }
    }

    fn answer(&self) -> Option<Answer> {
        match self {
            Self::Unknown => None,
            Self::WithinCap(added) => Some((added.len() as i64).into()),
            _ => Some(Answer::IMPOSSIBLE),
        }
    }

    /// The fewest rungs that fix the ladder, even if they are too many.
    fn added(&self) -> &[Rung] {
        match self {
            Self::WithinCap(added) | Self::PastCap { added, .. } => added,
            _ => &[],
        }
    }

    /// The answer, and why.
    fn in_full(&self) -> Message {
        self.message("")
    }

    /// The same in a few words.
    fn in_short(&self) -> Message {
        self.message(".short")
    }

    fn message(&self, attribute: &str) -> Message {
        let (id, most) = match *self {
            Self::Unknown => ("ladder-unknown", 0),
            Self::WithinCap(_) => ("ladder-within-cap", 0),
            Self::PastCap { most, .. } => ("ladder-past-cap", most),
            Self::NoneWithinCap { most } => ("ladder-none-within-cap", most),
            Self::Impossible => ("ladder-impossible", 0),
        };
        Message::new(format!("{id}{attribute}"))
            .counting("count", self.added().len())
            .counting("most", most)
            .with("rungs", listed(self.added()))
    }
}

/// `1 2, 3 1`.
fn listed(rungs: &[Rung]) -> String {
    rungs.iter().map(Rung::to_string).collect::<Vec<_>>().join(", ")
}

/// The columns that a row's number or name takes.
const MARGIN: usize = 5;

/// What lies between two lines on a row.
#[derive(Clone, Copy)]
enum Gap {
    Empty,
    Given,
    Added(Style),
}

fn draw_text(diagram: &Diagram, lang: Lang) -> String {
    let in_order: Vec<usize> = (1..=diagram.ladder.lines()).collect();
    let mut lines = vec![numbers(diagram, lang.word("picture-start"), &in_order)];
    for row in diagram.rows() {
        lines.push(match row {
            Some(row) => rungs_of(diagram, row) + &note_on(diagram, row, lang),
            None => format!("{:8}{}", "", "┆   ".repeat(diagram.lines().count())),
        });
    }
    lines.push(numbers(diagram, lang.word("picture-given"), &diagram.arrivals()));
    if diagram.shows_a_repair() {
        lines.push(numbers(diagram, lang.word("picture-fixed"), &in_order));
    }
    lines.iter().map(|line| format!("{}\n", line.trim_end())).collect()
}

/// A row of line numbers, in which those that are out of place stand out.
fn numbers(diagram: &Diagram, name: &str, lines: &[usize]) -> String {
    let mut text = format!("{FAINT}{}{FAINT:#}", aligned_right(name, MARGIN));
    if diagram.lines().contains(&0) {
        text += "    ";
    }
    for (place, &line) in (1..).zip(lines) {
        let style = if place == line { Style::new() } else { WRONG };
        text += &format!("{style}{line:>4}{style:#}");
    }
    text
}

fn rungs_of(diagram: &Diagram, row: usize) -> String {
    let mut text = format!("{FAINT}{row:>MARGIN$}{FAINT:#}   ");
    let mut left = Gap::Empty;
    for line in diagram.lines() {
        let right = gap(diagram, Rung::new(row, line));
        text += &joint(left, right, diagram.has_row(row) && diagram.has_line(line));
        text += &match right {
            Gap::Empty => "   ".to_owned(),
            Gap::Given => "───".to_owned(),
            Gap::Added(style) => format!("{style}═══{style:#}"),
        };
        left = right;
    }
    text
}

fn gap(diagram: &Diagram, place: Rung) -> Gap {
    if diagram.added().contains(&place) {
        Gap::Added(if diagram.broken_rule(place).is_some() { WRONG } else { HIGHLIGHT })
    } else if diagram.ladder.has(place) {
        Gap::Given
    } else {
        Gap::Empty
    }
}

/// A line where it crosses a row. It is dotted where the ladder does not reach.
fn joint(left: Gap, right: Gap, is_on_the_ladder: bool) -> String {
    match (left, right) {
        (Gap::Empty, Gap::Empty) if is_on_the_ladder => "│".into(),
        (Gap::Empty, Gap::Empty) => format!("{FAINT}┆{FAINT:#}"),
        (Gap::Empty, Gap::Given) => "├".into(),
        (Gap::Given, Gap::Empty) => "┤".into(),
        (Gap::Empty, Gap::Added(style)) => format!("{style}╞{style:#}"),
        (Gap::Added(style), Gap::Empty) => format!("{style}╡{style:#}"),
        _ => format!("{WRONG}╪{WRONG:#}"),
    }
}

fn note_on(diagram: &Diagram, row: usize, lang: Lang) -> String {
    let added = || diagram.added().iter().filter(|rung| rung.row == row);
    if let Some(rule) = added().find_map(|&rung| diagram.broken_rule(rung)) {
        format!("{WRONG}! {}{WRONG:#}", lang.word(rule))
    } else if added().next().is_some() {
        format!("{HIGHLIGHT}+ {}{HIGHLIGHT:#}", lang.word("picture-added"))
    } else {
        String::new()
    }
}

const LEFT: usize = 24;
const TOP: usize = 26;
const LINE_GAP: usize = 40;
const ROW_GAP: usize = 22;
const LEAST_WIDTH: usize = 220;
/// Two traces that cross on a rung run this far above it and below it.
const TRACE_OFFSET: usize = 3;
/// The style sheet has this many colours for traces.
const TRACE_COLOURS: usize = 6;

fn draw_svg(diagram: &Diagram, lang: Lang) -> Svg {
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
