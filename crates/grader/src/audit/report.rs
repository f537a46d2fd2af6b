//! What an audit has found, as a table and as a page.

use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::PathBuf;

use ladderpipe_core::Coverage;
use ladderpipe_io::Message;
use ladderpipe_io::report::{
    Cell, CoverageSheet, FindingGroup, MistakeRow, Row, Setup, Spread, Summary, TableKind,
    TableWriter,
};
use serde::Serialize;

use super::coverage::{CountedCase, KnownMistake, ProblemAudit, TriedSolution};
use super::findings::{AuditFinding, FindingKind};
use crate::problem::{Chart, charts};

const COLUMNS: &[&str] = &["finding", "id", "detail"];

/// What an [`Auditor`](crate::Auditor) has found. The tests are good if it has no finding.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Audit {
    /// By their sort, and then in the order of the cases.
    pub findings: Vec<AuditFinding>,
    /// One for each problem that has cases.
    pub problems: Vec<ProblemAudit>,
    /// The input file of each case that was added.
    pub added: Vec<PathBuf>,
    /// What the user should know about skipped files and lines.
    pub warnings: Vec<Message>,
}

impl Audit {
    pub(super) fn new(
        mut findings: Vec<AuditFinding>,
        problems: Vec<ProblemAudit>,
        added: Vec<PathBuf>,
        warnings: Vec<Message>,
    ) -> Self {
        for audit in &problems {
            for mut hole in audit.findings() {
                if problems.len() > 1 {
                    hole.detail = hole.detail.about(audit.problem);
                    hole.problem = Some(audit.problem);
                }
                findings.push(hole);
            }
        }
        findings.sort_by_key(|finding| finding.finding);
        Self { findings, problems, added, warnings }
    }

    /// The title and the columns of its table.
    pub fn setup() -> Setup {
        Setup { kind: TableKind::Findings, ..Setup::new("ladderpipe audit", COLUMNS) }
    }

    /// Adds a row for each finding. It fails if the table cannot be written.
    pub fn write_rows(&self, table: &mut TableWriter<impl Write>) -> io::Result<()> {
        for AuditFinding { finding, id, detail, .. } in &self.findings {
            let detail = detail.to_string();
            let cells = [Cell::Word(finding.word()), Cell::Text(id), Cell::Text(&detail)];
            table.add(&Row { cells: &cells, status: finding.status(), case: None })?;
        }
        Ok(())
    }

    /// What its table ends with.
    pub fn summary(&self) -> Summary {
        let headline = match &*self.problems {
            [] => Message::new("audit-no-legal-case"),
            problems => Message::joined(problems.iter().map(ProblemAudit::headline), "; "),
        };
        let of_one_sort = self.findings.chunk_by(|a, b| a.finding == b.finding);
        let counts = of_one_sort.map(|all| (all[0].finding.status(), all.len() as u64)).collect();
        let coverage = self.problems.iter().map(coverage_sheet).collect();
        let alike = self.findings.chunk_by(|a, b| (a.finding, a.problem) == (b.finding, b.problem));
        let to_mend = alike.map(group).collect();
        let warnings = self.warnings.clone();
        Summary { headline, warnings, counts, to_mend, coverage, ..Summary::default() }
    }
}

/// `findings` are of one sort, and at least one.
fn group(findings: &[AuditFinding]) -> FindingGroup {
    let AuditFinding { finding: kind, problem, .. } = findings[0];
    let mut advice = Message::new(format!("mend-{}", kind.word()));
    if let Some(problem) = problem {
        advice = advice.about(problem);
    }
    FindingGroup {
        status: kind.status(),
        advice,
        is_of_cases: kind < FindingKind::Uncaught,
        faults: findings.iter().map(|it| (it.id.clone(), it.fault.clone())).collect(),
    }
}

/// Spare cases get a column until there are this many.
const MOST_COLUMNS: usize = 60;
const MOST_SPARE_IDS: usize = 500;

fn coverage_sheet(audit: &ProblemAudit) -> CoverageSheet {
    let needed = needed_cases(audit);
    let spare: Vec<usize> = (0..audit.cases).filter(|place| !needed.contains(place)).collect();
    let room = MOST_COLUMNS.saturating_sub(needed.len());
    let columns: Vec<usize> = needed.iter().chain(spare.iter().take(room)).copied().collect();
    let id = |&place: &usize| audit.counted[place].id.clone();

    let known = KnownMistake::all(audit.problem);
    let of_known = known.iter().map(|mistake| mistake_row(mistake, audit, &columns));
    let of_solutions = audit.solutions.iter().map(|solution| solution_row(solution, &columns));
    CoverageSheet {
        title: Message::new("audit-page-problem").with("problem", audit.problem),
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
        about: Message::new("audit-page-solution"),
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
