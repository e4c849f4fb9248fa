//! Describes a rule, clause by clause, for a person who has not read the guide to the rule language.

mod page;
mod phrases;
mod rule;

pub use phrases::Lists;
pub use rule::explain;
