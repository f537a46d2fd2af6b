//! A file's bytes, in the forms that the readers take.

mod in_place;
mod lines;
mod opened;
mod recording;

pub(crate) use in_place::InPlace;
pub(crate) use lines::{StreamLine, StreamLines};
pub(crate) use opened::Opened;
pub(crate) use recording::{Failing, Recording};
