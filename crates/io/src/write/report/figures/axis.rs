//! Where a value stands along an axis, and which values are marked on it.

/// An axis has at most about this many gaps between its ticks.
const MOST_GAPS: f64 = 6.0;

pub(super) struct Axis {
    is_logarithmic: bool,
    /// These three are powers of ten on a logarithmic axis.
    start: f64,
    step: f64,
    gaps: u32,
}

impl Axis {
    /// From 0 to at least `most`, in steps of 1, 2 or 5 times a power of ten, and of `least_step`
    /// or more.
    pub(super) fn linear(most: f64, least_step: f64) -> Self {
        let rough = (most / MOST_GAPS).max(least_step);
        let power = 10f64.powf(rough.log10().floor());
        let round =
            [1.0, 2.0, 5.0].map(|digit| digit * power).into_iter().find(|&step| step >= rough);
        let step = round.unwrap_or(10.0 * power);
        Self { is_logarithmic: false, start: 0.0, step, gaps: gaps(most, step) }
    }

    /// Between the powers of ten around two values above 0.
    pub(super) fn logarithmic(least: f64, most: f64) -> Self {
        let start = least.log10().floor();
        let span = most.log10() - start;
        let step = (span / (MOST_GAPS + 2.0)).ceil().max(1.0);
        Self { is_logarithmic: true, start, step, gaps: gaps(span, step) }
    }

    pub(super) fn is_logarithmic(&self) -> bool {
        self.is_logarithmic
    }

    /// From 0 at the axis's start to 1 at its end.
    pub(super) fn fraction(&self, value: f64) -> f64 {
        let scaled = if self.is_logarithmic { value.log10() } else { value };
        (scaled - self.start) / (self.step * f64::from(self.gaps))
    }

    pub(super) fn ticks(&self) -> impl Iterator<Item = f64> {
        let scaled = (0..=self.gaps).map(|tick| self.start + self.step * f64::from(tick));
        scaled.map(|tick| if self.is_logarithmic { 10f64.powf(tick) } else { tick })
    }
}

fn gaps(span: f64, step: f64) -> u32 {
    ((span / step).ceil() as u32).clamp(1, 2 * MOST_GAPS as u32)
}

/// About three digits of a number, as in `0.5`, `447` and `2.29M`.
pub(super) fn abbreviated(value: f64) -> String {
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
