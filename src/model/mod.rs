//! The vocabulary that every other module shares: findings, problems and limits.

mod finding;
mod item;
pub mod limits;
mod problem;
mod rule;
pub(crate) mod wording;

pub use finding::{Finding, Hidden, Location};
pub use item::ItemKind;
pub use problem::Problem;
pub use rule::{Examples, Rule, Severity};
