//! The shapes of a plot and their places. `templates/plot.svg` spells them.

use super::axis::{Axis, abbreviated};

const WIDTH: f64 = 520.0;
/// The room below a plot for its ticks and the name of its axis.
const FOOT: f64 = 44.0;
const ROW_HEIGHT: f64 = 24.0;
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
    pub(super) name: String,
    pub(super) class: String,
}

/// One throughput among several.
pub(super) struct Bar {
    pub(super) name: String,
    pub(super) colour: usize,
    pub(super) cases_per_second: f64,
}

/// The speed-ups of one step, from the fewest threads on.
pub(super) struct Curve {
    pub(super) name: String,
    pub(super) colour: usize,
    /// Each has threads for `x`, and a speed-up for `y`.
    pub(super) points: Vec<Point>,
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
    pub(super) fn of_bars(title: String, bars: &[Bar], axis: &Axis) -> Self {
        let bottom = ROW_HEIGHT * bars.len() as f64;
        let frame = Frame { left: 176.0, right: WIDTH - 56.0, top: 0.0, bottom };
        let scale = if axis.is_logarithmic() { ", logarithmic" } else { "" };
        let mut plot = Self::over_axis(title, &frame, axis, format!("cases a second{scale}"));
        for (row, bar) in bars.iter().enumerate() {
            let y = ROW_HEIGHT * (row as f64 + 0.5);
            let start = Point { x: frame.left, y };
            let end = Point { x: frame.x(axis, bar.cases_per_second), y };
            let class = colour_class(bar.colour);
            if axis.is_logarithmic() {
                plot.line(vec![start, end], "guide");
                plot.dots.push(Dot { at: end, class });
            } else {
                plot.line(vec![start, end], &format!("bar {class}"));
            }
            plot.label(Point { x: start.x - 8.0, y }, bar.name.clone(), "end");
            plot.label(Point { x: end.x + 8.0, y }, abbreviated(bar.cases_per_second), "start");
        }
        plot
    }

    /// Speed-ups over threads, beside the line of perfect scaling.
    pub(super) fn of_curves(title: String, curves: &[Curve]) -> Self {
        let points = || curves.iter().flat_map(|curve| &curve.points);
        let most_threads = points().map(|point| point.x).fold(1.0, f64::max);
        let fewest_threads = points().map(|point| point.x).fold(most_threads, f64::min);
        let perfect = Point { x: most_threads, y: most_threads / fewest_threads };
        let across = Axis::linear(most_threads, 1.0);
        let upward = Axis::linear(points().map(|point| point.y).fold(perfect.y, f64::max), 0.5);
        let frame = Frame { left: 48.0, right: WIDTH - 16.0, top: 12.0, bottom: 260.0 };
        let placed =
            |point: &Point| Point { x: frame.x(&across, point.x), y: frame.y(&upward, point.y) };

        let mut plot = Self::over_axis(title, &frame, &across, "threads".to_owned());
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
            plot.legend.push(LegendEntry { name: curve.name.clone(), class });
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
