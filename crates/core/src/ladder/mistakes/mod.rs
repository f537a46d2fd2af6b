//! The known mistakes on ladders, and the search that can make them.

mod catalogue;
pub(super) mod fix_facts;
mod odd_columns;
mod rules;

pub(crate) use catalogue::CATALOGUE;
pub(crate) use rules::LadderRules;
