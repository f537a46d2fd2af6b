//! Judging programs: build each, run it on the cases, and shrink its first failure.

mod counterexample;
mod decide_verdict;
mod diagnosis;
mod ending;
mod failure;
mod finding;
mod hints;
mod in_order;
mod judge;
mod judged;
mod printed;
mod report;
mod runners;
mod stress;
mod trials;
mod tried;
mod warm;

pub use counterexample::Counterexample;
pub use decide_verdict::{Resources, RunResult};
pub use diagnosis::{Diagnosis, NamedMistake, SharedFeatures, SourceLine};
pub(crate) use finding::finding;
pub use judge::Judge;
pub use judged::{Judged, JudgedCase, Judgement, Stress, Unjudged};
pub(crate) use report::subtitle;
