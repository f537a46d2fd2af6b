//! What the page of an audit shows of one problem.

use std::ops::RangeInclusive;

use ladderpipe_core::{Case, Coverage, Problem};
use ladderpipe_io::report::{CoverageSheet, MistakeRow, Spread};

use super::known_mistakes::KnownMistake;
use super::problem_audit::{CountedCase, ProblemAudit, TriedSolution};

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
        spreads: spreads(audit),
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

fn spreads(audit: &ProblemAudit) -> Vec<Spread> {
    let spread = |title, bins: Vec<RangeInclusive<i64>>, value: fn(&CountedCase) -> i64| {
        let bar = |bin: RangeInclusive<i64>| {
            let count = audit.counted.iter().filter(|case| bin.contains(&value(case))).count();
            let (least, most) = bin.into_inner();
            (if least == most { least.to_string() } else { format!("{least}–{most}") }, count)
        };
        Spread { title, bars: bins.into_iter().map(bar).collect() }
    };
    match audit.problem {
        Problem::Ladder => vec![
            spread("N", bins(2..=10, 1), width),
            spread("H", bins(1..=30, 4), height),
            spread("answer", bins(-1..=3, 1), answer),
        ],
        Problem::Pipe => vec![
            spread("N", bins(3..=16, 2), width),
            spread("digits of the answer; 0 is no route", bins(0..=7, 1), digits),
        ],
        _ => vec![
            spread("N", bins(3..=32, 4), width),
            spread("digits of the answer; 0 is no route", bins(0..=16, 3), digits),
        ],
    }
}

/// Each bound has a bin to itself, and the values between them go `size` to a bin.
fn bins(values: RangeInclusive<i64>, size: i64) -> Vec<RangeInclusive<i64>> {
    let (least, most) = values.into_inner();
    let starts = (least + 1..most).step_by(size as usize);
    let between = starts.map(|start| start..=(start + size - 1).min(most - 1));
    [least..=least].into_iter().chain(between).chain([most..=most]).collect()
}

fn width(counted: &CountedCase) -> i64 {
    match &counted.case {
        Case::Ladder(ladder) => ladder.lines() as i64,
        Case::Pipe(grid) => grid.side() as i64,
        _ => 0,
    }
}

fn height(counted: &CountedCase) -> i64 {
    match &counted.case {
        Case::Ladder(ladder) => ladder.rows() as i64,
        _ => width(counted),
    }
}

fn answer(counted: &CountedCase) -> i64 {
    counted.answer.to_i64().unwrap_or(i64::MAX)
}

fn digits(counted: &CountedCase) -> i64 {
    answer(counted).checked_ilog10().map_or(0, |power| i64::from(power) + 1)
}
