//! What is said to a person. This crate is internal to `ladderpipe`, and may change in any release.
//!
//! A library makes a [`Message`], and whoever shows it chooses the [`Lang`]. The words are in a
//! folder of [Fluent](https://projectfluent.org) files for each language.

mod lang;
mod message;
mod wording;

pub use lang::Lang;
pub use message::Message;
pub use wording::{grouped, is_invisible, quoted, visible};
