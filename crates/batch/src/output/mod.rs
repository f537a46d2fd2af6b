//! Where results go, and in which format.

mod class_flags;
mod judgement;
mod outputs;
mod sink;
mod table_flags;
mod tables;

pub(crate) use class_flags::ClassFlags;
pub(crate) use judgement::JudgementOutput;
pub(crate) use outputs::Outputs;
pub(crate) use sink::{Replacing, Sink};
pub(crate) use table_flags::{TableFlags, formats_showing};
pub(crate) use tables::Tables;
