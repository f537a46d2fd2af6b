//! Whose each file is, and which of a student's tries it belongs to.

mod attempt;
mod class_facts;
mod group;
mod member;
mod namesakes;
mod owner;
mod person;
mod plain_name;
mod roster;
mod upload;

pub(crate) use attempt::Attempt;
pub(super) use owner::Owner;
pub(super) use roster::owners;
