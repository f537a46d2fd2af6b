//! All that is said to a person: progress, summaries, warnings and errors.

mod changes;
mod class;
mod judgement;
mod messages;
mod next_step;
mod progress;
mod screen;
mod totals;

pub(crate) use changes::*;
pub(crate) use class::*;
pub(crate) use judgement::*;
pub(crate) use messages::*;
pub(crate) use next_step::NextStep;
pub(crate) use progress::{control, without_bar};
pub(crate) use screen::*;
pub(crate) use totals::*;
