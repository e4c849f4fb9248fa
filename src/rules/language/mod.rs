//! The language of rule packs, and its compiler. The build script runs the compiler too, on the built-in packs.
//!
//! A pack is parsed into the types of [`pack`], and [`compile`] turns those into two halves: the [`Compiled`] rules that
//! the engine reads, and what was [`Written`] besides, which only people and further packs need.

mod builtin;
mod capability;
mod classes;
mod compile;
mod compiled;
mod error;
mod fact;
mod filter;
mod lexicon;
mod members;
mod order;
mod pack;
mod place;
mod sequences;
#[cfg(test)]
mod shape;
pub mod spelling;
mod vocabulary;
mod written;

pub use builtin::{Builtin, BuiltinSignal};
pub use capability::Capability;
pub use compile::compile;
pub use compiled::{Clause, Compiled, Sequence, Step, Target, Trigger, compile_regex};
pub use error::{PackError, PackText};
pub use fact::Fact;
pub use lexicon::{Lookup, SetId};
pub use members::Members;
pub use place::Place;
pub use vocabulary::{ClassId, Vocabulary};
pub use written::{Part, Written, WrittenClause};
