//! Writing cases in the forms that other judges import.

mod exporter;
mod icpc;

pub use exporter::{Export, ExportForm};
