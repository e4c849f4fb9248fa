//! YAML packs to one immutable, compiled rule set.

#[cfg(feature = "cli")]
pub(crate) mod explain;
mod files;
pub(crate) mod index;
pub(crate) mod language;
pub(crate) mod members;
mod set;
pub(crate) mod sieve;

#[cfg(feature = "cli")]
pub(crate) use files::is_pack;
pub use files::read_packs;
pub use language::{PackError, PackText};
pub use set::RuleSet;
