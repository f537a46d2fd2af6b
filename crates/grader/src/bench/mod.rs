//! Measuring throughput.
//!
//! The cases are written out again as a CSV in memory, one for each problem, so that every step
//! of every source is measured alike and without the disk.

mod baseline;
mod conditions;
mod job;
mod measurement;
mod measurements;
mod pace;
mod plan;
mod prepare;
mod steps;
mod timing;
mod workload;

pub use baseline::Baseline;
pub use conditions::Conditions;
pub use measurement::{Measurement, Step};
pub use measurements::Measurements;
pub use pace::{AgainstBaseline, Pace};
pub use plan::Bench;
