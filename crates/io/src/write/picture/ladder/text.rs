//! A ladder drawn for a terminal.

use anstyle::Style;
use ladderpipe_core::Rung;

use super::sheet::Sheet;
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

pub(super) fn draw(sheet: &Sheet, lang: Lang) -> String {
    let in_order: Vec<usize> = (1..=sheet.ladder.lines()).collect();
    let mut lines = vec![numbers(sheet, lang.word("picture-start"), &in_order)];
    for row in sheet.rows() {
        lines.push(match row {
            Some(row) => rungs_of(sheet, row) + &note_on(sheet, row, lang),
            None => format!("{:8}{}", "", "┆   ".repeat(sheet.lines().count())),
        });
    }
    lines.push(numbers(sheet, lang.word("picture-given"), &sheet.arrivals()));
    if sheet.shows_a_repair() {
        lines.push(numbers(sheet, lang.word("picture-fixed"), &in_order));
    }
    lines.iter().map(|line| format!("{}\n", line.trim_end())).collect()
}

/// A row of line numbers, in which those that are out of place stand out.
fn numbers(sheet: &Sheet, name: &str, lines: &[usize]) -> String {
    let mut text = format!("{FAINT}{}{FAINT:#}", aligned_right(name, MARGIN));
    if sheet.lines().contains(&0) {
        text += "    ";
    }
    for (place, &line) in (1..).zip(lines) {
        let style = if place == line { Style::new() } else { WRONG };
        text += &format!("{style}{line:>4}{style:#}");
    }
    text
}

fn rungs_of(sheet: &Sheet, row: usize) -> String {
    let mut text = format!("{FAINT}{row:>MARGIN$}{FAINT:#}   ");
    let mut left = Gap::Empty;
    for line in sheet.lines() {
        let right = gap(sheet, Rung::new(row, line));
        text += &joint(left, right, sheet.has_row(row) && sheet.has_line(line));
        text += &match right {
            Gap::Empty => "   ".to_owned(),
            Gap::Given => "───".to_owned(),
            Gap::Added(style) => format!("{style}═══{style:#}"),
        };
        left = right;
    }
    text
}

fn gap(sheet: &Sheet, place: Rung) -> Gap {
    if sheet.added().contains(&place) {
        Gap::Added(if sheet.broken_rule(place).is_some() { WRONG } else { HIGHLIGHT })
    } else if sheet.ladder.has(place) {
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

fn note_on(sheet: &Sheet, row: usize, lang: Lang) -> String {
    let added = || sheet.added().iter().filter(|rung| rung.row == row);
    if let Some(rule) = added().find_map(|&rung| sheet.broken_rule(rung)) {
        format!("{WRONG}! {}{WRONG:#}", lang.word(rule))
    } else if added().next().is_some() {
        format!("{HIGHLIGHT}+ {}{HIGHLIGHT:#}", lang.word("picture-added"))
    } else {
        String::new()
    }
}
