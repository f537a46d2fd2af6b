//! The plots of a bench: which figures each shows, and where its shapes lie. `templates/plot.svg`
//! spells them.
//!
//! [`ratios`], [`stages`], [`scaling`] and [`engines`] each take the figures of one problem, and at least one.
//! A series has the same colour in every plot.

use ladderpipe_messages::{Lang, Message};
use unicode_width::UnicodeWidthStr;

use super::figures::{Figure, series};
use crate::wording::grouped;

/// Each throughput over the baseline's, in the colour of its change. `None` if there is no baseline.
pub(super) fn ratios(figures: &[Figure<'_>]) -> Option<Plot> {
    let bar = |figure: &Figure<'_>| {
        Some(Bar {
            name: format!("{}, {}", figure.listed(&["stage", "engine"]), threads(figure)),
            class: figure.row.status.class().into(),
            value: figure.number("ratio")?,
            baseline: Some(1.0),
        })
    };
    let bars: Vec<Bar> = figures.iter().filter_map(bar).collect();
    let axis = Axis::linear(values(&bars).fold(0.0, f64::max), 0.1);
    let lang = figures[0].setup.lang;
    let title = figures[0].text("problem");
    (!bars.is_empty()).then(|| Plot::of_bars(title, &bars, &axis, "plot-ratio", lang))
}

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
            let baseline = figure.number("baseline_cases_per_s");
            let value = figure.number("cases_per_s")?;
            bars.push(Bar { name, class: colour_class(colour), value, baseline });
        }
    }
    let lang = figures[0].setup.lang;
    let mut title = figures[0].text("problem");
    if !engine.is_empty() {
        title = Message::new("plot-stages").with("kind", title).with("engine", engine).text(lang);
    }
    let axis = Axis::linear(values(&bars).fold(0.0, f64::max), 0.1);
    Some(Plot::of_bars(title, &bars, &axis, "plot-rate", lang))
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
    (!curves.is_empty())
        .then(|| Plot::of_curves(figures[0].text("problem"), &curves, figures[0].setup.lang))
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
    let title = Message::new("plot-engines")
        .with("kind", one.text("problem"))
        .with("threads", threads(one))
        .with("one", one.text("engine"))
        .with("factor", factor)
        .with("other", other.text("engine"));

    let mut bars = Vec::new();
    for &(colour, figure) in &firsts {
        let name = figure.listed(&["stage", "engine"]);
        let value = figure.number("cases_per_s")?;
        bars.push(Bar { name, class: colour_class(colour), value, baseline: None });
    }
    let least = values(&bars).fold(f64::INFINITY, f64::min);
    let axis = Axis::logarithmic(least, values(&bars).fold(0.0, f64::max));
    let lang = one.setup.lang;
    Some(Plot::of_bars(title.text(lang), &bars, &axis, "plot-logarithmic-rate", lang))
}

fn threads(figure: &Figure<'_>) -> String {
    let count = figure.number("threads").unwrap_or_default() as u64;
    Message::new("plot-threads").counting("count", count).text(figure.setup.lang)
}

/// All that an axis must hold.
fn values(bars: &[Bar]) -> impl Iterator<Item = f64> {
    bars.iter().flat_map(|bar| bar.baseline.into_iter().chain([bar.value]))
}

const WIDTH: f64 = 520.0;
/// The room below a plot for its ticks and the name of its axis.
const FOOT: f64 = 44.0;
const ROW_HEIGHT: f64 = 24.0;
/// About the width of a letter in a label, or of half a Korean one.
const LETTER_WIDTH: f64 = 7.0;
/// The style sheet has this many colours.
const COLOURS: usize = 5;

#[derive(Default)]
pub(super) struct Plot {
    pub(super) title: String,
    pub(super) width: f64,
    pub(super) height: f64,
    pub(super) lines: Vec<Polyline>,
    pub(super) dots: Vec<Dot>,
    pub(super) labels: Vec<Label>,
    pub(super) legend: Vec<LegendEntry>,
}

#[derive(Clone, Copy)]
pub(super) struct Point {
    pub(super) x: f64,
    pub(super) y: f64,
}

pub(super) struct Polyline {
    pub(super) points: Vec<Point>,
    pub(super) class: String,
}

pub(super) struct Dot {
    pub(super) at: Point,
    pub(super) class: String,
}

pub(super) struct Label {
    pub(super) at: Point,
    pub(super) text: String,
    /// The part of the text that stands at the point: `start`, `middle` or `end`.
    pub(super) anchor: &'static str,
}

/// An entry of the legend.
pub(super) struct LegendEntry {
    pub(super) sign: char,
    pub(super) name: String,
    pub(super) class: String,
}

/// One throughput or ratio among several.
struct Bar {
    name: String,
    class: String,
    value: f64,
    /// Where an upright mark stands.
    baseline: Option<f64>,
}

/// The speed-ups of one step, from the fewest threads on.
struct Curve {
    name: String,
    colour: usize,
    /// Each has threads for `x`, and a speed-up for `y`.
    points: Vec<Point>,
}

/// The part of a plot that lies between its axes.
struct Frame {
    left: f64,
    right: f64,
    top: f64,
    bottom: f64,
}

impl Frame {
    fn x(&self, axis: &Axis, value: f64) -> f64 {
        self.left + (self.right - self.left) * axis.fraction(value)
    }

    fn y(&self, axis: &Axis, value: f64) -> f64 {
        self.bottom - (self.bottom - self.top) * axis.fraction(value)
    }
}

impl Plot {
    /// A row for each bar. A logarithmic axis has no 0 for a bar to start from, so it gets dots.
    /// `unit` is the id of the axis's name.
    fn of_bars(title: String, bars: &[Bar], axis: &Axis, unit: &'static str, lang: Lang) -> Self {
        let bottom = ROW_HEIGHT * bars.len() as f64;
        let longest = bars.iter().map(|bar| bar.name.width()).max().unwrap_or(0);
        let left = (LETTER_WIDTH * longest as f64 + 12.0).min(WIDTH / 2.0);
        let frame = Frame { left, right: WIDTH - 56.0, top: 0.0, bottom };
        let mut plot = Self::over_axis(title, &frame, axis, lang.word(unit).into());
        for (row, bar) in bars.iter().enumerate() {
            let y = ROW_HEIGHT * (row as f64 + 0.5);
            let start = Point { x: frame.left, y };
            let mut end = Point { x: frame.x(axis, bar.value), y };
            if axis.is_logarithmic {
                plot.line(vec![start, end], "guide");
                plot.dots.push(Dot { at: end, class: bar.class.clone() });
            } else {
                plot.line(vec![start, end], &format!("bar {}", bar.class));
            }
            if let Some(baseline) = bar.baseline {
                let x = frame.x(axis, baseline);
                plot.line(vec![Point { x, y: y - 11.0 }, Point { x, y: y + 11.0 }], "baseline");
                // Beside the mark, the number would read as the baseline's.
                end.x = frame.right;
            }
            plot.label(Point { x: start.x - 8.0, y }, bar.name.clone(), "end");
            plot.label(Point { x: end.x + 8.0, y }, abbreviated(bar.value), "start");
        }
        if bars.iter().any(|bar| bar.baseline.is_some()) {
            let name = lang.word("plot-baseline").into();
            plot.legend.push(LegendEntry { sign: '┃', name, class: "baseline".into() });
        }
        plot
    }

    /// Speed-ups over threads, beside the line of perfect scaling.
    fn of_curves(title: String, curves: &[Curve], lang: Lang) -> Self {
        let points = || curves.iter().flat_map(|curve| &curve.points);
        let most_threads = points().map(|point| point.x).fold(1.0, f64::max);
        let fewest_threads = points().map(|point| point.x).fold(most_threads, f64::min);
        let perfect = Point { x: most_threads, y: most_threads / fewest_threads };
        let across = Axis::linear(most_threads, 1.0);
        let upward = Axis::linear(points().map(|point| point.y).fold(perfect.y, f64::max), 0.5);
        let frame = Frame { left: 48.0, right: WIDTH - 16.0, top: 12.0, bottom: 260.0 };
        let placed =
            |point: &Point| Point { x: frame.x(&across, point.x), y: frame.y(&upward, point.y) };

        let mut plot =
            Self::over_axis(title, &frame, &across, lang.word("plot-thread-axis").into());
        for tick in upward.ticks() {
            let y = frame.y(&upward, tick);
            plot.line(vec![Point { x: frame.left, y }, Point { x: frame.right, y }], "grid");
            plot.label(Point { x: frame.left - 8.0, y }, format!("{}×", abbreviated(tick)), "end");
        }
        plot.line(vec![placed(&Point { x: fewest_threads, y: 1.0 }), placed(&perfect)], "guide");
        for curve in curves {
            let class = colour_class(curve.colour);
            let points: Vec<Point> = curve.points.iter().map(placed).collect();
            plot.dots.extend(points.iter().map(|&at| Dot { at, class: class.clone() }));
            plot.line(points, &format!("curve {class}"));
            plot.legend.push(LegendEntry { sign: '●', name: curve.name.clone(), class });
        }
        plot
    }

    /// An empty plot with an axis along its bottom.
    fn over_axis(title: String, frame: &Frame, axis: &Axis, name: String) -> Self {
        let mut plot = Self { title, width: WIDTH, height: frame.bottom + FOOT, ..Self::default() };
        for tick in axis.ticks() {
            let x = frame.x(axis, tick);
            plot.line(vec![Point { x, y: frame.top }, Point { x, y: frame.bottom }], "grid");
            plot.label(Point { x, y: frame.bottom + 12.0 }, abbreviated(tick), "middle");
        }
        let middle = f64::midpoint(frame.left, frame.right);
        plot.label(Point { x: middle, y: frame.bottom + 32.0 }, name, "middle");
        plot
    }

    fn line(&mut self, points: Vec<Point>, class: &str) {
        self.lines.push(Polyline { points, class: class.to_owned() });
    }

    fn label(&mut self, at: Point, text: String, anchor: &'static str) {
        self.labels.push(Label { at, text, anchor });
    }
}

fn colour_class(colour: usize) -> String {
    format!("colour-{}", colour % COLOURS)
}

/// An axis has at most about this many gaps between its ticks.
const MOST_GAPS: f64 = 6.0;

struct Axis {
    is_logarithmic: bool,
    /// These three are powers of ten on a logarithmic axis.
    start: f64,
    step: f64,
    gaps: u32,
}

impl Axis {
    /// From 0 to at least `most`, in steps of 1, 2 or 5 times a power of ten, and of `least_step`
    /// or more.
    fn linear(most: f64, least_step: f64) -> Self {
        let rough = (most / MOST_GAPS).max(least_step);
        let power = 10f64.powf(rough.log10().floor());
        let round =
            [1.0, 2.0, 5.0].map(|digit| digit * power).into_iter().find(|&step| step >= rough);
        let step = round.unwrap_or(10.0 * power);
        Self { is_logarithmic: false, start: 0.0, step, gaps: gaps(most, step) }
    }

    /// Between the powers of ten around two values above 0.
    fn logarithmic(least: f64, most: f64) -> Self {
        let start = least.log10().floor();
        let span = most.log10() - start;
        let step = (span / (MOST_GAPS + 2.0)).ceil().max(1.0);
        Self { is_logarithmic: true, start, step, gaps: gaps(span, step) }
    }

    /// From 0 at the axis's start to 1 at its end.
    fn fraction(&self, value: f64) -> f64 {
        let scaled = if self.is_logarithmic { value.log10() } else { value };
        (scaled - self.start) / (self.step * f64::from(self.gaps))
    }

    fn ticks(&self) -> impl Iterator<Item = f64> {
        let scaled = (0..=self.gaps).map(|tick| self.start + self.step * f64::from(tick));
        scaled.map(|tick| if self.is_logarithmic { 10f64.powf(tick) } else { tick })
    }
}

fn gaps(span: f64, step: f64) -> u32 {
    ((span / step).ceil() as u32).clamp(1, 2 * MOST_GAPS as u32)
}

/// About three digits of a number, as in `0.5`, `447` and `2.29M`.
fn abbreviated(value: f64) -> String {
    let units = [(1e9, "G"), (1e6, "M"), (1e3, "k")];
    let (size, unit) =
        units.into_iter().find(|&(size, _)| value >= size * 0.9995).unwrap_or((1.0, ""));
    let scaled = value / size;
    let precision = if scaled < 10.0 {
        100.0
    } else if scaled < 100.0 {
        10.0
    } else {
        1.0
    };
    format!("{}{unit}", (scaled * precision).round() / precision)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(axis: &Axis) -> String {
        axis.ticks().map(abbreviated).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn ticks_are_round_and_enclose_the_values() {
        assert_eq!(labels(&Axis::linear(17_084_251.0, 0.1)), "0 5M 10M 15M 20M");
        assert_eq!(labels(&Axis::linear(2.0, 1.0)), "0 1 2");
        let axis = Axis::logarithmic(447.0, 86_969.0);
        assert_eq!(labels(&axis), "100 1k 10k 100k");
        assert_eq!([axis.fraction(100.0), axis.fraction(100_000.0)], [0.0, 1.0]);
    }
}
