//! Objects from JSON Lines, from a JSON array, or from a list inside one object.

mod cases;
mod document;
mod line_entries;
mod lines;
mod object;
mod open;
mod remarks;
mod sniff;

pub(crate) use cases::records;
pub(crate) use lines::slabs;
pub(crate) use object::JsonObject;
pub(crate) use open::{has_an_object_a_line, is_json, objects};
pub(crate) use sniff::{JsonContent, content};
