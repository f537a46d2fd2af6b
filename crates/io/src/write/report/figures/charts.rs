//! Which figures each plot shows. Each function takes those of one problem, and at least one.
//!
//! A series has the same colour in every plot.

use super::axis::Axis;
use super::plot::{Bar, Curve, Plot, Point};
use super::series::{Figure, series};
use crate::wording::{counted, grouped};

/// Parsing and the steps of the first engine. Another engine's bars would be too short to see.
pub(super) fn stages(figures: &[Figure<'_>]) -> Option<Plot> {
    let mut engines = figures.iter().map(|figure| figure.text("engine"));
    let engine = engines.find(|engine| !engine.is_empty()).unwrap_or_default();
    let mut bars = Vec::new();
    for (colour, series) in series(figures).enumerate() {
        if !["", &engine].contains(&&*series[0].text("engine")) {
            continue;
        }
        for figure in series {
            let name = format!("{}, {}", figure.text("stage"), threads(figure));
            bars.push(Bar { name, colour, cases_per_second: figure.number("cases_per_s")? });
        }
    }
    let problem = figures[0].text("problem");
    let title =
        if engine.is_empty() { problem } else { format!("{problem}, with the {engine} engine") };
    Some(Plot::of_bars(title, &bars, &Axis::linear(rates(&bars).fold(0.0, f64::max), 0.1)))
}

/// `None` unless there are several numbers of threads.
pub(super) fn scaling(figures: &[Figure<'_>]) -> Option<Plot> {
    let point = |figure: &Figure<'_>| {
        Some(Point { x: figure.number("threads")?, y: figure.number("speedup")? })
    };
    let mut curves = Vec::new();
    for (colour, series) in series(figures).enumerate() {
        let points: Vec<Point> = series.iter().filter_map(point).collect();
        if points.len() > 1 {
            curves.push(Curve { name: series[0].listed(&["stage", "engine"]), colour, points });
        }
    }
    (!curves.is_empty()).then(|| Plot::of_curves(figures[0].text("problem"), &curves))
}

/// Each engine on the fewest threads. `None` unless there are two.
pub(super) fn engines(figures: &[Figure<'_>]) -> Option<Plot> {
    let firsts = series(figures).map(|series| series[0]).enumerate();
    let firsts: Vec<_> = firsts.filter(|(_, figure)| !figure.text("engine").is_empty()).collect();
    let (_, one) = firsts.first()?;
    let (_, other) =
        firsts[1..].iter().find(|(_, other)| other.text("stage") == one.text("stage"))?;
    let factor = one.number("cases_per_s")? / other.number("cases_per_s")?;
    let factor =
        if factor < 100.0 { format!("{factor:.2}") } else { grouped(factor.round() as u64) };
    let title = format!(
        "{}, {}: {} solves at {factor}× {}",
        one.text("problem"),
        threads(one),
        one.text("engine"),
        other.text("engine"),
    );

    let mut bars = Vec::new();
    for &(colour, figure) in &firsts {
        let name = figure.listed(&["stage", "engine"]);
        bars.push(Bar { name, colour, cases_per_second: figure.number("cases_per_s")? });
    }
    let least = rates(&bars).fold(f64::INFINITY, f64::min);
    let most = rates(&bars).fold(0.0, f64::max);
    Some(Plot::of_bars(title, &bars, &Axis::logarithmic(least, most)))
}

fn threads(figure: &Figure<'_>) -> String {
    counted(figure.number("threads").unwrap_or_default() as u64, "thread")
}

fn rates(bars: &[Bar]) -> impl Iterator<Item = f64> {
    bars.iter().map(|bar| bar.cases_per_second)
}
