//! A solver of ladders that follows whatever rules it is given.

use crate::ladder::fixes::{Fixes, Leeway};
use crate::ladder::{Ladder, Rung};

/// Something that is or is not so of a fix, whose rungs come from the top down.
pub(in crate::ladder) type FixFact = fn(&Ladder, &[Rung]) -> bool;

/// How a program goes about a ladder. The default is right.
#[derive(Clone)]
pub(crate) struct LadderRules {
    pub(super) leeway: Leeway,
    /// The most rungs that it adds.
    pub(super) cap: usize,
    /// It never finds a fix of which one of these is so.
    skipped: Vec<FixFact>,
    /// It takes the first fix that a depth-first search meets, and not the smallest.
    pub(super) stops_at_first: bool,
    /// It works the answer out from the ladder, with no search.
    pub(super) formula: Option<fn(&Ladder) -> usize>,
}

impl Default for LadderRules {
    fn default() -> Self {
        Self {
            leeway: Leeway::default(),
            cap: 3,
            skipped: Vec::new(),
            stops_at_first: false,
            formula: None,
        }
    }
}

impl LadderRules {
    pub(in crate::ladder) fn skip(&mut self, fact: FixFact) {
        self.skipped.push(fact);
    }

    /// What the program prints. The ladder must be within the statement's bounds.
    pub(crate) fn answer(&self, ladder: &Ladder) -> i64 {
        let count = match self.formula {
            Some(formula) => Some(formula(ladder)).filter(|&count| count <= self.cap),
            None => self.fix(ladder).map(|fix| fix.len()),
        };
        count.map_or(-1, |count| count as i64)
    }

    /// The rungs that it adds, if they break a rule of the statement.
    pub(crate) fn illegal_fix(&self, ladder: &Ladder) -> Option<Vec<Rung>> {
        let fix = self.fix(ladder).filter(|_| self.formula.is_none())?;
        let mut fixed = ladder.clone();
        let is_legal = fix.iter().all(|&rung| fixed.add(rung).is_ok());
        (!is_legal).then_some(fix)
    }

    fn fix(&self, ladder: &Ladder) -> Option<Vec<Rung>> {
        let fixes = Fixes::of(ladder, self.leeway);
        let is_tried = |fix: &[Rung]| !self.skipped.iter().any(|fact| fact(ladder, fix));
        let mut first_of_each_size = (0..=self.cap).filter_map(|count| fixes.find(count, is_tried));
        // A depth-first search meets the sets of rungs in the order of a dictionary.
        if self.stops_at_first { first_of_each_size.min() } else { first_of_each_size.next() }
    }
}
