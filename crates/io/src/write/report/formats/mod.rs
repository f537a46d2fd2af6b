//! A file for each format.

pub(super) mod aligned;
mod audit_page;
mod card;
pub(super) mod csv;
pub(super) mod feedback_page;
pub(super) mod html;
pub(super) mod jsonl;
pub(super) mod junit;
pub(super) mod markdown;
pub(super) mod plain;
pub(super) mod xlsx;
