//! YAML packs to one immutable, compiled rule set.

// Only the `rules` command uses what explains a rule.
#[cfg(feature = "cli")]
pub(crate) mod explain;
mod files;
pub(crate) mod index;
pub(crate) mod language;
mod second_opinion;
mod set;
pub(crate) mod sieve;

#[cfg(feature = "cli")]
pub(crate) use files::is_pack;
pub use files::read_packs;
pub use language::{PackError, PackText};
#[cfg(feature = "deep")]
pub(crate) use second_opinion::SecondOpinion;
pub use set::RuleSet;
