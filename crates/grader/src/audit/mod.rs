//! Finding out whether a set of tests is any good, and closing its holes.

mod auditor;
mod case_findings;
mod file_form;
mod filling;
mod finding;
mod known_mistakes;
mod page;
mod problem_audit;
mod report;
mod wrong_solutions;

pub use auditor::Auditor;
pub use finding::{AuditFinding, FindingKind};
pub use problem_audit::ProblemAudit;
pub use report::Audit;
