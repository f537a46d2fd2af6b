//! The date that a page carries.

use chrono::{DateTime, Local};

/// `2026-03-02`. It holds no time, so that the pages of one day repeat byte for byte; with
/// `SOURCE_DATE_EPOCH` set, those of any day do.
pub fn today() -> String {
    let seconds = std::env::var("SOURCE_DATE_EPOCH").ok().and_then(|text| text.parse().ok());
    let fixed = seconds.and_then(|seconds| DateTime::from_timestamp(seconds, 0));
    fixed.map_or_else(|| Local::now().date_naive(), |time| time.date_naive()).to_string()
}
