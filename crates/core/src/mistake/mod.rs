//! The catalogue of mistakes: each a named, fast simulation of a wrong solver.
//!
//! Each problem lists its mistakes and its features as the small [`entry`] types. Above the
//! problems, [`known`], [`wrong_solver`], [`feature`], [`coverage`] and
//! [`probes`](mod@probes) put them to use.

mod coverage;
pub(crate) mod entry;
mod feature;
mod known;
pub(crate) mod misstep;
mod probes;
mod wrong_solver;

pub use coverage::Coverage;
pub use feature::Feature;
pub use known::Mistake;
pub use misstep::Misstep;
pub use probes::probes;
pub use wrong_solver::WrongSolver;
