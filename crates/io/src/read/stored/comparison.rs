//! Holding a stored answer against the true one.

use ladderpipe_core::Answer;

use super::answer::Stored;
use super::spelling::EXACT_DIGITS;
use crate::fault::Fault;
use crate::verdict::Verdict;

impl Stored {
    /// How it stands against the true answer, and the fault behind that verdict, if any.
    #[inline]
    pub fn grade(&self, truth: &Answer) -> (Verdict, Option<&Fault>) {
        match self {
            Self::Missing => (Verdict::Missing, None),
            Self::Exact(answer) | Self::Round(answer, _) if answer == truth => {
                (Verdict::Accepted, None)
            }
            Self::Round(answer, fault) if is_rounding_of(answer, truth) => {
                (Verdict::Invalid, Some(fault))
            }
            Self::Exact(_) | Self::Round(..) => (Verdict::WrongAnswer, None),
            Self::Garbled(fault) => (Verdict::WrongAnswer, Some(fault)),
            Self::Unusable(fault) => (Verdict::Invalid, Some(fault)),
        }
    }
}

/// Whether `round` is within one unit of `truth` in its last digit that is not 0, or in its 15th.
fn is_rounding_of(round: &Answer, truth: &Answer) -> bool {
    let round = round.to_string();
    let significant = round.trim_end_matches('0').len().min(EXACT_DIGITS);
    let dropped = round.len() - significant;
    let leading = |digits: &str| {
        let kept = &digits[..digits.len().saturating_sub(dropped)];
        format!("0{kept}").parse::<i64>()
    };
    match (leading(&round), leading(&truth.to_string())) {
        (Ok(round), Ok(truth)) => round.abs_diff(truth) <= 1,
        _ => false,
    }
}
