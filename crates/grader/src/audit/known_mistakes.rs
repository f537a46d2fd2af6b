//! The mistakes as an audit counts them: one for each that a person would describe in other words.

use ladderpipe_core::{Coverage, Mistake, Problem};
use ladderpipe_io::{Lang, Message};

/// A mistake as an audit counts them: one for each that a person would describe in other words.
/// It stands for the entries of the catalogue that share a name and a variant, at least one.
pub(super) struct KnownMistake {
    ways: Vec<Mistake>,
}

impl KnownMistake {
    /// Those that can show within the problem's bounds.
    pub(super) fn all(problem: Problem) -> Vec<Self> {
        let required: Vec<Mistake> = Coverage::required(problem).mistakes().collect();
        let alike = required.chunk_by(|a, b| (a.name(), a.variant()) == (b.name(), b.variant()));
        alike.map(|ways| Self { ways: ways.into() }).collect()
    }

    pub(super) fn name(&self) -> &'static str {
        self.ways[0].name()
    }

    /// What such a program does, as in "it stops at two rungs".
    pub(super) fn about(&self) -> String {
        Message::new(format!("{}--{}", self.name(), self.ways[0].variant())).text(Lang::English)
    }

    /// Whether it is caught in whichever way it is made.
    pub(super) fn is_caught_by(&self, coverage: Coverage) -> bool {
        self.ways.iter().all(|&way| coverage.has_mistake(way))
    }

    /// Whether it is caught in at least one of them.
    pub(super) fn is_ever_caught_by(&self, coverage: Coverage) -> bool {
        self.ways.iter().any(|&way| coverage.has_mistake(way))
    }
}
