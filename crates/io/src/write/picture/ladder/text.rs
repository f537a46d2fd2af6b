//! A ladder drawn for a terminal.

use anstyle::Style;
use ladderpipe_core::Rung;

use super::diagram::Diagram;
use crate::message::Lang;
use crate::wording::aligned_right;
use crate::write::picture::drawing::{FAINT, HIGHLIGHT, WRONG};

/// The columns that a row's number or name takes.
const MARGIN: usize = 5;

/// What lies between two lines on a row.
#[derive(Clone, Copy)]
enum Gap {
    Empty,
    Given,
    Added(Style),
}

pub(super) fn draw_text(diagram: &Diagram, lang: Lang) -> String {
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
