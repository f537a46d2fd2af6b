//! What the page of an audit shows of one problem.

use std::ops::RangeInclusive;

use ladderpipe_core::Coverage;
use ladderpipe_io::report::{CoverageSheet, MistakeRow, Spread};

use super::known_mistakes::KnownMistake;
use super::problem_audit::{CountedCase, ProblemAudit, TriedSolution};
use crate::problem::{Chart, charts};

/// Spare cases get a column until there are this many.
const MOST_COLUMNS: usize = 60;
const MOST_SPARE_IDS: usize = 500;

pub(super) fn coverage_sheet(audit: &ProblemAudit) -> CoverageSheet {
    let needed = needed_cases(audit);
    let spare: Vec<usize> = (0..audit.cases).filter(|place| !needed.contains(place)).collect();
    let room = MOST_COLUMNS.saturating_sub(needed.len());
    let columns: Vec<usize> = needed.iter().chain(spare.iter().take(room)).copied().collect();
    let id = |&place: &usize| audit.counted[place].id.clone();

    let known = KnownMistake::all(audit.problem);
    let of_known = known.iter().map(|mistake| mistake_row(mistake, audit, &columns));
    let of_solutions = audit.solutions.iter().map(|solution| solution_row(solution, &columns));
    CoverageSheet {
        title: format!("Problem {}", audit.problem),
        columns: columns.iter().map(id).collect(),
        needed: needed.len(),
        cases: audit.cases,
        mistakes: of_known.chain(of_solutions).collect(),
        spreads: charts(audit.problem).into_iter().map(|chart| spread(chart, audit)).collect(),
        spare: spare.iter().take(MOST_SPARE_IDS).map(id).collect(),
        spare_count: spare.len(),
    }
}

/// The places of some few cases that together catch and reach all that every case does, in order.
fn needed_cases(audit: &ProblemAudit) -> Vec<usize> {
    let covers = |place: usize| audit.counted[place].covers;
    let mut needed: Vec<usize> = audit.solutions.iter().filter_map(|it| it.caught_by).collect();
    let mut open: Coverage =
        needed.iter().fold(audit.covered, |open, &at| open.without(covers(at)));
    while !open.is_empty()
        && let Some(best) = (0..audit.cases).min_by_key(|&at| open.without(covers(at)).len())
    {
        open = open.without(covers(best));
        needed.push(best);
    }
    needed.sort_unstable();
    needed.dedup();
    needed
}

fn mistake_row(mistake: &KnownMistake, audit: &ProblemAudit, columns: &[usize]) -> MistakeRow {
    let catches = |case: &CountedCase| mistake.is_ever_caught_by(case.covers);
    MistakeRow {
        name: mistake.name().into(),
        about: mistake.about(),
        is_caught: mistake.is_caught_by(audit.covered),
        caught_by: audit.counted.iter().filter(|case| catches(case)).count(),
        cells: columns.iter().map(|&place| catches(&audit.counted[place])).collect(),
    }
}

fn solution_row(solution: &TriedSolution, columns: &[usize]) -> MistakeRow {
    MistakeRow {
        name: solution.name.clone(),
        about: "your wrong solution, which is run only up to its first failure".into(),
        is_caught: solution.caught_by.is_some(),
        caught_by: solution.caught_by.iter().len(),
        cells: columns.iter().map(|&place| solution.caught_by == Some(place)).collect(),
    }
}

fn spread(chart: Chart, audit: &ProblemAudit) -> Spread {
    let Chart { title, measure, values, values_in_a_bar } = chart;
    let bar = |bin: RangeInclusive<i64>| {
        let cases = audit.counted.iter().filter(|case| bin.contains(&measure(&case.puzzle)));
        let (least, most) = (bin.start(), bin.end());
        (if least == most { least.to_string() } else { format!("{least}–{most}") }, cases.count())
    };
    Spread { title, bars: bins(values, values_in_a_bar).into_iter().map(bar).collect() }
}

/// Each bound has a bin to itself, and the values between them go `size` to a bin.
fn bins(values: RangeInclusive<i64>, size: i64) -> Vec<RangeInclusive<i64>> {
    let (least, most) = values.into_inner();
    let starts = (least + 1..most).step_by(size as usize);
    let between = starts.map(|start| start..=(start + size - 1).min(most - 1));
    [least..=least].into_iter().chain(between).chain([most..=most]).collect()
}
