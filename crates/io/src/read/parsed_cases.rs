//! Cases that are read while their slab is cut, and wait there for their entries.

use std::collections::VecDeque;
use std::mem::take;

use ladderpipe_core::Case;

/// One buffer, which is a vector while the parser fills it and a queue while it is emptied.
#[derive(Default)]
pub(crate) struct ParsedCases {
    pub(crate) all: Vec<Case>,
    waiting: VecDeque<Case>,
}

impl ParsedCases {
    pub(crate) fn clear(&mut self) {
        self.waiting.clear();
        if self.all.capacity() == 0 {
            self.all = take(&mut self.waiting).into();
        }
        self.all.clear();
    }

    /// Moves the first that has not been taken to the end of `cases`.
    #[inline(always)]
    pub(crate) fn take_into(&mut self, cases: &mut Vec<Case>) {
        if self.waiting.is_empty() {
            self.waiting = take(&mut self.all).into();
        }
        cases.extend(self.waiting.pop_front());
    }
}
