//! Judging programs: build each, run it on the cases, and shrink its first failure.

mod cases;
mod counterexample;
mod decide_verdict;
mod finding;
mod in_order;
mod judge;
mod judged;
mod printed;
mod report;
mod runners;
mod stress;
mod submission;
mod tried;
mod warm;

pub use cases::{Cases, Runnable, TestCase};
pub use decide_verdict::{Resources, RunResult};
pub use judge::Judge;
pub use judged::{Counterexample, Judged, JudgedCase, Judgement, Stress, Unjudged};
pub use submission::{Submission, Submissions};
