//! Seeded case makers, in families named for the mistake that they catch.
//!
//! A maker draws candidates, and the solver sifts them. Only integers are used, so a seed gives
//! the same cases on every machine. The order in which dice are drawn is part of those cases.
//!
//! Each problem's makers build on [`dice`], [`recipe`] and [`tags`]. Above the makers, [`family`],
//! [`suite`](mod@suite) and [`workload`] put them to use.

pub(crate) mod dice;
mod family;
mod fill;
pub(crate) mod recipe;
mod suite;
pub(crate) mod tags;
mod workload;

pub use family::{Family, Sample};
pub use fill::fill;
pub use suite::suite;
pub use workload::workload_case;
