//! A text, its place and a small context, to the matches of a rule set.
//!
//! The engine knows no tool and no file. Whatever a rule asks about the thing that a text belongs to goes through a
//! [`Context`]. docs/architecture.md describes the steps.

pub mod classifier;
mod compound;
mod context;
mod found;
mod hidden;
mod judge;
mod matcher;
mod push;
mod reader;
mod sentence;
mod signals;
mod tagger;

pub use context::{Context, Sighting, Text};
pub use found::{Match, add_within_limit, cut};
pub use judge::{Buffers, Judge};
pub use push::push_if;
pub use reader::Engine;
pub use signals::sight;
