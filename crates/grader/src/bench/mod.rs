//! Measuring throughput.
//!
//! The cases are written out again as a CSV in memory, one for each problem, so that every step
//! of every source is measured alike and without the disk.

mod measurement;
mod plan;
mod steps;
mod timing;
mod workload;

pub use measurement::{Measurement, Measurements, Step};
pub use plan::Bench;
