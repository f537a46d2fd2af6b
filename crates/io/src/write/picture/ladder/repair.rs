//! What it takes to fix a ladder, and how to say so.

use std::time::Duration;

use ladderpipe_core::{Answer, Cap, Case, Ladder, Rung, Solver};

use crate::message::Message;

/// Up to this many lines, a search with no cap always ends soon.
const ALWAYS_QUICK_LINES: usize = 10;
/// Past them it gets this long.
const BRIEF_SEARCH: Duration = Duration::from_secs(2);

pub(in crate::write::picture) enum Remedy {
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
    pub(in crate::write::picture) fn of(
        ladder: &Ladder,
        solver: Solver,
        cap: Cap,
        timeout: Option<Duration>,
    ) -> Self {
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

    pub(super) fn answer(&self) -> Option<Answer> {
        match self {
            Self::Unknown => None,
            Self::WithinCap(added) => Some((added.len() as i64).into()),
            _ => Some(Answer::IMPOSSIBLE),
        }
    }

    /// The fewest rungs that fix the ladder, even if they are too many.
    pub(super) fn added(&self) -> &[Rung] {
        match self {
            Self::WithinCap(added) | Self::PastCap { added, .. } => added,
            _ => &[],
        }
    }

    /// The answer, and why.
    pub(super) fn in_full(&self) -> Message {
        self.message("")
    }

    /// The same in a few words.
    pub(super) fn in_short(&self) -> Message {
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
pub(super) fn listed(rungs: &[Rung]) -> String {
    rungs.iter().map(Rung::to_string).collect::<Vec<_>>().join(", ")
}
