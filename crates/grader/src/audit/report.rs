//! What an audit has found, and its table.

use std::io::{self, Write};
use std::path::PathBuf;

use ladderpipe_io::report::{Cell, Row, Setup, Summary, TableKind, TableWriter};
use serde::Serialize;

use super::finding::AuditFinding;
use super::page::coverage_sheet;
use super::problem_audit::ProblemAudit;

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
    pub warnings: Vec<String>,
}

impl Audit {
    pub(super) fn new(
        mut findings: Vec<AuditFinding>,
        problems: Vec<ProblemAudit>,
        added: Vec<PathBuf>,
        warnings: Vec<String>,
    ) -> Self {
        for audit in &problems {
            for mut hole in audit.findings() {
                if problems.len() > 1 {
                    hole.detail = format!("{}: {}", audit.problem, hole.detail);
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
        for AuditFinding { finding, id, detail } in &self.findings {
            let cells = [Cell::Word(finding.word()), Cell::Text(id), Cell::Text(detail)];
            table.add(&Row { cells: &cells, status: finding.status(), case: None })?;
        }
        Ok(())
    }

    /// What its table ends with.
    pub fn summary(&self) -> Summary {
        let lines: Vec<String> = self.problems.iter().map(ProblemAudit::headline).collect();
        let headline = if lines.is_empty() { "No case is legal".into() } else { lines.join("; ") };
        let of_one_sort = self.findings.chunk_by(|a, b| a.finding == b.finding);
        let counts = of_one_sort.map(|all| (all[0].finding.status(), all.len() as u64)).collect();
        let coverage = self.problems.iter().map(coverage_sheet).collect();
        Summary { headline, counts, coverage, ..Summary::default() }
    }
}
