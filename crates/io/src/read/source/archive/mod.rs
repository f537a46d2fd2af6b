//! The files in an archive: the same ones as in the folder that it unpacks to.

mod allowance;
mod tar;
mod tree;
mod unpacker;
mod zip;

pub(crate) use unpacker::{Unpacker, is_named_as_archive};
