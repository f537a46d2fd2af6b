//! How a figure stands to an earlier one.

use ladderpipe_io::report::{Status, Tone};
use serde::Serialize;

/// A figure against the same one in a [`Baseline`](crate::Baseline).
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct AgainstBaseline {
    /// The baseline's throughput.
    pub cases_per_second: f64,
    /// The throughput now over that, so above 1 is faster.
    pub ratio: f64,
    /// What the ratio means.
    pub pace: Pace,
}

/// The `change` column of a bench.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Pace {
    /// A case takes longer by more than both the tolerance and the spread, which is a regression.
    Slower,
    /// It takes longer by more than the tolerance, but not by more than the spread.
    Unsure,
    /// It is neither slower nor clearly faster.
    Same,
    /// The baseline took longer by more than both.
    Faster,
}

impl Pace {
    /// In the order of summaries.
    pub(super) const ALL: &[Self] = &[Self::Slower, Self::Unsure, Self::Same, Self::Faster];

    /// `ratio` is of throughputs. The other two are in per cent of the time for a case.
    pub(super) fn of(ratio: f64, tolerance: f64, spread: f64) -> Self {
        let longer_now = (1.0 / ratio - 1.0) * 100.0;
        let longer_before = (ratio - 1.0) * 100.0;
        let margin = tolerance.max(spread);
        if longer_now > margin {
            Self::Slower
        } else if longer_now > tolerance {
            Self::Unsure
        } else if longer_before > margin {
            Self::Faster
        } else {
            Self::Same
        }
    }

    pub(super) fn status(self) -> Status {
        match self {
            Self::Slower => Status { word: "slower", tone: Tone::Bad },
            Self::Unsure => Status { word: "unsure", tone: Tone::Trouble },
            Self::Same => Status { word: "same", tone: Tone::Neutral },
            Self::Faster => Status { word: "faster", tone: Tone::Good },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Pace;

    #[test]
    fn a_slowdown_must_pass_both_the_tolerance_and_the_spread() {
        // At a ratio of 0.8 a case takes 25% longer.
        assert_eq!(Pace::of(0.8, 24.0, 24.0), Pace::Slower);
        assert_eq!(Pace::of(0.8, 24.0, 26.0), Pace::Unsure);
        assert_eq!(Pace::of(0.8, 26.0, 24.0), Pace::Same);
        assert_eq!(Pace::of(1.25, 24.0, 24.0), Pace::Faster);
        assert_eq!(Pace::of(1.25, 24.0, 26.0), Pace::Same);
        assert_eq!(Pace::of(1.0, 0.0, 0.0), Pace::Same);
    }
}
