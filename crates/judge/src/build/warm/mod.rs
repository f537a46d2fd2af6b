//! Running a Java or Kotlin program on many inputs in one JVM.
//!
//! The program's `classes` are read once, and refused unless all that they use is `allowed`. A
//! `batch` of inputs is then one ordinary task, whose program is the `harness`.

mod allowed;
pub(crate) mod batch;
mod class_file;
pub(super) mod classes;
pub(super) mod harness;
mod messages;
