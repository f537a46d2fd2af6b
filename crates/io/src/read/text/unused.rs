//! The lines that look like a case or an answer, and are not used as one.

use super::labels::Stated;
use super::lines::Line;
use super::meaning::Claim;
use ladderpipe_core::{counted, quoted};

/// A file gets at most this many such warnings. The rest are counted.
const MOST_WARNINGS: usize = 10;

#[derive(Default)]
pub(crate) struct Unused {
    first: Vec<UnusedLine>,
    more: usize,
}

struct UnusedLine {
    number: u64,
    warning: String,
}

impl Unused {
    pub(super) fn add_case(&mut self, line: Line<'_>) {
        self.add(line, "skipped as a label, though it looks like a case");
    }

    /// An answer that another outranks, or that is never used.
    pub(super) fn add_answer(&mut self, stated: Stated<'_>) {
        let why = match stated.claim {
            Claim::Wrong => "not used as the answer, since it is called wrong",
            Claim::Unknown => "not used as the answer; if it is one, write it as `answer: N`",
            _ => "not used as the answer, since another is called so",
        };
        self.add(stated.number.line, why);
    }

    pub(super) fn add_answer_without_case(&mut self, line: Line<'_>) {
        self.add(line, "not used, since no case stands above it");
    }

    pub(super) fn add_answer_to_skipped_case(&mut self, line: Line<'_>) {
        self.add(line, "not used, since it may belong to the skipped case above it");
    }

    fn add(&mut self, line: Line<'_>, why: &str) {
        if self.first.len() == MOST_WARNINGS {
            self.more += 1;
            return;
        }
        let warning = format!("{why}: {}", quoted(line.text.trim_ascii()));
        self.first.push(UnusedLine { number: line.number, warning });
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.first.is_empty()
    }

    /// The warnings, in the order of the lines, for the file of this name.
    pub(crate) fn warnings(mut self, file: &str) -> Vec<String> {
        self.first.sort_by_key(|line| line.number);
        let warning = |line: &UnusedLine| format!("{file}:{}: {}", line.number, line.warning);
        let mut warnings: Vec<String> = self.first.iter().map(warning).collect();
        if self.more > 0 {
            warnings.push(format!("{file}: {} like those", counted(self.more, "more line")));
        }
        warnings
    }
}
