//! A case and its answer, drawn for a terminal or as SVG. Both read without colour.

mod any_case;
mod drawing;
mod ladder;
mod pipe;

pub use any_case::Picture;
