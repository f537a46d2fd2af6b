//! Where results go, and in which format.

mod sink;
mod tables;

pub(crate) use sink::Sink;
pub(crate) use tables::{TableFlags, Tables, formats_showing};
