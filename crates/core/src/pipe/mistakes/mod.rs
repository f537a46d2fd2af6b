//! The known mistakes on grids, and the count that can make them.

mod catalogue;
mod route;
mod rules;

pub(crate) use catalogue::CATALOGUE;
pub(crate) use route::illegal_route;
pub(crate) use rules::GridRules;
pub(super) use rules::Sides;
